// The grid behind the drawing, with its coordinates.

import type { Size } from "./camera";
import type { Point } from "./geometry";

/** In pixels, between two lines. */
const LEAST_GAP = 44;
/** A grey that can be seen on any background. */
const GREY = "#7d8590";

export function paintGrid(
  context: CanvasRenderingContext2D,
  { width, height }: Size,
  origin: Point,
  scale: number,
): void {
  const power = 10 ** Math.floor(Math.log10(LEAST_GAP / scale));
  const step = power * ([1, 2, 5].find((it) => it * power * scale >= LEAST_GAP) ?? 10);
  const gap = step * scale;
  const each = (zero: number, side: number, paint: (pixel: number, index: number) => void) => {
    const first = Math.ceil(-zero / gap);
    for (let count = 0; count <= side / gap; count++) {
      context.fillStyle = first + count === 0 ? `${GREY}c0` : `${GREY}40`;
      paint(Math.floor(zero + (first + count) * gap), first + count);
    }
  };
  const label = (index: number, x: number, y: number) => {
    const value = Number((index * step).toPrecision(12));
    context.fillStyle = GREY;
    context.fillText(Math.abs(value) < 1e6 ? String(value) : value.toExponential(), x, y);
  };
  // The numbers stand at the axes, or at the edge that is nearest to them.
  const within = (pixel: number, low: number, high: number) => Math.min(Math.max(pixel, low), high);
  context.font = "11px sans-serif";
  context.textAlign = "left";
  each(origin.x, width, (x, index) => {
    context.fillRect(x, 0, 1, height);
    label(index, x + 3, within(origin.y + 12, 12, height - 4));
  });
  each(origin.y, height, (y, index) => {
    context.fillRect(0, y, width, 1);
    if (index !== 0) label(-index, within(origin.x + 3, 3, width - 40), y + 12);
  });
}
