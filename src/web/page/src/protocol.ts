// What passes between the engine in `src/web`, its worker and the page.

export interface Label {
  file: string;
  line: number;
  /** In characters, from 1. */
  column: number;
  before: string;
  marked: string;
  after: string;
  text: string;
}

export interface Message {
  kind: "message";
  severity: "error" | "warning" | "note";
  message: string;
  labels: Label[];
  hints: string[];
  calls: string[];
  text: string;
}

export interface Column {
  /** The header comes first. */
  cells: string[];
  toTheRight: boolean;
}

export interface Table {
  kind: "table";
  text: string;
  columns: Column[];
  size: string;
  csv?: string;
}

export interface Dice {
  kind: "dice";
  text: string;
  columns: Column[];
  bars: number[];
  remarks: string[];
}

/** It has either `png`, in base 64, or `svg`. */
export interface Picture {
  kind: "picture";
  text: string;
  width: number;
  caption?: string;
  png?: string;
  svg?: string;
  withTurtles?: string;
  animated?: string;
}

/** In each, `text` is what the command line would print. */
export type Shown = Message | Table | Dice | Picture;

export type Output =
  | Shown
  | { kind: "text"; text: string }
  | { kind: "file"; name: string; content: Blob }
  | { kind: "clear" };

export type Files = Map<string, Blob>;

export interface Source {
  name: string;
  text: string;
  files: Files;
}

/** A script or a lesson starts afresh, and an entry goes on from what came before it. */
export type Job = Source &
  ({ kind: "script" } | { kind: "entry" } | { kind: "lesson"; lesson: string });

export type Outcome =
  | { ending: "finished" | "failed" | "stopped"; passed: number; failed: number }
  | { ending: "question"; prompt: string };

export interface Completions {
  start: number;
  choices: string[];
}

/** Two `blob:` addresses, of which the page withdraws the first to stop a run. */
export interface StopSignal {
  running: string;
  control: string;
}

export interface Services {
  run(job: Job, seed: bigint, signal: StopSignal): Outcome;
  answer(line: string, signal: StopSignal): Outcome;
  lint(source: Source): Message[];
  complete(before: string, files: Files): Completions;
  usageHint(before: string): string | undefined;
}

export type Request =
  { module: WebAssembly.Module } | { id: number; service: keyof Services; inputs: unknown[] };

export type Failure = "stack" | "memory" | "fault" | "unresponsive";

export type Reply =
  { output: Output[] } | { id: number; result: unknown } | { failure: Failure; detail: string };

export type Part =
  | { kind: "paragraph" | "code" | "output"; text: string }
  | { kind: "parameter"; name: string; text: string };

export interface Entry {
  name: string;
  aliases: string[];
  usage: string;
  summary: string;
  parts: Part[];
}

export interface Lesson {
  name: string;
  title: string;
  start: string;
  hints: string[];
  solution: string | null;
}

export interface Catalogue {
  examples: { topic: string; name: string; summary: string; text: string }[];
  lessons: Lesson[];
  topics: { name: string; summary: string; parts: Part[]; entries: Entry[] }[];
}
