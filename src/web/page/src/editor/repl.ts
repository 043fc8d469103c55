// The line below the output: entries for the REPL, and answers to a program's questions.

import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { is_incomplete } from "../../generated/zelva";
import { byId } from "../dom";
import type { Ask } from "../runner";
import * as store from "../store";
import { type Assistant, language } from "./language";

/** As far back as anyone will press the up arrow. */
const MOST_REMEMBERED = 200;

function storedHistory(): string[] {
  try {
    return Array.from(JSON.parse(store.read("history") ?? "[]"), String);
  } catch {
    return [];
  }
}

/** `run` gives false if it cannot take an entry now. */
export function startRepl(assistant: Assistant, run: (entry: string) => boolean): void {
  let history = storedHistory();
  let place = history.length;
  let draft = "";

  function set(view: EditorView, text: string): void {
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: { anchor: text.length } });
  }

  function enter(view: EditorView): boolean {
    const entry = view.state.doc.toString();
    if (is_incomplete(entry)) return insertNewlineAndIndent(view);
    if (entry.trim() === "" || !run(entry)) return true;
    history = [...history.filter((old) => old !== entry), entry].slice(-MOST_REMEMBERED);
    place = history.length;
    store.write("history", JSON.stringify(history));
    set(view, "");
    return true;
  }

  const recall = (step: -1 | 1) => (view: EditorView) => {
    const { doc, selection } = view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    if (!isAtEdge || place + step < 0 || place + step > history.length) return false;
    if (place === history.length) draft = doc.toString();
    place += step;
    set(view, history[place] ?? draft);
    return true;
  };

  new EditorView({
    parent: byId("entry"),
    extensions: [
      keymap.of([
        { key: "Enter", run: enter, shift: insertNewlineAndIndent },
        { key: "ArrowUp", run: recall(-1) },
        { key: "ArrowDown", run: recall(1) },
      ]),
      language(assistant, "Command"),
      placeholder("Try a command, such as 2d6"),
    ],
  });
}

export const ask: Ask = (prompt, cancelled) => {
  const form = byId<HTMLFormElement>("question");
  const field = byId<HTMLInputElement>("answer");
  byId("prompt").textContent = prompt.trim() || "Your answer:";
  form.hidden = false;
  field.value = "";
  field.focus();
  return new Promise((resolve) => {
    const end = (line?: string) => {
      form.hidden = true;
      cancelled.removeEventListener("abort", cancel);
      resolve(line);
    };
    const cancel = () => end();
    cancelled.addEventListener("abort", cancel);
    form.onsubmit = (event) => {
      event.preventDefault();
      end(field.value);
    };
  });
};
