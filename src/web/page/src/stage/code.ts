// Marks in the editor the code that a turtle is carrying out, or that drew a line.

import { StateEffect, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { passingMarks, programEditor } from "../editor/marks";
import { CODE_BASE } from "./records";

const { marks, setMarks } = passingMarks();

export class CodeMark {
  /** The program that made the drawing. In another text, its places mean nothing. */
  private program?: Text;
  private code = 0;

  takeProgram(): void {
    this.show(0);
    this.program = programEditor()?.state.doc;
  }

  /** 0 marks nothing. */
  show(code: number, scrolls = false): void {
    const view = programEditor();
    if (code === this.code || !view) return;
    this.code = code;
    const { doc } = view.state;
    const [from, to] = [Math.floor(code / CODE_BASE), code % CODE_BASE];
    const isMarked = from < to && to <= doc.length && this.program?.eq(doc);
    const decorations = isMarked && [
      Decoration.line({ class: "drawing-line" }).range(doc.lineAt(from).from),
      Decoration.mark({ class: "drawing-code" }).range(from, to),
    ];
    if (!view.state.field(marks, false))
      view.dispatch({ effects: StateEffect.appendConfig.of(marks) });
    const scroll = isMarked && scrolls ? [EditorView.scrollIntoView(from)] : [];
    view.dispatch({ effects: [setMarks.of(Decoration.set(decorations || [], true)), ...scroll] });
  }
}
