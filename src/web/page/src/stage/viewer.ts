// Looking at the drawing: the camera follows it until the user takes over, and the pointer asks it.

import { make } from "../dom";
import { say } from "../words";
import * as cameras from "./camera";
import type { Point } from "./geometry";
import { type Handlers, listenToGestures } from "./gestures";
import { type Found, markAt } from "./marks";
import type { Moment } from "./scene";
import { Screen, type Sight } from "./screen";

/** In pixels, from the pointer to the line that it means. */
const REACH = 8;
/** In seconds: about how long the camera takes to get somewhere. */
const EASING = 0.08;

export class Viewer implements Handlers {
  readonly canvas = make("canvas");
  readonly place = make("span", "coordinates");
  readonly element = make("div", "paper", this.canvas, this.place);
  readonly screen = new Screen(this.canvas);
  /** What the pointer is at. */
  found?: Found;
  private size: cameras.Size = { width: 0, height: 0 };
  private camera?: cameras.Camera;
  private target = cameras.AT_FIRST;
  private follows = true;
  private mustSettle = false;
  /** Until the next frame has looked there. */
  private pointer?: Point;

  /** `onClick` tells whether the program took the click. */
  constructor(
    private readonly onChange: () => void,
    private readonly onClick: (point: Point) => boolean,
  ) {
    const ariaLabel = say("The drawing. The arrow keys move it, plus and minus zoom, 0 fits it.");
    Object.assign(this.canvas, { tabIndex: 0, role: "img", ariaLabel });
    listenToGestures(this.canvas, this);
    new ResizeObserver(onChange).observe(this.element);
  }

  get isMoving(): boolean {
    return this.camera !== this.target || this.screen.isBehind;
  }

  reset(): void {
    [this.camera, this.target, this.follows] = [undefined, cameras.AT_FIRST, true];
    this.screen.forget();
    this.point();
  }

  /** For a drawing that is finished, or may have become smaller. */
  settle(): void {
    this.mustSettle = true;
    this.onChange();
  }

  zoom(factor: number, at = { x: this.size.width / 2, y: this.size.height / 2 }): void {
    this.steer(cameras.zoomed(this.target, this.size, at, factor));
  }

  pan(across: number, down: number): void {
    const { x, y, scale } = this.target;
    this.steer({ x: x - across / scale, y: y + down / scale, scale });
  }

  fit(): void {
    [this.target, this.follows] = [cameras.AT_FIRST, true];
    this.settle();
  }

  point(pixel?: Point): void {
    [this.pointer, this.found] = [pixel && this.pointAt(pixel), undefined];
    const { x, y } = this.pointer ?? {};
    this.place.textContent = this.pointer ? `${x}, ${y}` : "";
    this.onChange();
  }

  click(pixel: Point): void {
    this.point(this.onClick(this.pointAt(pixel)) ? undefined : pixel);
  }

  /** `walker` is where a turtle is on her way. */
  paint(
    moment: Moment,
    extras: Pick<Sight, "hasGrid" | "turtles" | "unfinished">,
    seconds: number,
    walker?: Point,
  ): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width < 8 || height < 8) {
      this.camera = this.target;
      this.screen.forget();
      return;
    }
    const isResized = width !== this.size.width || height !== this.size.height;
    if (isResized) this.size = { width, height };
    const { size } = this;
    if (this.follows) {
      if (this.mustSettle || isResized) this.target = cameras.settled(this.target, size, moment);
      this.target = cameras.following(this.target, size, moment, walker);
    }
    const { target } = this;
    const share = 1 - Math.exp(-seconds / EASING);
    const camera =
      this.camera && !moment.frame ? cameras.eased(this.camera, target, share) : target;
    if (this.pointer) this.found = markAt(moment, this.pointer, REACH / camera.scale);
    [this.camera, this.pointer, this.mustSettle] = [camera, undefined, false];
    this.screen.paint({ moment, size, camera, target, highlighted: this.found?.line, ...extras });
  }

  /** With no more decimals than a pixel tells apart. */
  private pointAt(pixel: Point): Point {
    const camera = this.camera ?? this.target;
    const { x, y } = cameras.pointAt(camera, this.size, pixel);
    const decimals = Math.max(0, Math.floor(Math.log10(camera.scale)));
    return { x: Number(x.toFixed(decimals)) + 0, y: Number(y.toFixed(decimals)) + 0 };
  }

  private steer(camera: cameras.Camera): void {
    [this.camera, this.target, this.follows] = [camera, camera, false];
    this.point();
  }
}
