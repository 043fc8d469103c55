// Zooming, panning and pointing, with a mouse, fingers or the keyboard. Places are in pixels.

import { distance, type Point } from "./geometry";

/** A press that moves no farther is a click. */
const WOBBLE = 6;
export const ZOOM_STEP = 1.5;
const PAN_STEP = 40;

export interface Handlers {
  zoom(factor: number, at?: Point): void;
  pan(x: number, y: number): void;
  fit(): void;
  /** With no place, the pointer has left. */
  point(at?: Point): void;
  click(at: Point): void;
}

export function listenToGestures(canvas: HTMLElement, on: Handlers): void {
  const pressed = new Map<number, Point>();
  let start: Point | undefined;
  const placeOf = (event: MouseEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    start = pressed.size === 0 ? placeOf(event) : undefined;
    pressed.set(event.pointerId, placeOf(event));
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) return on.point(to);
    if (start && distance(start, to) < WOBBLE) return;
    start = undefined;
    pressed.set(event.pointerId, to);
    on.pan((to.x - from.x) / pressed.size, (to.y - from.y) / pressed.size);
    const other = [...pressed.values()].find((place) => place !== to);
    if (!other) return;
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    on.zoom((distance(to, other) || 1) / (distance(from, other) || 1), middle);
  };
  canvas.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && start) on.click(start);
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  // A finger leaves as soon as it is lifted, and what it tapped should stay marked.
  canvas.onpointerleave = (event) => event.pointerType === "touch" || on.point();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    on.zoom(ZOOM_STEP ** (-pixels / (event.ctrlKey ? 60 : 200)), placeOf(event));
  };
  const keys: Record<string, () => void> = {
    ArrowLeft: () => on.pan(PAN_STEP, 0),
    ArrowRight: () => on.pan(-PAN_STEP, 0),
    ArrowUp: () => on.pan(0, PAN_STEP),
    ArrowDown: () => on.pan(0, -PAN_STEP),
    "+": () => on.zoom(ZOOM_STEP),
    "=": () => on.zoom(ZOOM_STEP),
    "-": () => on.zoom(1 / ZOOM_STEP),
    "0": () => on.fit(),
  };
  canvas.onkeydown = (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  };
}
