// The reference, with its search.

import { button, make, prose } from "../dom";
import { colouredCode } from "../editor/colours";
import type { Catalogue, Entry, Part } from "../protocol";

type TryOut = (name: string, code: string) => void;

function explanation(name: string, parts: Part[], tryOut: TryOut): Node[] {
  return parts.map((part) => {
    if (part.kind === "output") return make("pre", "result", part.text);
    if (part.kind === "code") {
      const open = button("Open in the editor", () => tryOut(name, `${part.text}\n`));
      return make("div", "sample", colouredCode(part.text), open);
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

/** Lower is better, and nothing is no match. */
function rank(entry: Entry, topic: string, query: string): number | undefined {
  const names = [entry.name, ...entry.aliases];
  const hasAllWords = (text: string) =>
    query.split(/\s+/).every((word) => text.toLowerCase().includes(word));
  const place = [
    names.includes(query),
    names.some((name) => name.startsWith(query)),
    hasAllWords(names.join(" ")),
    hasAllWords(`${topic} ${entry.usage} ${entry.summary}`),
    hasAllWords(entry.parts.map((part) => part.text).join(" ")),
  ].indexOf(true);
  return place < 0 ? undefined : place;
}

export function reference({ topics }: Catalogue, tryOut: TryOut): Node[] {
  const item = ({ name, aliases, usage, summary, parts }: Entry) =>
    folded([make("code", "", usage), make("small", "", ...prose(summary))], () => [
      ...explanation(name, parts, tryOut),
      make("p", "faint", aliases.length > 0 && `Also: ${aliases.join(", ")}`),
    ]);
  const overview = topics.map(({ name, summary, parts, entries }) =>
    folded([make("b", "topic", name), make("small", "", ...prose(summary))], () => [
      ...explanation(name, parts, tryOut),
      ...entries.map(item),
    ]),
  );

  function search(query: string): Node[] {
    const found = topics
      .flatMap(({ name, entries }) => entries.map((it) => ({ it, rank: rank(it, name, query) })))
      .flatMap(({ it, rank }) => (rank === undefined ? [] : { it, rank }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ it, rank }) => Object.assign(item(it), { open: rank === 0 }));
    return found.length > 0 ? found : [make("p", "faint", "Nothing matches. Try another word.")];
  }

  const results = make("div", "reference", ...overview);
  const field = Object.assign(make("input"), {
    type: "search",
    placeholder: "Search, as for circle or sort",
    ariaLabel: "Search the reference",
  });
  field.addEventListener("input", () => {
    const query = field.value.trim().toLowerCase();
    results.replaceChildren(...(query ? search(query) : overview));
  });
  return [field, results];
}
