// The changes to the drawing, as `src/web/stage.rs` writes them: records of five numbers.

/** A record is `[op, x, y, z, code]`. Colours are 0xRRGGBBAA, and angles are degrees to the left. */
export enum Op {
  /** The turtle walks a line to (x, y), turning by z on the way. */
  Draw,
  /** The same line without the turtle, and the same walk without a line. */
  Line,
  Walk,
  /** To the heading x, by y. */
  Turn,
  /** To (x, y), with the heading z. */
  Jump,
  /** The turtle numbered x is the one that moves from now on. Her colour is y. */
  Turtle,
  /** The turtle numbered x is no more. */
  Gone,
  /** The colour x and the width y of the marks that follow. For text, y is its share on the left. */
  Pen,
  /** The next line or outline starts at (x, y). */
  Start,
  /** At (x, y), of the size z. */
  Dot,
  Text,
  /** Keeps the place for the fill numbered x. */
  BeginFill,
  /** A step of an outline, like a line. */
  Corner,
  /** The last y records are the outline of the fill numbered x. Its colour is z. */
  EndFill,
  Wipe,
  /** The colour x, and a frame y wide and z high unless they are 0. */
  Paper,
}

export const RECORD = 5;

/** `code` is `from * CODE_BASE + to` in the editor's program, or 0 for code that is elsewhere. */
export const CODE_BASE = 2 ** 26;

export type StageEvent =
  /** `texts` has the words of each `Text` record. */
  | { kind: "strokes"; records: Float64Array; texts: string[] }
  /** The worker waits to hear that all before this was seen. At a rest, the drawing is whole. */
  | { kind: "cue"; isRest: boolean; isQuestion: boolean }
  | { kind: "listening"; to: "key" | "click" };
