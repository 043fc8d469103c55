// Tables, dice and messages as elements.

import { button, make, prose } from "../dom";
import type { Column, Csv, Dice, Label, Message, Table } from "../protocol";
import { say, sayCounted } from "../words";
import { csvOf, downloads } from "./csv";

/** More would be slow to lay out, and nobody scrolls so far sideways. */
const MOST_COLUMNS = 200;

function grid(columns: Column[], bars?: number[]): HTMLElement {
  const rows = (columns[0]?.cells ?? []).map((_, at) => {
    const cells = columns.map(({ cells, toTheRight }) =>
      make(at === 0 ? "th" : "td", toTheRight ? "right" : "", cells[at]),
    );
    const bar = make("div", "bar");
    bar.style.width = `${100 * (bars?.[at - 1] ?? 0)}%`;
    return make("tr", "", ...cells, bars && make("td", "bars", at > 0 && bar));
  });
  const head = make("thead", "", rows[0]);
  const frame = make("div", "grid", make("table", "", head, make("tbody", "", ...rows.slice(1))));
  frame.tabIndex = 0;
  return frame;
}

export function caption(words: string, ...buttons: (HTMLElement | false)[]): HTMLElement {
  return make("figcaption", "", make("span", "", ...prose(words)), ...buttons);
}

const offer = (csv: Csv | null) =>
  csv
    ? downloads("table.csv", csv)
    : make("span", "", ...prose(say("To download it, use `save`.")));

export function table({ columns, size, csv }: Table): HTMLElement {
  const cut = sayCounted(
    "{size}, of which {count} is shown",
    "{size}, of which {count} are shown",
    { size, count: MOST_COLUMNS },
  );
  const footer = caption(columns.length > MOST_COLUMNS ? cut : size, offer(csv));
  return make("figure", "table", grid(columns.slice(0, MOST_COLUMNS)), footer);
}

export function printedTable(csv: Csv | null): HTMLElement {
  const advice = say("With `show` in place of `print`, a table comes as a grid.");
  return make("figure", "printed", caption(advice, offer(csv)));
}

export function printedPicture(): HTMLElement {
  const advice = say("To see a picture and download it, use `show` in place of `print`.");
  return make("figure", "printed", caption(advice));
}

export function dice({ columns, bars, remarks }: Dice): HTMLElement {
  const hasRows = bars.length > 0;
  const get = hasRows && downloads("dice.csv", csvOf(columns));
  return make("figure", "dice", hasRows && grid(columns, bars), caption(remarks.join("\n"), get));
}

export function message(shown: Message, goTo: (label: Label) => void): HTMLElement {
  const places = shown.labels.map((label) => {
    const line = make("code", "", label.before, make("mark", "", label.marked || " "), label.after);
    const place = button(`${label.file}:${label.line}`, () => goTo(label), "link");
    return make("div", "place", place, line, make("span", "", ...prose(label.text)));
  });
  const heading = { error: say("Error:"), warning: say("Warning:"), note: say("Note:") };
  return make(
    "div",
    `message ${shown.severity}`,
    make("p", "", make("strong", "", heading[shown.severity]), " ", ...prose(shown.message)),
    ...places,
    ...shown.hints.map((hint) => make("p", "", make("b", "", say("Hint:")), " ", ...prose(hint))),
    ...shown.calls.map((call) => make("p", "faint", call)),
  );
}
