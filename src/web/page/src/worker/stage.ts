// The worker's end of the stage: it keeps a run in step with the page, and holds keys and clicks.

import type { Halt } from "../protocol";
import { RECORD } from "../stage/records";
import * as outbox from "./outbox";

const MOST_IN_MESSAGE = 50_000;
/** Keys that a program has not read by then are of no interest. */
const MOST_UNREAD = 256;

export type Input = "key" | "click";

const records = new Float64Array(MOST_IN_MESSAGE * RECORD);
let length = 0;
let texts: string[] = [];
/** How many more records may go before the page has to be waited for. */
let credit = 0;
let hasDrawnSinceRest = false;
let isStopping = false;
let resume = () => {};
const unread = new Map<Input, string[]>();

export function begin(): void {
  [credit, isStopping] = [1, false];
  unread.clear();
}

export function record(op: number, x: number, y: number, z: number, code: number): void {
  records[length++] = op;
  records[length++] = x;
  records[length++] = y;
  records[length++] = z;
  records[length++] = code;
  credit -= 1;
  hasDrawnSinceRest = true;
  if (length < records.length) return;
  // Inside some built-ins a run cannot halt, and then only this holds it back.
  if (credit < -MOST_IN_MESSAGE) outbox.pause();
  send();
}

export function recordText(text: string): void {
  texts.push(text);
}

export const isBehind = () => credit <= 0;

/** Must come before any other output, to keep the order. */
export function send(): void {
  if (length === 0) return;
  outbox.send({ kind: "strokes", records: records.slice(0, length), texts });
  [length, texts] = [0, []];
}

/** Waits until the page has shown all that came before the halt, or until Stop. */
export async function keepInStep({ kind }: Halt): Promise<void> {
  const isRest = kind !== "turn" && kind !== "key" && kind !== "click";
  if (isRest ? !hasDrawnSinceRest : length === 0 && credit > 0) return;
  hasDrawnSinceRest &&= !isRest;
  send();
  if (isStopping) return;
  outbox.send({ kind: "cue", isRest, isQuestion: kind === "question" });
  outbox.flush();
  await new Promise<void>((resolve) => {
    resume = resolve;
  });
}

export function letGo(): void {
  isStopping = true;
  resume();
}

export function goOn(newCredit: number): void {
  credit = newCredit;
  resume();
}

export function feed(input: Input, item: string): void {
  const items = unread.get(input);
  if (items && items.length < MOST_UNREAD) items.push(item);
}

/** The oldest unread one. The first call makes the page begin to feed them. */
export function next(input: Input): string | undefined {
  if (!unread.has(input)) {
    unread.set(input, []);
    outbox.send({ kind: "listening", to: input });
    outbox.flush();
  }
  return unread.get(input)?.shift();
}
