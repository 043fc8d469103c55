// A row of keys for the signs that a touch keyboard hides, or makes curly.

import { cursorCharLeft, cursorCharRight, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { button, byId } from "../dom";
import { say } from "../words";
import { programEditor } from "./marks";

const SIGNS = "{}[]\"()=+-*/,.:<>_|%^#'\\;`";

/** The editor or the REPL line, if the focus is in one. */
export function focusedEditor(): EditorView | null {
  const element = document.activeElement?.closest<HTMLElement>(".cm-editor");
  return element ? EditorView.findFromDOM(element) : null;
}

export function startSigns(): void {
  const row = byId("signs");
  const key = (label: string, act: (view: EditorView) => void, name?: string) => {
    const press = () => {
      const view = focusedEditor() ?? programEditor();
      view?.focus();
      if (view) act(view);
    };
    return Object.assign(button(label, press, ""), { ariaLabel: name ?? null });
  };
  const signs = [...SIGNS].map((sign) => {
    const typing = { userEvent: "input.type", scrollIntoView: true };
    return key(sign, (view) => view.dispatch(view.state.replaceSelection(sign), typing));
  });
  signs.splice(
    8,
    0,
    key("↶", undo, say("Undo")),
    key("←", cursorCharLeft, say("Cursor left")),
    key("→", cursorCharRight, say("Cursor right")),
  );
  row.append(...signs);
  // The focus stays where it is, and so does the keyboard.
  row.addEventListener("mousedown", (event) => event.preventDefault());
}
