// Output on its way to the page: at once while there is little, and in batches during a flood.

import type { Output, Reply } from "../protocol";

/** So many pieces go one by one, so that ending the worker by force cannot lose any of them. */
const BURST = 2000;
/** The pace, in milliseconds, at which that allowance comes back and batches go out. */
const PAUSE = 20;
/** Keeps one message small enough for the page to take in between two frames. */
const MOST_WAITING_CHARACTERS = 1 << 20;

let waiting: Output[] = [];
let characters = 0;
let allowance = BURST;
let lastSent = 0;
/** How many pieces there have been. */
export let sent = 0;

export function reply(message: Reply): void {
  postMessage(message);
}

export function send(output: Output): void {
  sent += 1;
  const last = waiting.at(-1);
  if (output.kind === "text" && last?.kind === "text") last.text += output.text;
  else waiting.push(output);
  if ("text" in output) characters += output.text.length;
  if (allowance >= 1) {
    allowance -= 1;
    flush();
  } else if (characters > MOST_WAITING_CHARACTERS) {
    pause();
    flush();
  } else flushIfDue();
}

/** Holds the program up until the page has had time for what it was last sent. */
export function pause(): void {
  while (performance.now() - lastSent < PAUSE);
}

export function flushIfDue(): void {
  if (waiting.length > 0 && performance.now() - lastSent >= PAUSE) flush();
}

export function flush(): void {
  if (waiting.length === 0) return;
  reply({ output: waiting });
  const now = performance.now();
  allowance = Math.min(BURST, allowance + Math.floor((now - lastSent) / (2 * PAUSE)));
  [waiting, characters, lastSent] = [[], 0, now];
}

export function renewAllowance(): void {
  allowance = BURST;
}
