// The reference, with the same search as `help` has.

import { search } from "../../generated/zelva";
import { button, make, prose } from "../dom";
import { colouredCode } from "../editor/colours";
import type { Catalogue, Entry, Part } from "../protocol";
import { say, sayCounted } from "../words";
import { headingOf } from "./topics";

type TryOut = (name: string, code: string) => void;

function explanation(name: string, parts: Part[], tryOut: TryOut): Node[] {
  return parts.map((part) => {
    // It may scroll sideways, which a keyboard must be able to do too.
    if (part.kind === "output")
      return Object.assign(make("pre", "result", part.text), { tabIndex: 0 });
    if (part.kind === "code") {
      const open = () => tryOut(name, `${part.text}\n`);
      const offer = part.runs && button(say("Open in the editor"), open);
      return make("div", "sample", colouredCode(part.text), offer);
    }
    const parameter = part.kind === "parameter" && make("code", "parameter", part.name);
    return make("p", "", parameter, ...prose(part.text));
  });
}

/** Its content is made when it is first opened. */
function folded(title: Node[], content: () => Node[]): HTMLDetailsElement {
  const details = make("details", "", make("summary", "", ...title));
  details.addEventListener("toggle", () => details.append(make("div", "inside", ...content())), {
    once: true,
  });
  return details;
}

export function reference({ topics }: Catalogue, tryOut: TryOut) {
  const item = ({ name, aliases, usage, summary, parts }: Entry) =>
    folded([make("code", "", usage), make("small", "", ...prose(summary))], () => [
      ...explanation(name, parts, tryOut),
      make("p", "faint", aliases.length > 0 && say("Also: {names}", { names: aliases.join(", ") })),
    ]);
  const overview = topics.map(({ name, summary, parts, entries }) =>
    folded([make("b", "", headingOf(name)), make("small", "", ...prose(summary))], () => [
      ...explanation(name, parts, tryOut),
      ...entries.map(item),
    ]),
  );
  const entries = new Map(topics.flatMap((it) => it.entries).map((it) => [it.name, it]));

  const results = make("div", "reference", ...overview);
  const status = make("p", "faint");
  status.setAttribute("role", "status");
  const field = Object.assign(make("input"), {
    type: "search",
    placeholder: say("Search, as for “random number”"),
    ariaLabel: say("Search the reference"),
    autocapitalize: "off",
  });

  function lookUp(query: string): void {
    if (field.value !== query) field.value = query;
    const isBlank = query.trim() === "";
    const found = search(query).flatMap((name) => entries.get(name) ?? []);
    const items = found.map((entry, at) => Object.assign(item(entry), { open: at === 0 }));
    results.replaceChildren(...(isBlank ? overview : items));
    const count = found.length;
    if (count === 0) status.textContent = isBlank ? "" : say("Nothing matches. Try another word.");
    else status.textContent = sayCounted("{count} entry fits.", "{count} entries fit.", { count });
  }

  field.addEventListener("input", () => lookUp(field.value));
  return { nodes: [field, status, results], lookUp };
}
