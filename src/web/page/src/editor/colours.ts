// Syntax colours, from the engine's own scanner.

import { RangeSetBuilder, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { coloured_tokens } from "../../generated/zelva";
import { make } from "../dom";

/** In the order of `src/web/editing.rs`. A name is coloured only if it is built in. */
const COLOURS = ["keyword", "number", "text", "column", "comment", "builtin"];

/** The whole text is scanned at every key, which beyond this would slow typing down. */
const MOST_CHARACTERS = 200_000;

export const builtIn = new Set<string>();

function* tokens(text: string): Generator<{ from: number; to: number; className: string }> {
  const found = coloured_tokens(text.slice(0, MOST_CHARACTERS));
  for (let at = 0; at < found.length; at += 3) {
    const [from = 0, to = 0, number = 0] = found.subarray(at, at + 3);
    const colour = COLOURS[number];
    if (from < to && (colour !== "builtin" || builtIn.has(text.slice(from, to)))) {
      yield { from, to, className: `code-${colour}` };
    }
  }
}

export function colouredCode(text: string): HTMLElement {
  const element = make("pre", "code");
  let done = 0;
  for (const { from, to, className } of tokens(text)) {
    element.append(text.slice(done, from), make("span", className, text.slice(from, to)));
    done = to;
  }
  element.append(text.slice(done));
  return element;
}

function decorations(text: string): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to, className } of tokens(text)) {
    builder.add(from, to, Decoration.mark({ class: className }));
  }
  return builder.finish();
}

export const colours = StateField.define<DecorationSet>({
  create: (state) => decorations(state.doc.toString()),
  update: (old, change) => (change.docChanged ? decorations(change.newDoc.toString()) : old),
  provide: (field) => EditorView.decorations.from(field),
});
