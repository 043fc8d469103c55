// In the editor: breakpoints, and the code of the step that is shown.

import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  keymap,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";
import { passingMarks, programEditor } from "../editor/marks";
import type { Step } from "../protocol";
import { say } from "../words";

const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const setLines = StateEffect.define<number[]>();
const { marks, setMarks } = passingMarks();

function linesOf(dots: RangeSet<GutterMarker>, { doc }: EditorState): number[] {
  const lines = new Set<number>();
  dots.between(0, doc.length, (from) => void lines.add(doc.lineAt(from).number));
  return [...lines];
}

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { effects, changes, newDoc, startState }) {
    const starts = effects.find((it) => it.is(setLines))?.value.map((it) => newDoc.line(it).from);
    const moved: number[] = [];
    // A breakpoint follows its line, and goes when the line does.
    old.between(0, changes.length, (from) => {
      const { to } = startState.doc.lineAt(from);
      let isGone = false;
      changes.iterChangedRanges((start, end) => {
        isGone ||= start <= from && end >= to && end - start > to - from;
      });
      if (!isGone) moved.push(newDoc.lineAt(changes.mapPos(from, 1)).from);
    });
    return RangeSet.of(
      [...new Set(starts ?? moved)].map((from) => dot.range(from)),
      true,
    );
  },
  provide: (field) => gutterLineClass.from(field),
});

function toggle(view: EditorView, position: number): boolean {
  const lines = new Set(linesOf(view.state.field(dots), view.state));
  const line = view.state.doc.lineAt(position).number;
  const wasSet = lines.delete(line);
  if (!wasSet) lines.add(line);
  const words = wasSet
    ? say("Line {line} has no breakpoint now.", { line })
    : say("Line {line} has a breakpoint now.", { line });
  view.dispatch({ effects: [setLines.of([...lines]), EditorView.announce.of(words)] });
  return true;
}

const edits = new EventTarget();

export const stepperMarks = [
  dots,
  marks,
  lineNumbers({ domEventHandlers: { click: (view, line) => toggle(view, line.from) } }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  // It is made anew for each program that is opened.
  ViewPlugin.define(() => {
    const tell = () => queueMicrotask(() => edits.dispatchEvent(new Event("edit")));
    tell();
    return { update: ({ docChanged }) => docChanged && tell() };
  }),
];

const editor = () => programEditor() as EditorView;

/** `listener` is called when the program is changed, or another one is opened. */
export function onEdit(listener: () => void): void {
  edits.addEventListener("edit", listener);
}

export function breakpoints(): number[] {
  const { state } = editor();
  return linesOf(state.field(dots), state);
}

export function markStep(step?: Step): void {
  const view = editor();
  const { from = 0, to = 0 } = step?.range ?? {};
  if (!step?.range || to > view.state.doc.length) {
    view.dispatch({ effects: setMarks.of(Decoration.none) });
    return;
  }
  const line = Decoration.line({ class: `step-line is-${step.kind}` });
  const code = from < to ? [Decoration.mark({ class: "step-code" }).range(from, to)] : [];
  const all = Decoration.set([line.range(view.state.doc.lineAt(from).from), ...code], true);
  view.dispatch({ effects: [setMarks.of(all), EditorView.scrollIntoView(from, { yMargin: 40 })] });
}
