// Which part of the plane the stage shows. A step is a pixel until the drawing outgrows it.

import type { Bounds, Point } from "./geometry";
import type { Moment } from "./scene";

/** In pixels: room for a turtle at the edge. */
const MARGIN = 18;
/** A growing drawing is shrunk a little too much, so that it need not be painted again at once. */
const SLACK = 0.8;
const SLACK_IF_LARGE = 0.55;
/** In records. */
const LARGE = 20_000;

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the stage, and the pixels to a step. */
export interface Camera extends Point {
  scale: number;
}

export const AT_FIRST: Camera = { x: 0, y: 0, scale: 1 };

/** Where (0, 0) is: in the middle of a pixel, so that thin lines are sharp. */
export function origin({ x, y, scale }: Camera, { width, height }: Size): Point {
  return {
    x: Math.floor(width / 2 - x * scale) + 0.5,
    y: Math.floor(height / 2 + y * scale) + 0.5,
  };
}

export function pointAt(camera: Camera, size: Size, pixel: Point): Point {
  const { x, y } = origin(camera, size);
  return { x: (pixel.x - x) / camera.scale, y: (y - pixel.y) / camera.scale };
}

/** Zooms so that what is at `pixel` stays there. */
export function zoomed(camera: Camera, size: Size, pixel: Point, factor: number): Camera {
  const scale = Math.min(Math.max(camera.scale * factor, 1e-15), 1e6);
  const change = 1 / camera.scale - 1 / scale;
  const [across, up] = [pixel.x - size.width / 2, size.height / 2 - pixel.y];
  return { x: camera.x + across * change, y: camera.y + up * change, scale };
}

/** Part of the way to `target`, which it becomes once the difference cannot be seen. */
export function eased(camera: Camera, target: Camera, share: number): Camera {
  const [x, y] = [target.x - camera.x, target.y - camera.y];
  const ratio = camera.scale / target.scale;
  if (Math.hypot(x, y) * target.scale < 1 && Math.abs(ratio - 1) < 0.005) return target;
  const scale = camera.scale / (1 + (ratio - 1) * share);
  return { x: camera.x + x * share, y: camera.y + y * share, scale };
}

/** `camera` itself if all of the drawing and its turtles are in its sight. */
export function following(camera: Camera, size: Size, moment: Moment, walker?: Point): Camera {
  if (moment.frame) {
    const { width, height } = moment.frame;
    const scale = Math.min(1, (size.width - 2) / width, (size.height - 2) / height);
    return camera.scale === scale && !camera.x && !camera.y ? camera : { x: 0, y: 0, scale };
  }
  const bounds = moment.bounds.copy();
  for (const { x, y } of moment.turtles) bounds.add(x, y);
  if (walker) bounds.add(walker.x, walker.y);
  const room = (side: number) => Math.max(side - 2 * MARGIN, side / 2);
  return around(
    camera,
    { width: room(size.width), height: room(size.height) },
    bounds,
    moment.length > LARGE,
  );
}

function around(
  camera: Camera,
  room: Size,
  { left, right, bottom, top }: Bounds,
  isLarge: boolean,
): Camera {
  const reach = (low: number, high: number, middle: number) =>
    2 * Math.max(middle - low, high - middle) * camera.scale;
  const isInSight =
    reach(left, right, camera.x) <= room.width && reach(bottom, top, camera.y) <= room.height;
  if (isInSight) return camera;
  const fitting = Math.min(room.width / (right - left), room.height / (top - bottom));
  const roomy = Math.min(fitting * (isLarge ? SLACK_IF_LARGE : SLACK), camera.scale);
  const scale = fitting > camera.scale && !isLarge ? camera.scale : roomy;
  return { x: (left + right) / 2, y: (bottom + top) / 2, scale };
}

/** The best sight of a finished drawing, unless `camera` is nearly as good. */
export function settled(camera: Camera, size: Size, moment: Moment): Camera {
  const best = following(AT_FIRST, size, moment);
  const isLarge = moment.length > LARGE;
  const slack = best.scale === 1 || moment.frame ? 1 : 1.001 * (isLarge ? SLACK_IF_LARGE : SLACK);
  const scale = Math.min(best.scale / slack, 1);
  const isWorthPainting = scale > 1.5 * camera.scale || (scale === 1 && camera.scale < 1);
  return isLarge && !isWorthPainting ? camera : { ...best, scale };
}
