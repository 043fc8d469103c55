// The stage's canvas: paper, grid, marks and turtles, painted anew for each frame.

import { make } from "../dom";
import { type Camera, origin, type Size } from "./camera";
import { type Point, RADIANS, type Segment } from "./geometry";
import { paintGrid } from "./grid";
import { Brush, cssColour } from "./marks";
import type { Moment, Sheet, Turtle } from "./scene";

/** A drawing of more records is painted bit by bit on a layer, which is kept between frames. */
const MOST_AT_ONCE = 1500;
/** A drawing of more gets no finer pixels than a step, as lines of one pixel are far quicker. */
const MOST_IN_FINE_PIXELS = 30_000;
/** In milliseconds: the painting in one frame. */
const SLICE = 25;
const SKIN = "#4c9a52";
const HIGHLIGHT = 0xffb40099;

function contextOf(canvas: HTMLCanvasElement, willReadFrequently = false) {
  const context = canvas.getContext("2d", { willReadFrequently });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

function resize(context: CanvasRenderingContext2D, size: Size, density: number): void {
  const [width, height] = [Math.ceil(size.width * density), Math.ceil(size.height * density)];
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(density, 0, 0, density, 0, 0);
}

class Layer {
  readonly context = contextOf(make("canvas"), true);
  readonly brush: Brush;

  constructor(
    readonly sheet: Sheet,
    readonly camera: Camera,
    readonly size: Size,
    readonly density: number,
  ) {
    resize(this.context, size, density);
    this.brush = new Brush(this.context, size, origin(camera, size), camera.scale);
  }

  /** Tells whether it has caught up. */
  paint(moment: Moment): boolean {
    const end = performance.now() + SLICE;
    while (this.brush.painted < moment.length && performance.now() < end) {
      this.brush.paint(moment, 500);
      // A browser puts painting off until its result is needed.
      this.context.getImageData(0, 0, 1, 1);
    }
    return this.brush.painted === moment.length;
  }
}

/** What one frame shows. */
export interface Sight {
  moment: Moment;
  size: Size;
  camera: Camera;
  /** Where the camera is going. */
  target: Camera;
  hasGrid: boolean;
  turtles: Turtle[];
  unfinished?: { line: Segment; colour: number; width: number };
  highlighted?: Segment;
}

export class Screen {
  /** Whether marks are still waiting to be painted. */
  isBehind = false;
  private readonly context: CanvasRenderingContext2D;
  /** The old layer stays in sight until the new one has caught up. */
  private shown?: Layer;
  private newest?: Layer;

  constructor(canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
  }

  forget(): void {
    [this.shown, this.newest, this.isBehind] = [undefined, undefined, false];
  }

  paint(sight: Sight): void {
    const { context } = this;
    const { moment, size, camera, unfinished, highlighted } = sight;
    const zero = origin(camera, size);
    const brush = new Brush(context, size, zero, camera.scale);
    resize(context, size, devicePixelRatio);
    context.clearRect(0, 0, size.width + 1, size.height + 1);
    context.save();
    if (moment.frame) {
      const [width, height] = [
        moment.frame.width * camera.scale,
        moment.frame.height * camera.scale,
      ];
      context.beginPath();
      context.rect(Math.floor(zero.x - width / 2), Math.floor(zero.y - height / 2), width, height);
      context.clip();
    }
    for (const paper of ["#fff", cssColour(moment.background)]) {
      context.fillStyle = paper;
      context.fillRect(0, 0, size.width + 1, size.height + 1);
    }
    if (moment.length > MOST_AT_ONCE) this.paintLayer(sight, zero);
    else {
      this.forget();
      brush.paint(moment);
    }
    if (unfinished) brush.stroke(unfinished.line, unfinished.colour, unfinished.width);
    if (sight.hasGrid) paintGrid(context, size, zero, camera.scale);
    if (highlighted) brush.stroke(highlighted, HIGHLIGHT, 7.001 / camera.scale);
    for (const turtle of sight.turtles) this.paintTurtle(turtle, brush.place(turtle.x, turtle.y));
    context.restore();
  }

  private paintLayer({ moment, size, camera, target }: Sight, zero: Point): void {
    const density = moment.length > MOST_IN_FINE_PIXELS ? 1 : devicePixelRatio;
    let layer = this.newest;
    if (
      layer?.sheet !== moment.sheet ||
      layer.brush.painted > moment.length ||
      layer.camera !== target ||
      layer.size !== size ||
      layer.density !== density
    ) {
      layer = this.newest = new Layer(moment.sheet, target, size, density);
    }
    this.isBehind = !layer.paint(moment);
    if (!this.isBehind || !this.shown) this.shown = layer;
    const { shown } = this;
    const [old, zoom] = [origin(shown.camera, shown.size), camera.scale / shown.camera.scale];
    const { canvas } = shown.context;
    const [width, height] = [canvas.width / shown.density, canvas.height / shown.density];
    const [x, y] = [zero.x - old.x * zoom, zero.y - old.y * zoom];
    this.context.drawImage(canvas, x, y, width * zoom, height * zoom);
  }

  private paintTurtle({ heading, colour }: Turtle, at: Point): void {
    const { context } = this;
    const [cosine, sine] = [Math.cos(heading * RADIANS), Math.sin(heading * RADIANS)];
    const dot = (ahead: number, left: number, radius: number, paint: string) => {
      const [x, y] = [at.x + ahead * cosine - left * sine, at.y - ahead * sine - left * cosine];
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fillStyle = paint;
      context.fill();
    };
    for (const ahead of [5.5, -5.5]) for (const left of [6.5, -6.5]) dot(ahead, left, 2.7, SKIN);
    dot(11, 0, 4, SKIN);
    dot(0, 0, 8.5, SKIN);
    dot(0, 0, 6, cssColour(colour));
  }
}
