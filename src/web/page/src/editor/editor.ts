// The editor of the program, with its mistakes underlined.

import { indentWithTab } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { byId, make, prose } from "../dom";
import type { Label, Message } from "../protocol";
import { type Assistant, language } from "./language";

function rangeOf(label: Label, doc: Text): { from: number; to: number } {
  const line = doc.line(Math.min(label.line, doc.lines));
  const from = line.from + [...line.text].slice(0, label.column - 1).join("").length;
  return { from, to: Math.min(from + label.marked.length, line.to) };
}

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  private readonly extensions: Extension;
  private fileName = "";
  /** What the last run found, which holds until the text changes. */
  private fromRun: Message[] = [];

  constructor(
    private readonly assistant: Assistant,
    lint: (text: string) => Promise<Message[]>,
    onEdit: (text: string) => void,
  ) {
    const check = async ({ state }: EditorView) => {
      const found = await lint(state.doc.toString());
      return this.underlines(this.fromRun.length > 0 ? this.fromRun : found, state.doc);
    };
    this.extensions = [
      keymap.of([indentWithTab, ...searchKeymap, ...lintKeymap]),
      language(assistant, "Program"),
      lineNumbers(),
      highlightActiveLineGutter(),
      linter(check),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          this.fromRun = [];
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
    [this.fileName, this.fromRun] = [fileName, []];
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
    byId("usage").replaceChildren();
  }

  /** As an edit, which Ctrl-Z undoes. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  focus(): void {
    this.view.focus();
  }

  underline(messages: Message[]): void {
    const { state } = this.view;
    if (messages.length === 0 && this.fromRun.length === 0) return;
    this.fromRun = messages;
    this.view.dispatch(setDiagnostics(state, this.underlines(messages, state.doc)));
  }

  goTo(label: Label): void {
    if (label.file !== this.fileName) return;
    const { from, to } = rangeOf(label, this.view.state.doc);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }

  private underlines(messages: Message[], doc: Text): Diagnostic[] {
    return messages.flatMap(({ labels: [label], severity, message, hints }) => {
      if (label?.file !== this.fileName || severity === "note") return [];
      const sentences = () => [message, ...hints].map((text) => make("p", "", ...prose(text)));
      const renderMessage = () => make("div", "", ...sentences());
      return { ...rangeOf(label, doc), severity, message, renderMessage };
    });
  }

  private async showUsage(): Promise<void> {
    const { doc, selection } = this.view.state;
    const hint = await this.assistant.usageHint(doc.sliceString(0, selection.main.head));
    byId("usage").replaceChildren(make("span", "", ...prose(hint ?? "")));
  }
}
