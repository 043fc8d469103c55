// What the stage and the stepper need to mark the code that is running.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { byId } from "../dom";

export const programEditor = () => EditorView.findFromDOM(byId("editor"));

/** Marks that last until the effect replaces them, or the text changes. */
export function passingMarks() {
  const setMarks = StateEffect.define<DecorationSet>();
  const marks = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, docChanged }) =>
      effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { marks, setMarks };
}
