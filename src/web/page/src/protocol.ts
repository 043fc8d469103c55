// What passes between the page and a worker. The engine's part of it is made from its Rust types.

import type { Completions, Event, Halt, Message, Step } from "./engine-types";
import type { Spoken } from "./languages/files";
import type { StageEvent } from "./stage/records";

export type * from "./engine-types";

export type Output =
  | Event
  | StageEvent
  /** The output so far came before this step. */
  | { kind: "mark"; number: number }
  /** The step to show, or none while the run goes on. */
  | { kind: "step"; step?: Step; canRunAgain: boolean }
  /** The program waits, and may ask something afterwards. */
  | { kind: "mayAsk" }
  | { kind: "answer"; prompt: string; line: string }
  | { kind: "text"; text: string }
  | { kind: "file"; name: string; content: Blob; isOnStage?: boolean };

export type Files = Map<string, Blob>;

export interface Source {
  name: string;
  text: string;
  files: Files;
}

/** A script or a lesson starts afresh, and an entry goes on from what came before it. */
export type Job = Source & { stepping?: Stepping } & (
    | { kind: "script" }
    | { kind: "entry" }
    | { kind: "lesson"; lesson: string }
  );

/** The first step to wait at. `isAgain` repeats the last run, with its rolls and answers. */
export interface Stepping {
  to: number;
  isAgain: boolean;
}

export interface Move {
  kind: "back" | "step" | "to" | "over" | "out" | "run" | "pause";
  /** The step that the first three lead to. */
  number?: number;
}

/** The halts that the worker cannot see to by itself. */
export type Outcome = Extract<Halt, { kind: "end" | "question" }>;

/** Two `blob:` addresses, of which the page withdraws the first to stop a busy worker. */
export interface StopSignal {
  running: string;
  control: string;
}

export interface Services {
  run(job: Job, seed: bigint, signal: StopSignal): Promise<Outcome>;
  /** With no line, the run is stopped at its question. */
  answer(line: string | undefined): Promise<Outcome>;
  stop(): void;
  move(move: Move, breakpoints: number[]): void;
  canRunAgain(): boolean;
  /** The answer to a cue: the stage has caught up, and takes so many records more. */
  goOn(credit: number): void;
  feed(input: "key" | "click", item: string): void;
  /** Its file, or why there is none. */
  drawing(format: "svg" | "png"): Blob | string | undefined;
  lint(source: Source): Message[];
  complete(before: string, files: Files): Completions;
  usageHint(before: string): string | undefined;
}

export type Request =
  | { module: WebAssembly.Module; spoken: Spoken }
  | { id: number; service: keyof Services; inputs: unknown[] };

export type Failure = "stack" | "memory" | "fault" | "unresponsive";

export type Reply =
  { output: Output[] } | { id: number; result: unknown } | { failure: Failure; detail: string };
