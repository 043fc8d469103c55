// Printed text. Sentences wrap, but boards and tables must keep their lines.

import { make } from "../dom";

/** Two spaces that do not just follow a sentence, or ten signs in a spaced row. */
const GAP = /\S(?<!\p{L}[.!?]) {2}|(\S ){10}/u;
const HAS_NO_WORDS = /^\P{L}+$/u;
/** So many words after a line's last gap make it a sentence. */
const LEAST_WORDS = 8;

function mayBeRow(line: string): boolean {
  if (!GAP.test(line)) return HAS_NO_WORDS.test(line.trim());
  const words = line.slice(line.lastIndexOf("  ") + 1).match(/\p{L}{3,}/gu) ?? [];
  return words.length < LEAST_WORDS;
}

/** A table or a board is two or more lines together that have gaps, with their rules and frames. */
export function laidOut(text: string): (HTMLElement | string)[] {
  const runs: { lines: string[]; mayBeRows: boolean }[] = [];
  for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
    const mayBeRows = mayBeRow(line);
    const last = runs.at(-1);
    if (last?.mayBeRows === mayBeRows) last.lines.push(line);
    else runs.push({ lines: [line], mayBeRows });
  }
  return runs.map(({ lines, mayBeRows }) => {
    const whole = lines.join("");
    if (!mayBeRows || lines.length < 2 || !GAP.test(whole)) return whole;
    return Object.assign(make("span", "columns", whole), { tabIndex: 0 });
  });
}
