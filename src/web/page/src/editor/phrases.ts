// CodeMirror's own words, in its search panel, its list of mistakes and for screen readers.

import { EditorState, type Extension } from "@codemirror/state";
import { say } from "../words";

export function phrases(): Extension {
  return EditorState.phrases.of({
    Find: say("Find"),
    Replace: say("Replace with"),
    next: say("Next match"),
    previous: say("Previous match"),
    all: say("Select all"),
    "match case": say("Match capitals"),
    regexp: say("Regular expression"),
    "by word": say("Whole words"),
    replace: say("Replace"),
    "replace all": say("Replace all"),
    close: say("Close"),
    "Go to line": say("Go to line"),
    go: say("Go there"),
    "current match": say("Current match"),
    "on line": say("on line"),
    "replaced match on line $": say("Replaced on line {line}", { line: "$" }),
    "replaced $ matches": say("Matches replaced: {count}", { count: "$" }),
    Completions: say("Completions"),
    Diagnostics: say("Mistakes"),
    "No diagnostics": say("No mistakes"),
    "Control character": say("Control character"),
    "Selection deleted": say("Selection deleted"),
  });
}
