// The calls in progress, and beside them the shared records as boxes with arrows.

import { make } from "../dom";
import type { Shown, ShownCall, View } from "../protocol";
import { say, sayCounted } from "../words";
import { drawArrows } from "./arrows";
import { Values } from "./values";

const targetsOf = (value: Shown): number[] =>
  value.arrow === null ? value.parts.flatMap(targetsOf) : [value.arrow];

/** A chain of records gets a row, and each further branch a new one. Rows and columns are from 1. */
function placesOf({ calls, returned, records }: View): Map<number, [number, number]> {
  const places = new Map<number, [number, number]>();
  let row = 1;
  const place = (number: number, column: number) => {
    const record = records.find((it) => it.number === number);
    if (!record || places.has(number)) return;
    places.set(number, [row, column]);
    const known = places.size;
    for (const target of targetsOf(record.fields)) place(target, column + 1);
    if (places.size === known) row++;
  };
  // Starting from what nothing leads to keeps a chain in one piece, whichever variables point into it.
  const inner = new Set(records.flatMap((it) => targetsOf(it.fields)));
  const variables = [...calls].reverse().flatMap((call) => call.variables);
  const roots = [...variables, ...(returned ? [returned] : [])].flatMap(targetsOf);
  for (const number of [...roots.filter((it) => !inner.has(it)), ...roots]) place(number, 1);
  return places;
}

export class Memory {
  readonly element = make("div", "memory");
  private readonly sheet = this.element.appendChild(make("div", "sheet"));
  private readonly values = new Values(() => drawArrows(this.sheet));

  constructor() {
    [this.element.tabIndex, this.element.role] = [0, "group"];
    this.element.ariaLabel = say("Calls and variables");
    new ResizeObserver(() => drawArrows(this.sheet)).observe(this.sheet);
  }

  reset(): void {
    this.values.choices.clear();
    this.sheet.replaceChildren();
  }

  show(view: View): void {
    const calls = view.calls.map((call, at) => this.call(call, at === 0 ? view : undefined));
    const count = view.callsLeftOut;
    if (count > 0) {
      const words = sayCounted("{count} more call is waiting.", "{count} more calls are waiting.", {
        count,
      });
      calls.splice(-1, 0, make("p", "faint", words));
    }
    const places = placesOf(view);
    const boxes = view.records.map(({ number, fields }) => {
      const rows = this.values.table(fields.parts, `#${number}`, true);
      const isNew = fields.isChanged && !fields.parts.some((it) => it.isChanged);
      const box = make(
        "section",
        "box",
        make("h3", "", make(isNew ? "mark" : "span", "", fields.label)),
        rows,
      );
      box.dataset.record = String(number);
      box.style.gridArea = places.get(number)?.join(" / ") ?? "";
      return box;
    });
    const records = boxes.length > 0 ? [make("div", "records", ...boxes)] : [];
    this.sheet.replaceChildren(make("div", "calls", ...calls), ...records);
    drawArrows(this.sheet);
  }

  /** The running call comes with the `view`. */
  private call({ function: name, line, variables }: ShownCall, view?: View): HTMLElement {
    const title = name === null ? say("The program") : make("code", "", name);
    const place =
      !view && line !== null && make("small", "", say("waits in line {line}", { line }));
    const returned = view?.returned
      ? [{ ...view.returned, label: say("returns"), isChanged: true }]
      : [];
    const rows = [...variables, ...returned];
    const table = this.values.table(rows, name ?? "", view !== undefined || name === null);
    const none =
      view && rows.length === 0 && make("p", "faint", say("No variable has a value yet."));
    return make(
      "section",
      view ? "box running" : "box",
      make("h3", "", title, place),
      none || table,
    );
  }
}
