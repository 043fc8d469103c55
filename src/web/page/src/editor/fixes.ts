// Quick fixes: the checked changes that a message's hints propose, in its tooltip and under the editor.

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { type EditorView, keymap, showPanel } from "@codemirror/view";
import { button, make, prose } from "../dom";
import type { Fix, Message } from "../protocol";
import { say } from "../words";

/** The messages about the text as it is now. */
export const setMessages = StateEffect.define<Message[]>();

function apply(view: EditorView, { range, text }: Fix): void {
  const selection = { anchor: range.from + text.length };
  view.dispatch({ changes: { ...range, insert: text }, selection, scrollIntoView: true });
  view.focus();
}

/** The first hints are those that have fixes. A fix fits only `doc`, which it was checked on. */
export function hintsOf(view: EditorView, doc: Text, { hints, fixes }: Message): HTMLElement[] {
  return hints.map((hint, at) => {
    const fix = view.state.doc === doc ? fixes[at] : undefined;
    const act = fix && button(say("Fix"), () => view.state.doc === doc && apply(view, fix));
    if (act && at === 0) Object.assign(act, { title: "Alt-Enter", ariaKeyShortcuts: "Alt+Enter" });
    return make("p", "advice", make("span", "", ...prose(hint)), act);
  });
}

/** `offered` is the first of them on the cursor's line. */
const fixable = StateField.define<{ messages: Message[]; offered?: Message }>({
  create: () => ({ messages: [] }),
  update(old, { docChanged, effects, newDoc, newSelection }) {
    const fresh: Message[] | undefined = effects.find((it) => it.is(setMessages))?.value;
    const messages = fresh?.filter((it) => it.fixes.length > 0) ?? (docChanged ? [] : old.messages);
    const line = newDoc.lineAt(newSelection.main.head);
    const offered = messages.find(({ labels }) => {
      const range = labels[0]?.range;
      return range && range.from <= line.to && range.to >= line.from;
    });
    return messages === old.messages && offered === old.offered ? old : { messages, offered };
  },
});

const panel = showPanel.from(fixable, ({ offered }) => {
  if (!offered) return null;
  return (view) => {
    const hints = hintsOf(view, view.state.doc, offered);
    return { dom: make("div", "fixes", ...hints.slice(0, offered.fixes.length)) };
  };
});

function applyFirst(view: EditorView): boolean {
  const fix = view.state.field(fixable).offered?.fixes[0];
  if (fix) apply(view, fix);
  return fix !== undefined;
}

export const quickFixes: Extension = [
  fixable,
  panel,
  keymap.of([{ key: "Alt-Enter", run: applyFirst }]),
];
