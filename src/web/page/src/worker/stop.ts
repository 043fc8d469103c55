// How a busy worker hears Stop. It can receive no message, and shared memory needs headers that
// a plain web server does not send. But it can find out whether a `blob:` address still exists.

import type { StopSignal } from "../protocol";

/** In milliseconds: too short to notice, and long enough for asking to cost next to nothing. */
const PAUSE = 100;

function exists(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Gives a function that may be called often, and is true once when the user has pressed Stop. */
export function listenFor(signal: StopSignal): () => boolean {
  let next = performance.now() + PAUSE;
  return () => {
    if (performance.now() < next) return false;
    // Where even the control cannot be read, the page has to end the worker instead.
    const isStopped = !exists(signal.running) && exists(signal.control);
    next = isStopped ? Number.POSITIVE_INFINITY : performance.now() + PAUSE;
    return isStopped;
  };
}
