// The line below the output, which takes entries for the REPL.

import { insertNewlineAndIndent } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { is_incomplete } from "../../generated/zelva";
import { button, byId, make } from "../dom";
import * as store from "../store";
import { say } from "../words";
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

  const hint = Object.assign(make("p", "faint"), { id: "entry-hint" });
  hint.setAttribute("role", "status");
  byId("entry").after(hint);

  function cancel(view: EditorView): boolean {
    set(view, "");
    view.focus();
    return true;
  }

  function enter(view: EditorView): boolean {
    if (!is_incomplete(view.state.doc.toString())) return submit(view);
    insertNewlineAndIndent(view);
    const words = say(
      "This command is not finished. Is a bracket still open? Go on, or press Esc.",
    );
    hint.replaceChildren(
      make("span", "", words),
      button(say("Cancel"), () => cancel(view)),
    );
    return true;
  }

  function submit(view: EditorView): boolean {
    const entry = view.state.doc.toString().trimEnd();
    if (entry === "" || !run(entry)) return true;
    history = [...history.filter((old) => old !== entry), entry].slice(-MOST_REMEMBERED);
    place = history.length;
    store.write("history", JSON.stringify(history));
    set(view, "");
    return true;
  }

  /** Running the program from here would wipe the variables that the user is working with. */
  function submitAsItIs(view: EditorView): boolean {
    if (view.state.doc.length > 0) return submit(view);
    hint.replaceChildren(say("To run the program afresh, press Run."));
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
        { key: "Ctrl-Enter", run: submitAsItIs, stopPropagation: true },
        { key: "Meta-Enter", run: submitAsItIs, stopPropagation: true },
        { key: "Escape", run: (view) => view.state.doc.length > 0 && cancel(view) },
        { key: "ArrowUp", run: recall(-1) },
        { key: "ArrowDown", run: recall(1) },
      ]),
      language(assistant, say("Command")),
      placeholder(say("Try a command, such as 2d6")),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !is_incomplete(state.doc.toString())) hint.replaceChildren();
      }),
    ],
  });
}
