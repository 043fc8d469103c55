// What the editor and the REPL line have in common: colours, indentation and completion.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";
import { indentation } from "../../generated/zelva";
import type { Completions, Entry } from "../protocol";
import { colours } from "./colours";
import { phrases } from "./phrases";

/** The engine's help with typing. Each gives nothing when the engine cannot answer. */
export interface Assistant {
  complete(before: string): Promise<Completions | undefined>;
  usageHint(before: string): Promise<string | undefined>;
  entries: Map<string, Entry>;
}

const INDENT = "    ";

const indenting = indentService.of((context, position) => {
  const levels = indentation(context.state.sliceDoc(0, position));
  const isClosing = /^\s*[}\])]/.test(context.textAfterPos(position));
  return INDENT.length * Math.max(0, levels - Number(isClosing));
});

function completion(assistant: Assistant): Extension {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_]$|[."`]$/u)) return null;
    const before = context.state.sliceDoc(0, context.pos);
    const found = await assistant.complete(before);
    if (!found) return null;
    const typed = before.slice(found.start);
    const options = found.choices
      .filter((choice) => choice !== typed)
      .map((label) => ({ label, detail: assistant.entries.get(label)?.summary.replace(/`/g, "") }));
    return { from: found.start, options, filter: false };
  }
  // Enter is left alone: at the end of a line it must never turn a word into another.
  const keys = keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Ctrl-Space", run: startCompletion },
    { key: "Escape", run: closeCompletion },
    { key: "ArrowDown", run: moveCompletionSelection(true) },
    { key: "ArrowUp", run: moveCompletionSelection(false) },
  ]);
  return [
    autocompletion({ override: [source], icons: false, defaultKeymap: false }),
    Prec.highest(keys),
  ];
}

/** Tooltips stay below `ceiling`, so as not to cover the buttons above an editor. */
export function language(
  assistant: Assistant,
  label: string,
  ceiling = (_: EditorView) => 0,
): Extension {
  const tooltipSpace = (view: EditorView) => {
    const { clientWidth: right, clientHeight: bottom } = document.documentElement;
    return { top: Math.max(0, ceiling(view)), left: 0, right, bottom };
  };
  return [
    colours,
    phrases(),
    completion(assistant),
    indenting,
    indentUnit.of(INDENT),
    indentOnInput(),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/ }]),
    bracketMatching(),
    highlightSpecialChars(),
    history(),
    tooltips({ parent: document.body, tooltipSpace }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    // Ctrl-Enter runs.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
  ];
}
