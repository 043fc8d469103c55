// The page "My programs" of the shelf.

import { downloadEverything } from "./archive/packing";
import type { Desk } from "./desk";
import { button, byId, make } from "./dom";
import { among, programName } from "./names";
import { outlook } from "./risk";
import * as store from "./store";
import { say } from "./words";

export function myPrograms(desk: Desk, onChosen: () => void): Node[] {
  const create = () => {
    const typed = prompt(say("What shall the program be called?"), "program");
    if (typed === null) return;
    desk.create(programName(typed) || "program", "");
    onChosen();
  };
  const items = store.namesOf("program").map((name) => {
    const file = `${name}.zel`;
    const open = () => {
      desk.open("program", name);
      onChosen();
    };
    const choice = button(make("b", "", file), open, "choice");
    if (desk.kind === "program" && desk.name === name) choice.ariaCurrent = "true";
    const pencil = button(say("Rename"), () => rename(desk, name), "link rename");
    pencil.ariaLabel = say("Rename {name}", { name: file });
    const remove = () => {
      if (confirm(say("Delete {name} for good?", { name: file }))) desk.remove(name);
    };
    const cross = button("×", remove, "remove");
    cross.ariaLabel = say("Delete {name}", { name: file });
    return make("li", "", choice, pencil, cross);
  });
  const everything = button(say("Download everything"), () => downloadEverything(desk.folder));
  const restore = button(say("Restore from a zip"), () => {
    // On a phone the shelf would cover what is said about the zip.
    onChosen();
    byId("file-chooser").click();
  });
  return [
    button(say("New program"), create, ""),
    make("ul", "choices programs", ...items),
    make("div", "my-work", everything, restore),
    make("p", "faint", outlook()),
  ];
}

function rename(desk: Desk, old: string): void {
  let question = say("What shall {name} be called?", { name: `${old}.zel` });
  for (let name = old; ; ) {
    name = programName(prompt(question, name) ?? "");
    if (name === "" || name === old) return;
    const others = store.namesOf("program").filter((other) => other !== old);
    const taken = among(others, name);
    if (taken === undefined) {
      desk.rename(old, name);
      // Its row has moved.
      const choices = document.querySelectorAll<HTMLElement>(".programs .choice");
      choices[store.namesOf("program").indexOf(name)]?.focus();
      return;
    }
    question = say("You already have {name}. Choose another name.", { name: `${taken}.zel` });
  }
}
