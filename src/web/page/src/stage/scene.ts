// The drawing and its turtles, as the records so far have left them.

import { Op } from "../engine-types";
import { Bounds, type Point, Segment } from "./geometry";
import { RECORD } from "./records";

const PAGE = 1024;
/** Of a letter's size: about how wide it is. */
export const LETTER_WIDTH = 0.6;

/** The records of the marks since the last wipe. It only grows, so a length names a past state. */
export class Sheet {
  length = 0;
  readonly texts = new Map<number, string>();
  /** The place of each finished fill, with that of its `EndFill`. */
  readonly fills = new Map<number, number>();
  private readonly pages: Float64Array[] = [];

  /** Field 0 is the op. */
  get(at: number, field: number): number {
    return this.pages[Math.floor(at / PAGE)]?.[(at % PAGE) * RECORD + field] ?? 0;
  }

  point(at: number): Point {
    return { x: this.get(at, 1), y: this.get(at, 2) };
  }

  push(op: Op, x: number, y: number, z: number, code: number): void {
    const at = (this.length++ % PAGE) * RECORD;
    if (at === 0) this.pages.push(new Float64Array(PAGE * RECORD));
    const page = this.pages[this.pages.length - 1] as Float64Array;
    page[at] = op;
    page[at + 1] = x;
    page[at + 2] = y;
    page[at + 3] = z;
    page[at + 4] = code;
  }
}

export interface Turtle extends Point {
  heading: number;
  colour: number;
  /** One that only jumps about and leaves dots or words is a stamp. */
  role?: "walker" | "stamp";
}

/** The drawing at one time. It shares its marks with all other moments. */
export interface Moment {
  /** Whether there has been any command. */
  readonly isUsed: boolean;
  readonly sheet: Sheet;
  readonly length: number;
  readonly bounds: Bounds;
  readonly turtles: Iterable<Turtle>;
  readonly background: number;
  readonly frame?: { width: number; height: number };
}

export class Scene implements Moment {
  isUsed = false;
  sheet = new Sheet();
  bounds = new Bounds();
  background = 0xffffffff;
  frame?: { width: number; height: number };
  turtle: Turtle = { x: 0, y: 0, heading: 0, colour: 0xff };
  pen = { colour: 0xff, width: 1 };
  private readonly herd = new Map<number, Turtle>();
  private readonly openFills = new Map<number, number>();
  private readonly end: Point = { x: 0, y: 0 };
  private kept?: Moment;

  get length(): number {
    return this.sheet.length;
  }

  get turtles(): Iterable<Turtle> {
    return this.herd.values();
  }

  /** The present, for keeps. */
  moment(): Moment {
    const { isUsed, sheet, length, background, frame } = this;
    this.kept ??= {
      ...{ isUsed, sheet, length, background, frame },
      bounds: this.bounds.copy(),
      turtles: Array.from(this.turtles, (turtle) => ({ ...turtle })),
    };
    return this.kept;
  }

  apply(op: Op, x: number, y: number, z: number, code: number, text = ""): void {
    const { turtle } = this;
    this.kept = undefined;
    this.isUsed = true;
    if (op === Op.Draw || op === Op.Walk || op === Op.Jump) {
      turtle.x = x;
      turtle.y = y;
      turtle.heading = op === Op.Jump ? z : turtle.heading + z;
      if (op !== Op.Jump) turtle.role = "walker";
      if (op === Op.Draw) this.mark(Op.Line, x, y, z, code, text);
    } else if (op === Op.Turn) turtle.heading = x;
    else if (op === Op.Turtle) {
      this.turtle = this.herd.get(x) ?? { x: 0, y: 0, heading: 0, colour: y };
      this.turtle.colour = y;
      this.herd.set(x, this.turtle);
    } else if (op === Op.Gone) this.herd.delete(x);
    else if (op === Op.Wipe) {
      [this.sheet, this.bounds] = [new Sheet(), new Bounds()];
      this.openFills.clear();
    } else if (op === Op.Paper) {
      this.background = x;
      this.frame = y > 0 ? { width: y, height: z } : undefined;
    } else this.mark(op, x, y, z, code, text);
  }

  private mark(op: Op, x: number, y: number, z: number, code: number, text: string): void {
    const { sheet, bounds, end, pen } = this;
    if (op === Op.Dot || op === Op.Text) this.turtle.role ??= "stamp";
    if (op === Op.Line || op === Op.Corner || op === Op.Start) {
      const margin = op === Op.Line ? pen.width / 2 : 0;
      for (let share = 0.25; z !== 0 && share < 1; share += 0.25) {
        const bulge = new Segment(end, { x, y }, z).pointAt(share);
        bounds.add(bulge.x, bulge.y, margin);
      }
      if (op === Op.Line) bounds.add(end.x, end.y, margin);
      bounds.add(x, y, margin);
      end.x = x;
      end.y = y;
    } else if (op === Op.Pen) this.pen = { colour: x, width: y };
    else if (op === Op.Dot) bounds.add(x, y, z / 2);
    else if (op === Op.Text) {
      const width = text.length * z * LETTER_WIDTH;
      bounds.add(x - width * pen.width, y - z / 4);
      bounds.add(x + width * (1 - pen.width), y + z);
      sheet.texts.set(sheet.length, text);
    } else if (op === Op.BeginFill) this.openFills.set(x, sheet.length);
    else if (op === Op.EndFill) {
      const place = this.openFills.get(x) ?? 0;
      this.openFills.delete(x);
      sheet.fills.set(place, sheet.length);
      // On a sheet, a fill is known by its place.
      x = place;
    }
    sheet.push(op, x, y, z, code);
  }
}
