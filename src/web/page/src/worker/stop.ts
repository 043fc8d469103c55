// Stop, and waiting. Between turns, and while a run waits, the page's message gets through.
//
// A long built-in such as `odds` takes no turns, and shared memory needs headers that a plain web
// server does not send. But a busy worker can find out whether a `blob:` address still exists.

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

/** The longest delay of a timer, in milliseconds. */
const LONGEST_TIMER = 2 ** 31 - 1;

const turns = new MessageChannel();

/** Lets messages in. Unlike a timer, it takes no longer than they do. */
function turn(): Promise<unknown> {
  return new Promise((resume) => {
    turns.port1.onmessage = resume;
    turns.port2.postMessage(null);
  });
}

/** The Stop button, for one run. */
export class Stop {
  private isPressed = false;
  private isTaken = false;
  private nextLook = performance.now() + PAUSE;
  private wake = () => {};

  constructor(private readonly signal: StopSignal) {}

  press(): void {
    this.isPressed = true;
    this.wake();
  }

  /** For busy work, which may call it often. It is true once, so the drawing can still be shown. */
  take(): boolean {
    if (!this.isPressed && performance.now() >= this.nextLook) {
      // Where even the control cannot be read, the page has to end the worker instead.
      this.isPressed = !exists(this.signal.running) && exists(this.signal.control);
      this.nextLook = performance.now() + PAUSE;
    }
    const isNews = this.isPressed && !this.isTaken;
    this.isTaken = this.isPressed;
    return isNews;
  }

  /** Waits, unless Stop comes first, and tells whether it did. */
  async comesWithin(seconds: number): Promise<boolean> {
    const end = performance.now() + 1000 * seconds;
    await turn();
    while (!this.isPressed && performance.now() < end) {
      await new Promise<void>((resume) => {
        const left = Math.ceil(end - performance.now());
        const timer = setTimeout(resume, Math.min(left, LONGEST_TIMER));
        this.wake = () => {
          clearTimeout(timer);
          resume();
        };
      });
    }
    this.nextLook = performance.now() + PAUSE;
    this.isTaken = this.isPressed;
    return this.isPressed;
  }
}
