// A lesson's work opens with its explanation as a comment. The page shows that beside the editor,
// so here it is folded. The text stays whole, and its lines keep their numbers.

import { EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { make } from "../dom";
import { fingerprint } from "../fingerprint";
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

const ELLIPSIS = new Ellipsis();
/** In characters. No lesson has more to say. */
const LONGEST_NOTES = 5000;

/** Where the comment at the top ends, if it is a lesson's own in any language, or else 0. */
export function endOfNotes(text: Text | string, start: string): number {
  const [notes] = /^(#.*\n){2,}\n/.exec(String(text.slice(0, LONGEST_NOTES))) ?? [];
  const isKnown = notes && (start.startsWith(notes) || KNOWN_NOTES.includes(fingerprint(notes)));
  return isKnown ? notes.length : 0;
}

/** Only the lesson's own words are folded, and only until the cursor goes into them. */
export function stateWithFoldedNotes(fileName: string, text: string, others: Extension) {
  const start = lessonStarts.get(fileName);
  const doc = EditorState.create({ doc: text }).doc;
  if (start === undefined) return EditorState.create({ doc, extensions: others });
  const foldIn = (doc: Text, cursor: number) => {
    const [from, to] = [doc.line(1).to, endOfNotes(doc, start) - 1];
    if (to < 0 || (cursor > from && cursor < to)) return Decoration.none;
    return Decoration.set(Decoration.replace({ widget: ELLIPSIS }).range(from, to));
  };
  const fold = StateField.define({
    create: (state) => foldIn(state.doc, 0),
    update(was: DecorationSet, { newDoc, startState, newSelection }) {
      const wasOpened = was.size === 0 && endOfNotes(startState.doc, start) > 0;
      return wasOpened ? was : foldIn(newDoc, newSelection.main.head);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  const selection = { anchor: endOfNotes(doc, start) };
  return EditorState.create({ doc, selection, extensions: [others, fold] });
}
