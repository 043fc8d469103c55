// Variables and their values. Lists, maps and records open, and stay open from step to step.

import { button, make } from "../dom";
import type { Shown } from "../protocol";
import { sayCounted } from "../words";

/** A variable's list is open at first if it has no more items. */
const SHORT_LIST = 16;

const hasArrow = (value: Shown): boolean => value.arrow !== null || value.parts.some(hasArrow);

export class Values {
  /** What the pupil has opened or closed, by its path. */
  readonly choices = new Map<string, boolean>();

  constructor(private readonly onToggle: () => void) {}

  /** Names beside their values. `opensLists` is for variables that are in use. */
  table(rows: Shown[], path: string, opensLists = false): HTMLElement {
    const cells = rows.flatMap((row) => [
      make("dt", "", row.label),
      make("dd", "", this.value(row, `${path}/${row.label}`, opensLists)),
    ]);
    return make("dl", "", ...cells);
  }

  value(value: Shown, path: string, opensLists = false): HTMLElement {
    const { text, parts, arrow, isSequence } = value;
    // Its box names the kind of a shared record.
    const short = arrow === null ? text : `#${arrow}`;
    const words = () => make(value.isChanged ? "mark" : "span", "", short);
    const element = make("div", "value");
    if (arrow !== null) {
      const socket = make("span", "socket");
      socket.dataset.record = String(arrow);
      element.append(words(), socket);
    } else if (parts.length === 0) element.append(words());
    else {
      const isShort =
        isSequence && parts.length <= SHORT_LIST && parts.every((it) => it.parts.length === 0);
      const fill = (isOpen: boolean) => {
        const opener = button(isOpen && isSequence ? [] : words(), toggle(!isOpen), "opener");
        [opener.ariaExpanded, opener.ariaLabel] = [String(isOpen), text];
        element.classList.toggle("record", isOpen && !isSequence);
        element.replaceChildren(opener, ...(isOpen ? this.contents(value, path) : []));
        return opener;
      };
      const toggle = (isOpen: boolean) => () => {
        this.choices.set(path, isOpen);
        fill(isOpen).focus();
        this.onToggle();
      };
      fill(this.choices.get(path) ?? (hasArrow(value) || (opensLists && isShort)));
    }
    return element;
  }

  private contents({ parts, isSequence, partsLeftOut: count }: Shown, path: string): HTMLElement[] {
    const rest = sayCounted("{count} more is not shown.", "{count} more are not shown.", { count });
    const note = count > 0 ? [make("span", "faint", rest)] : [];
    // Arrows leave to the right, where a row would have its other items.
    const isRow = isSequence && parts.every((it) => it.parts.length === 0 && it.arrow === null);
    if (!isRow) return [make("div", "", this.table(parts, path, true), ...note)];
    const cells = parts.map((part, at) => {
      const isAfterGap = at > 0 && Number(part.label) > Number(parts[at - 1]?.label) + 1;
      const cell = [make("small", "", part.label), this.value(part, path)];
      return make("li", isAfterGap ? "after-gap" : "", ...cell);
    });
    return [make("div", "", make("ol", "cells", ...cells), ...note)];
  }
}
