// The worker's end of the stepper, and what lets a run be repeated exactly.

import type { Engine } from "../../generated/zelva";
import type { Halt, Job, Move } from "../protocol";
import * as outbox from "./outbox";
import * as stage from "./stage";

/** A program that polls the clock or the keys for longer cannot be repeated. */
const MOST_INPUTS = 1_000_000;

type Input = string | number | undefined;

/** The latest script or lesson, with its files as they were when it began. */
let original: { job: Job; seed: bigint } | undefined;
/** Its answers, keys, clicks and readings of the clock, and how many of them this run has had. */
let inputs: Input[] = [];
let used = 0;
let isOn = false;
let isStopping = false;
let sentAtMark = -1;
let wake: (() => void) | undefined;
/** Whether the run is on its way to a step that was seen before, and so skips its waits. */
let isHurrying = false;

/** Gives the job and the seed to run with. */
export function prepare(job: Job, seed: bigint): [Job, bigint] {
  [isOn, isStopping] = [job.stepping !== undefined, false];
  isHurrying = job.stepping?.isAgain ?? false;
  if (job.kind === "entry") {
    used = inputs.length;
    return [job, seed];
  }
  if (!isHurrying || !original) [original, inputs] = [{ job, seed }, []];
  [used, sentAtMark] = [0, -1];
  return [
    { ...original.job, files: new Map(original.job.files), stepping: job.stepping },
    original.seed,
  ];
}

export function begin(engine: Engine, { stepping }: Job): void {
  engine.set_stepping(isOn);
  if (stepping) engine.go(stepping.to === Infinity ? "run" : "to", stepping.to, new Uint32Array());
}

export const canRunAgain = (engine?: Engine) =>
  original !== undefined && inputs.length < MOST_INPUTS && engine?.has_run() === true;

export const knowsInput = () => used < inputs.length;

/** What the run got at this point before, or else what `get` gives. */
export function input<T extends Input>(get: () => T): T {
  if (knowsInput()) return inputs[used++] as T;
  const value = get();
  if (inputs.length < MOST_INPUTS) used = inputs.push(value);
  return value;
}

/** Notes an answer, which the page has put in the output. */
export function answer(line: string | undefined): string | undefined {
  sentAtMark = -1;
  return input(() => line);
}

/** What a run goes on with after a halt that needs nobody. */
export function inputFor(halt: Halt): string | undefined {
  if (halt.kind === "key" || halt.kind === "click") return input(() => stage.next(halt.kind));
  if (halt.kind !== "question") return undefined;
  const line = input(() => "");
  outbox.send({ kind: "answer", prompt: halt.prompt, line });
  return line;
}

export const secondsFor = (halt: Halt) => (halt.kind === "wait" && !isHurrying ? halt.seconds : 0);

/** Tells the page that the output so far came before this step, if there is any new. */
export function mark(number: number): void {
  stage.send();
  if (outbox.sent === sentAtMark) return;
  outbox.send({ kind: "mark", number });
  sentAtMark = outbox.sent;
}

export function show(engine: Engine, isUnderWay = false): void {
  if (!isOn) return;
  const json = isUnderWay ? undefined : engine.step();
  outbox.send({ kind: "step", step: json && JSON.parse(json), canRunAgain: canRunAgain(engine) });
  outbox.flush();
}

/** Waits at a step, until a move needs the run to go on, or until Stop. */
export async function halt(engine: Engine): Promise<void> {
  if (isStopping) return;
  show(engine);
  await new Promise<void>((resolve) => {
    wake = resolve;
  });
}

export function letGo(): void {
  isStopping = true;
  goOn();
}

function goOn(): void {
  wake?.();
  wake = undefined;
}

export function move(engine: Engine, { kind, number = 0 }: Move, breakpoints: number[]): void {
  if (!isOn || (kind === "pause" && wake)) return;
  const goesOn = engine.go(kind, number, Uint32Array.from(breakpoints));
  isHurrying = kind === "to";
  show(engine, goesOn);
  if (goesOn) goOn();
}
