// The changes to the drawing, as `src/web/stage.rs` writes them: records of five numbers.
// `Op` in `src/web/protocol.rs` says what they mean.

export const RECORD = 5;

/** `code` is `from * CODE_BASE + to` in the editor's program, or 0 for code that is elsewhere. */
export const CODE_BASE = 2 ** 26;

export type StageEvent =
  /** `texts` has the words of each `Text` record. */
  | { kind: "strokes"; records: Float64Array; texts: string[] }
  /** The worker waits to hear that all before this was seen. At a rest, the drawing is whole. */
  | { kind: "cue"; isRest: boolean; isQuestion: boolean }
  | { kind: "listening"; to: "key" | "click" };
