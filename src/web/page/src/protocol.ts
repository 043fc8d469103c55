// What passes between the page and a worker. The engine's part of it is made from its Rust types.

import type { Completions, Event, Halt, Message } from "./engine-types";
import type { StageEvent } from "./stage/records";

export type * from "./engine-types";

export type Output =
  | Event
  | StageEvent
  | { kind: "text"; text: string }
  | { kind: "file"; name: string; content: Blob; isOnStage?: boolean };

export type Files = Map<string, Blob>;

export interface Source {
  name: string;
  text: string;
  files: Files;
}

/** A script or a lesson starts afresh, and an entry goes on from what came before it. */
export type Job = Source &
  ({ kind: "script" } | { kind: "entry" } | { kind: "lesson"; lesson: string });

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
  { module: WebAssembly.Module } | { id: number; service: keyof Services; inputs: unknown[] };

export type Failure = "stack" | "memory" | "fault" | "unresponsive";

export type Reply =
  { output: Output[] } | { id: number; result: unknown } | { failure: Failure; detail: string };
