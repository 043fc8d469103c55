// The side panel, which shows one of its four pages or is closed.

import type { Desk } from "../desk";
import { byId } from "../dom";
import { focusedEditor } from "../editor/signs";
import { myPrograms } from "../programs";
import type { Catalogue } from "../protocol";
import { Lists } from "./lists";
import { reference } from "./reference";

/** What is selected in an editor, or else the word at its cursor. */
function wordAtCursor(): string | undefined {
  const state = focusedEditor()?.state;
  if (!state) return undefined;
  const { main } = state.selection;
  const range = main.empty ? state.wordAt(main.head) : main;
  return range ? state.sliceDoc(range.from, range.to) : undefined;
}

export function startShelf(desk: Desk, catalogue: Catalogue, focusEditor: () => void): void {
  const [shelf, content] = [byId("shelf"), byId("shelf-content")];
  const tabs = [...byId("tabs").querySelectorAll("button")];
  let openTab: HTMLButtonElement | undefined;
  /** Where the focus goes back to. */
  let opener: HTMLElement | undefined;

  function onChosen(): void {
    const coversEditor = getComputedStyle(shelf).position === "absolute";
    if (coversEditor) show(undefined);
    // A lesson is read first, and a touch keyboard would cover it.
    if (desk.lesson) byId("lesson-title").focus();
    else focusEditor();
  }

  const lists = new Lists(desk, catalogue, onChosen);
  const book = reference(catalogue, (name, code) => {
    desk.visit(name, code);
    onChosen();
  });
  const pages: Record<string, () => Node[]> = {
    programs: () => myPrograms(desk, onChosen),
    examples: () => lists.examples(),
    lessons: () => lists.lessons(),
    reference: () => book.nodes,
  };

  /** The focus stays on its row, or after a deletion goes to the nearest one. */
  function fill(): void {
    const rows = () => [...content.querySelectorAll("li")];
    const hadFocus = content.contains(document.activeElement);
    const at = rows().findIndex((row) => row.contains(document.activeElement));
    if (openTab) content.replaceChildren(...(pages[openTab.value]?.() ?? []));
    const row = at < 0 ? undefined : (rows()[at] ?? rows().at(-1));
    if (hadFocus) (row ?? content).querySelector("button")?.focus();
  }

  function show(tab: HTMLButtonElement | undefined): void {
    [openTab, opener] = [tab, tab];
    for (const other of tabs) other.ariaExpanded = String(other === tab);
    shelf.hidden = tab === undefined;
    byId("shelf-title").textContent = tab?.textContent ?? "";
    fill();
    content.scrollTop = 0;
    const first = (selector: string) => content.querySelector<HTMLElement>(selector);
    (first("[aria-current]") ?? first("input, button"))?.focus();
  }

  function close(): void {
    opener?.focus();
    show(undefined);
  }

  function lookUp(): void {
    const [word, from] = [wordAtCursor(), document.activeElement];
    if (word) book.lookUp(word);
    show(tabs.find((tab) => tab.value === "reference"));
    if (from instanceof HTMLElement && !shelf.contains(from)) opener = from;
    content.querySelector("input")?.select();
  }

  for (const tab of tabs) tab.onclick = () => (tab === openTab ? close() : show(tab));
  byId("close-shelf").onclick = close;
  byId("look-up").onclick = () => {
    focusEditor();
    lookUp();
  };
  addEventListener("keydown", (event) => {
    if (event.key === "F1") lookUp();
    else if (event.key === "Escape" && shelf.contains(document.activeElement)) close();
    else return;
    event.preventDefault();
  });
  desk.onChange(() => openTab?.value !== "reference" && fill());
}
