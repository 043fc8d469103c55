// A lesson's work opens with its explanation as a comment. The page shows that beside the editor,
// so here it is folded. The text stays whole, and its lines keep their numbers.

import { EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { make } from "../dom";
import { say } from "../words";

/** The start of each lesson, under the name of its file. */
export const lessonStarts = new Map<string, string>();

class Ellipsis extends WidgetType {
  toDOM(view: EditorView): HTMLElement {
    const element = make("span", "folded", "⋯");
    element.title = say("Show the folded lines");
    element.onclick = () => view.dispatch({ selection: { anchor: view.state.doc.line(2).from } });
    return element;
  }
}

/** Only the lesson's own words are folded, and only until the cursor goes into them. */
export function stateWithFoldedNotes(fileName: string, doc: string, others: Extension) {
  const [notes] = /^(#.*\n){2,}\n/.exec(lessonStarts.get(fileName) ?? "") ?? [];
  if (!notes) return EditorState.create({ doc, extensions: others });
  const [from, to] = [notes.indexOf("\n"), notes.length - 1];
  const fold = Decoration.set(Decoration.replace({ widget: new Ellipsis() }).range(from, to));
  const hasNotes = (text: Text) => text.sliceString(0, notes.length) === notes;
  const isFolded = StateField.define({
    create: (state) => hasNotes(state.doc),
    update(was: boolean, { newDoc, startState, newSelection }) {
      const isInside = newSelection.main.head > from && newSelection.main.head < to;
      return hasNotes(newDoc) && !isInside && (was || !hasNotes(startState.doc));
    },
    provide: (field) => EditorView.decorations.from(field, (is) => (is ? fold : Decoration.none)),
  });
  const selection = { anchor: doc.startsWith(notes) ? notes.length : 0 };
  return EditorState.create({ doc, selection, extensions: [others, isFolded] });
}
