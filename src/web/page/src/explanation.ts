// A lesson's words, which are written for a terminal, as paragraphs and samples that fit any width.

import { make, prose } from "./dom";
import { colouredCode } from "./editor/colours";

const INDENT = "    ";
/** Code, a wide gap, and words about the code. */
const GLOSSED = /^(\S+(?: \S+)*) {3,}(\p{Ll}.*)$/u;

function sample(lines: string[]): HTMLElement {
  // A diagram must keep its shape.
  if (lines.some((line) => /\S {2}/.test(line) && !GLOSSED.test(line))) {
    return Object.assign(make("pre", "sample diagram", lines.join("\n")), { tabIndex: 0 });
  }
  const width = Math.max(...lines.map((line) => GLOSSED.exec(line)?.[1]?.length ?? 0));
  const rows = lines.map((line) => {
    const [, code = line, gloss] = GLOSSED.exec(line) ?? [];
    const cell = colouredCode(code);
    cell.style.minWidth = `min(${width + 2}ch, 100%)`;
    return make("div", "", cell, gloss && make("span", "", ...prose(gloss)));
  });
  return make("div", "sample glossed", ...rows);
}

export function formatted(text: string): HTMLElement[] {
  const blocks = text.match(/(?:^ {4}.*\n?)+|(?:^(?! {4}).+\n?)+/gm) ?? [];
  return blocks.map((block) => {
    const lines = block.trimEnd().split("\n");
    if (block.startsWith(INDENT)) return sample(lines.map((line) => line.slice(INDENT.length)));
    return make("p", "", ...prose(lines.join(" ")));
  });
}

/** "Your turn:" in any language, from a lesson that ends with its exercise. */
export function leadInOf(text: string): string {
  return /^[^:\n]+:/.exec(text.split("\n\n").at(-1) ?? "")?.[0] ?? "";
}

/** The teaching, and then the exercise in a box with its picture. */
export function explanation(text: string, usual: string, picture?: HTMLElement): HTMLElement[] {
  const paragraphs = text.split("\n\n");
  const at = paragraphs.findLastIndex((paragraph) => paragraph.startsWith(usual));
  const exercise = paragraphs.splice(at).join("\n\n");
  const leadIn = at < 0 ? "" : usual;
  const blocks = formatted(exercise.slice(leadIn.length).trimStart());
  blocks[0]?.prepend(make("b", "", leadIn), " ");
  return [...formatted(paragraphs.join("\n\n")), make("div", "exercise", picture, ...blocks)];
}
