// Painting the marks of a sheet, and finding the one at a point.

import { Op } from "../engine-types";
import type { Size } from "./camera";
import { distance, type Point, RADIANS, Segment } from "./geometry";
import { LETTER_WIDTH, type Moment, type Sheet } from "./scene";

const FONTS = "Noto Sans, Segoe UI, Helvetica, Arial, sans-serif";
/** Lines in one path. A long path that crosses itself is very slow to paint. */
const BATCH = 16;
/** See-through lines would darken where two paths join. */
const SEE_THROUGH_BATCH = 1024;

export const cssColour = (colour: number) => `#${colour.toString(16).padStart(8, "0")}`;

/** Paints marks in order, and remembers how far it has got. */
export class Brush {
  painted = 0;
  private colour = 0xff;
  private width = 1;
  /** In pixels, where the last line ended, and where the path has got to. */
  private end: Point = { x: 0, y: 0 };
  private tip?: Point;
  private lines = 0;
  /** Places of fills that were still open when the brush came by. */
  private readonly skipped = new Set<number>();

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly size: Size,
    private readonly origin: Point,
    private readonly scale: number,
  ) {
    context.lineCap = context.lineJoin = "round";
  }

  /** Goes on for at most `most` records. */
  paint({ sheet, length }: Moment, most = Infinity): void {
    this.takePen(this.colour, this.width);
    for (let count = 0; this.painted < length && count < most; count++) {
      const at = this.painted++;
      const op = sheet.get(at, 0);
      if (op === Op.Line) this.line(this.pixel(sheet, at), sheet.get(at, 3));
      else if (op === Op.Start) this.end = this.pixel(sheet, at);
      else {
        this.endPath();
        this.other(sheet, at, length);
      }
    }
    this.endPath();
  }

  /** Paints one line that is not on the sheet. */
  stroke({ from, to, sweep }: Segment, colour: number, width: number): void {
    this.takePen(colour, width);
    this.end = this.place(from.x, from.y);
    this.line(this.place(to.x, to.y), sweep);
    this.endPath();
  }

  place(x: number, y: number): Point {
    return { x: this.origin.x + x * this.scale, y: this.origin.y - y * this.scale };
  }

  private pixel(sheet: Sheet, at: number): Point {
    return this.place(sheet.get(at, 1), sheet.get(at, 2));
  }

  private other(sheet: Sheet, at: number, length: number): void {
    const { context } = this;
    const [op, first, size] = [sheet.get(at, 0), sheet.get(at, 1), sheet.get(at, 3) * this.scale];
    if (op === Op.Pen) this.takePen(first, sheet.get(at, 2));
    else if (op === Op.Dot) {
      const { x, y } = this.pixel(sheet, at);
      context.arc(x, y, Math.max(size, 1) / 2, 0, 2 * Math.PI);
      context.fill();
      context.beginPath();
    } else if (op === Op.Text) {
      const { x, y } = this.pixel(sheet, at);
      context.font = `${size}px ${FONTS}`;
      context.textAlign = this.width === 0 ? "left" : this.width === 1 ? "right" : "center";
      context.fillText(sheet.texts.get(at) ?? "", x, y);
    } else if (op === Op.BeginFill) {
      const end = sheet.fills.get(at) ?? length;
      if (end < length) this.fill(sheet, end);
      else this.skipped.add(at);
    } else if (op === Op.EndFill && this.skipped.delete(first)) this.painted = first;
  }

  private fill(sheet: Sheet, end: number): void {
    const { context } = this;
    const start = end - sheet.get(end, 2);
    let from = this.pixel(sheet, start);
    context.moveTo(from.x, from.y);
    for (let at = start + 1; at < end; at++) {
      const to = this.pixel(sheet, at);
      this.trace(from, to, sheet.get(at, 3));
      from = to;
    }
    context.fillStyle = cssColour(sheet.get(end, 3));
    context.fill("evenodd");
    context.beginPath();
  }

  private takePen(colour: number, width: number): void {
    [this.colour, this.width] = [colour, width];
    this.context.strokeStyle = this.context.fillStyle = cssColour(colour);
    // No line vanishes, and the standard pen does not hide a tiny drawing that is zoomed into.
    const pixels = width === 1 ? Math.min(this.scale, 3) : width * this.scale;
    this.context.lineWidth = Math.max(pixels, 0.8 * Math.min(Math.max(width, 0.25), 1));
    this.context.beginPath();
  }

  private line(to: Point, sweep: number): void {
    const { end: from, size } = this;
    // Lines too short to be seen add up until they can be.
    if (this.tip === from && sweep === 0 && distance(from, to) < 0.4) return;
    this.end = to;
    const margin = this.width * this.scale + 1;
    const isUnseen =
      Math.max(from.x, to.x) < -margin ||
      Math.max(from.y, to.y) < -margin ||
      Math.min(from.x, to.x) > size.width + margin ||
      Math.min(from.y, to.y) > size.height + margin;
    if (isUnseen && sweep === 0) return;
    if (this.tip !== from) this.context.moveTo(from.x, from.y);
    this.trace(from, to, sweep);
    this.tip = to;
    if (++this.lines >= (this.colour % 256 === 255 ? BATCH : SEE_THROUGH_BATCH)) this.endPath();
  }

  private trace(from: Point, to: Point, sweep: number): void {
    // Pixels count downwards, which mirrors the turn.
    const arc = sweep === 0 ? undefined : new Segment(from, to, -sweep);
    if (!arc || arc.isStraight) this.context.lineTo(to.x, to.y);
    else {
      const { x, y } = arc.centre;
      const start = Math.atan2(from.y - y, from.x - x);
      this.context.arc(x, y, distance({ x, y }, from), start, start - sweep * RADIANS, sweep > 0);
    }
  }

  private endPath(): void {
    if (this.lines === 0) return;
    this.context.stroke();
    this.context.beginPath();
    [this.lines, this.tip] = [0, undefined];
  }
}

export interface Found {
  code: number;
  line?: Segment;
}

/** The line, dot or text that is nearest to `point` and within `reach`; of several, the top one. */
export function markAt({ sheet, length }: Moment, point: Point, reach: number): Found | undefined {
  let [end, width, nearest]: [Point, number, number] = [point, 1, reach];
  let found: Found | undefined;
  for (let at = 0; at < length; at++) {
    const [op, to, size] = [sheet.get(at, 0), sheet.point(at), sheet.get(at, 3)];
    const line = op === Op.Line ? new Segment(end, to, size) : undefined;
    let gap = line ? line.distanceTo(point) - width / 2 : Infinity;
    if (op === Op.Line || op === Op.Start) end = to;
    else if (op === Op.Pen) width = to.y;
    else if (op === Op.Dot) gap = distance(to, point) - size / 2;
    else if (op === Op.Text) {
      const length = (sheet.texts.get(at) ?? "").length * size * LETTER_WIDTH;
      const [x, y] = [to.x - length * width, to.y + size / 3];
      gap = new Segment({ x, y }, { x: x + length, y }, 0).distanceTo(point) - size / 2;
    }
    if (gap > nearest) continue;
    nearest = Math.max(gap, 0);
    found = { code: sheet.get(at, 4), line };
  }
  return found;
}
