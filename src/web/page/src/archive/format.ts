// The zip of all work, as `docs/browser.md` describes it. Every later release must open it.

export const INDEX = "zelva-work.json";
export const VERSION = 1;

/** Two levels down, or `zelva learn` would take a program called `start` for a lesson. */
const PROGRAMS = "mine/programs/";
export const FOLDERS = { lesson: "", example: "mine/examples/", program: PROGRAMS, file: PROGRAMS };

export interface Piece {
  kind: keyof typeof FOLDERS;
  name: string;
  /** In milliseconds, or 0 if it is not known. */
  changed: number;
  isOutput?: boolean;
}

export interface Index {
  version: number;
  /** By their paths in the zip. */
  pieces: Record<string, Piece>;
  done: string[];
}
