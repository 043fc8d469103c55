// The output, which can also be shown as it was at an earlier step.

import { type Item, Log } from "../output/log";

/** Beyond these the older half is forgotten. The output shows far less at once. */
const MOST_ITEMS = 200_000;
const MOST_CHARACTERS = 8_000_000;
/** More than the output has lines. */
const MOST_SHOWN = 20_000;

const sizeOf = (item: Item) => ("text" in item ? item.text.length : 0);

export class Tape extends Log {
  /** Only while stepping. */
  private items?: Item[];
  private forgotten = 0;
  private characters = 0;
  /** Set while the past is shown. */
  private shownTo?: number;

  /** How many items have come. */
  get position(): number {
    return this.forgotten + (this.items?.length ?? 0);
  }

  /** Whether enough is left to show the output up to a position. */
  reaches(position: number): boolean {
    return this.forgotten === 0 || position > this.forgotten;
  }

  record(isOn: boolean): void {
    this.showTo(undefined);
    [this.items, this.forgotten, this.characters] = [isOn ? [] : undefined, 0, 0];
  }

  override add(item: Item): void {
    if (this.shownTo === undefined) super.add(item);
    if (!this.items) return;
    // The log joins later text to the item that it was given.
    this.items.push({ ...item });
    this.characters += sizeOf(item);
    if (this.items.length < MOST_ITEMS && this.characters < MOST_CHARACTERS) return;
    const old = this.items.splice(0, this.items.length >> 1);
    this.forgotten += old.length;
    for (const item of old) this.characters -= sizeOf(item);
  }

  /** With no position it shows all, and what comes later. */
  showTo(position: number | undefined): void {
    const [shown, wanted] = [this.shownTo ?? this.position, position ?? this.position];
    this.shownTo = position;
    if (!this.items || shown === wanted) return;
    const end = wanted - this.forgotten;
    const start = wanted > shown ? shown - this.forgotten : 0;
    if (wanted < shown) super.clear();
    const first = position === undefined ? start : Math.max(start, end - MOST_SHOWN);
    for (const item of this.items.slice(Math.max(first, 0), end)) super.add({ ...item });
    this.update();
  }
}
