// What the style sheet cannot do alone to fit the page: folding cards and menus, and the keyboard.

import { byId } from "./dom";

type Card = "task" | "result";

/** Where a lesson's task and its result share a column, the one in front gets the room. */
export function bringForward(card: Card): void {
  const panes = byId("panes");
  panes.dataset.front = card;
  for (const fold of panes.querySelectorAll<HTMLButtonElement>(".fold")) {
    fold.ariaExpanded = String(fold.value === card);
  }
  byId(card === "task" ? "lesson" : "result").scrollIntoView({ block: "nearest" });
}

export function startPanes(): void {
  for (const fold of document.querySelectorAll<HTMLButtonElement>(".fold")) {
    const swap = () => bringForward(byId("panes").dataset.front === "task" ? "result" : "task");
    fold.onclick = swap;
    fold.parentElement?.querySelector("h2")?.addEventListener("click", () => {
      if (fold.ariaExpanded === "false") swap();
    });
  }
  for (const more of document.querySelectorAll<HTMLElement>(".more")) {
    more.onclick = () => {
      more.ariaExpanded = String(more.ariaExpanded !== "true");
    };
  }
  // Safari lays its keyboard over the page, and tells only the visual viewport.
  visualViewport?.addEventListener("resize", () => {
    if (!visualViewport || Math.abs(visualViewport.scale - 1) > 0.01) return;
    document.body.style.height = `${visualViewport.height}px`;
    scrollTo(0, 0);
    document.activeElement?.closest(".card")?.scrollIntoView({ block: "nearest" });
  });
}
