// The downloads of a table: as CSV, and as a European Excel opens it.

import { button, download, make } from "../dom";
import type { Column, Csv } from "../protocol";
import { say } from "../words";

const FIELD = /"(?:[^"]|"")*"|[^;\r\n\ufeff]+/g;
/** Excel would make a date of `1/36`, `1-2` or `3.4`, and a number of `007`. */
const MISREAD = /^(-?\d+[-/.]\d+|0\d+)$/;
const NUMBER = /^[<>-]?\d+(\.\d+)?%?$/;

/** Excel shows `="1/36"` as it is written. Nothing but digits and a sign gets into that formula. */
const keptAsText = (field: string) => (MISREAD.test(field) ? `"=""${field}"""` : field);

export function downloads(name: string, { plain, excel }: Csv): HTMLElement {
  return make(
    "div",
    "downloads",
    button(say("Download CSV"), () => download(name, plain)),
    button(say("Download for Excel"), () => download(name, excel.replace(FIELD, keptAsText))),
  );
}

/** The cells as they are shown. */
export function csvOf(columns: Column[]): Csv {
  const file = (separator: string, point: string) => {
    const spelt = (cell = "") => {
      if (NUMBER.test(cell)) return cell.replace(".", point);
      const text = /^[-=+@]/.test(cell) && !MISREAD.test(cell) ? `'${cell}` : cell;
      return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    const line = (at: number) => columns.map(({ cells }) => spelt(cells[at])).join(separator);
    return (columns[0]?.cells ?? []).map((_, at) => `${line(at)}\n`).join("");
  };
  return { plain: file(",", "."), excel: `\ufeff${file(";", ",")}` };
}
