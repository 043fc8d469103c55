// The side panel, which shows one of its four pages or is closed.

import type { Desk } from "../desk";
import { byId } from "../dom";
import { myPrograms } from "../programs";
import type { Catalogue } from "../protocol";
import { Lists } from "./lists";
import { reference } from "./reference";

export function startShelf(desk: Desk, catalogue: Catalogue, focusEditor: () => void): void {
  const [shelf, content] = [byId("shelf"), byId("shelf-content")];
  const tabs = [...byId("tabs").querySelectorAll("button")];
  let openTab: HTMLButtonElement | undefined;
  let referencePage: Node[] | undefined;

  function onChosen(): void {
    const coversEditor = getComputedStyle(shelf).position === "absolute";
    if (coversEditor) show(undefined);
    focusEditor();
  }

  function tryOut(name: string, code: string): void {
    desk.visit(name, code);
    onChosen();
  }

  const lists = new Lists(desk, catalogue, onChosen);
  const pages: Record<string, () => Node[]> = {
    programs: () => myPrograms(desk, onChosen),
    examples: () => lists.examples(),
    lessons: () => lists.lessons(),
    reference: () => (referencePage ??= reference(catalogue, tryOut)),
  };

  function fill(): void {
    if (openTab) content.replaceChildren(...(pages[openTab.value]?.() ?? []));
  }

  function show(tab: HTMLButtonElement | undefined): void {
    openTab = tab;
    for (const other of tabs) other.ariaExpanded = String(other === tab);
    shelf.hidden = tab === undefined;
    byId("shelf-title").textContent = tab?.textContent ?? "";
    fill();
    content.scrollTop = 0;
    const first = (selector: string) => content.querySelector<HTMLElement>(selector);
    (first("[aria-current]") ?? first("input, button"))?.focus();
  }

  function close(): void {
    openTab?.focus();
    show(undefined);
  }

  for (const tab of tabs) tab.onclick = () => (tab === openTab ? close() : show(tab));
  byId("close-shelf").onclick = close;
  shelf.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  desk.onChange(() => openTab?.value !== "reference" && fill());
}
