// Tables, dice and messages as elements.

import { button, download, make, prose } from "../dom";
import type { Column, Dice, Label, Message, Table } from "../protocol";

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

export function table({ columns, size, csv }: Table): HTMLElement {
  const cut = columns.length > MOST_COLUMNS ? `, of which ${MOST_COLUMNS} are shown` : "";
  const footer =
    csv === null
      ? caption(`${size}${cut}. To download it, use \`save\`.`)
      : caption(
          size + cut,
          button("Download CSV", () => download("table.csv", csv)),
        );
  return make("figure", "table", grid(columns.slice(0, MOST_COLUMNS)), footer);
}

export function dice({ columns, bars, remarks }: Dice): HTMLElement {
  const quoted = (cell = "") => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const line = (at: number) => `${columns.map(({ cells }) => quoted(cells[at])).join(",")}\n`;
  const csv = () => Array.from({ length: bars.length + 1 }, (_, at) => line(at)).join("");
  const hasRows = bars.length > 0;
  const get = hasRows && button("Download CSV", () => download("dice.csv", csv()));
  return make("figure", "dice", hasRows && grid(columns, bars), caption(remarks.join("\n"), get));
}

export function message(shown: Message, goTo: (label: Label) => void): HTMLElement {
  const places = shown.labels.map((label) => {
    const line = make("code", "", label.before, make("mark", "", label.marked || " "), label.after);
    const place = button(`${label.file}:${label.line}`, () => goTo(label), "link");
    return make("div", "place", place, line, make("span", "", ...prose(label.text)));
  });
  return make(
    "div",
    `message ${shown.severity}`,
    make("p", "", make("strong", "", `${shown.severity}: `), ...prose(shown.message)),
    ...places,
    ...shown.hints.map((hint) => make("p", "", make("b", "", "Hint: "), ...prose(hint))),
    ...shown.calls.map((call) => make("p", "faint", call)),
  );
}
