// The page "My programs" of the shelf.

import type { Desk } from "./desk";
import { button, make } from "./dom";
import * as store from "./store";

export function myPrograms(desk: Desk, onChosen: () => void): Node[] {
  const create = () => {
    const typed = prompt("What shall the program be called?", "program");
    if (typed === null) return;
    const name = typed
      .trim()
      .replace(/\.zel$/, "")
      .replace(/[/\\]/g, "_");
    desk.create(name || "program", "");
    onChosen();
  };
  const items = store.programNames().map((name) => {
    const open = () => {
      desk.open("program", name);
      onChosen();
    };
    const choice = button(make("b", "", `${name}.zel`), open, "choice");
    if (desk.kind === "program" && desk.name === name) choice.ariaCurrent = "true";
    const remove = () => {
      if (confirm(`Delete ${name}.zel for good?`)) desk.remove(name);
    };
    const cross = button("×", remove, "remove");
    cross.ariaLabel = `Delete ${name}.zel`;
    return make("li", "", choice, cross);
  });
  return [
    button("New program", create, ""),
    make("ul", "choices", ...items),
    make("p", "faint", "They are kept in this browser only. Download one to take it with you."),
  ];
}
