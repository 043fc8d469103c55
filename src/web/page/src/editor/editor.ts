// The editor of the program, with its mistakes underlined.

import { indentWithTab } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { byId, make, prose } from "../dom";
import type { Label, Message } from "../protocol";
import { stepperMarks } from "../stepper/marks";
import { say } from "../words";
import { hintsOf, quickFixes, setMessages } from "./fixes";
import { type Assistant, language } from "./language";
import { stateWithFoldedNotes } from "./notes";

/** Chromium takes seconds to delete a selection of many coloured words by itself. */
const typingOverMuch = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    // A lone bracket or quote goes round the selection instead.
    if (inputType !== "insertText" || !data || to - from < 200 || /^[([{"']$/.test(data)) return;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
    return true;
  },
});

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  /** Called when another program takes the place of this one. */
  onOpen = () => {};
  private readonly extensions: Extension;
  fileName = "";
  /** What was found without running and by the last run, which holds until the text changes. */
  private fromLint: Message[] = [];
  private fromRun: Message[] = [];

  constructor(
    private readonly assistant: Assistant,
    lint: (text: string) => Promise<Message[]>,
    onEdit: (text: string) => void,
  ) {
    const check = async ({ state }: EditorView) => {
      const found = await lint(state.doc.toString());
      if (state.doc === this.view.state.doc) {
        this.fromLint = found;
        this.offerFixes();
      }
      return this.underlines();
    };
    this.extensions = [
      keymap.of([indentWithTab, ...searchKeymap, ...lintKeymap]),
      quickFixes,
      typingOverMuch,
      language(assistant, say("Program"), (view) => view.dom.getBoundingClientRect().top),
      lineNumbers(),
      stepperMarks,
      highlightActiveLineGutter(),
      linter(check),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          [this.fromLint, this.fromRun] = [[], []];
          onEdit(this.text);
        }
        if (update.docChanged || update.selectionSet) void this.showUsage();
      }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  open(fileName: string, text: string): void {
    [this.fileName, this.fromLint, this.fromRun] = [fileName, [], []];
    this.view.setState(stateWithFoldedNotes(fileName, text, this.extensions));
    this.view.scrollDOM.scrollTop = 0;
    byId("usage").replaceChildren();
    this.onOpen();
  }

  /** As an edit, which Ctrl-Z undoes. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  focus(): void {
    this.view.focus();
  }

  underline(messages: Message[]): void {
    this.fromRun = messages;
    this.view.dispatch(setDiagnostics(this.view.state, this.underlines()));
    this.offerFixes();
  }

  /** By line and column, which outlast the mending of other lines. */
  goTo(label: Label): void {
    if (label.file !== this.fileName) return;
    const { doc } = this.view.state;
    const line = doc.line(Math.min(label.line, doc.lines));
    const anchor = line.from + [...line.text].slice(0, label.column - 1).join("").length;
    const head = Math.min(anchor + label.marked.length, line.to);
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.focus();
  }

  private offerFixes(): void {
    this.view.dispatch({ effects: setMessages.of([...this.fromLint, ...this.fromRun]) });
  }

  private underlines(): Diagnostic[] {
    const marks = new Map<string, Diagnostic>();
    const { doc } = this.view.state;
    for (const found of [...this.fromLint, ...this.fromRun]) {
      const { labels, severity, message } = found;
      const range = labels[0]?.range;
      if (!range || severity === "note") continue;
      const renderMessage = (view: EditorView) =>
        make("div", "", make("p", "", ...prose(message)), ...hintsOf(view, doc, found));
      // A run repeats a mistake that was foreseen.
      marks.set(`${range.from} ${message}`, { ...range, severity, message, renderMessage });
    }
    return [...marks.values()];
  }

  private async showUsage(): Promise<void> {
    const { doc, selection } = this.view.state;
    const hint = await this.assistant.usageHint(doc.sliceString(0, selection.main.head));
    byId("usage").replaceChildren(make("span", "", ...prose(hint ?? "")));
  }
}
