// The output. The page shows its latest part, and keeps all the text for a download.

import { byId, download, make, prose } from "../dom";
import { colouredCode } from "../editor/colours";
import type { Label, Output } from "../protocol";
import { say } from "../words";
import { picture, savedFile } from "./picture";
import { laidOut } from "./text";
import * as values from "./values";

/** What the page shows at once. With more, laying it out would make Stop slow to press. */
const MOST_BLOCKS = 150;
const MOST_SHOWN_CHARACTERS = 100_000;
const MOST_SHOWN_LINES = 3000;
/** What the download holds. An endless loop must not fill the memory. */
const MOST_KEPT_CHARACTERS = 20_000_000;

export type Item =
  | Output
  | { kind: "entry"; code: string }
  | { kind: "remark"; words: string; isGood?: boolean; action?: HTMLElement };

function textOf(item: Item): string {
  if (item.kind === "text") return item.text;
  if (item.kind === "entry") return `> ${item.code}\n`;
  if (item.kind === "answer") return `${item.prompt}${item.line}\n`;
  return "text" in item && item.text ? `${item.text}\n` : "";
}

function endOf(text: string): string {
  return text
    .slice(-MOST_SHOWN_CHARACTERS)
    .split("\n")
    .slice(-MOST_SHOWN_LINES - 1)
    .join("\n");
}

export class Log {
  private readonly pane = byId("output");
  private readonly blocks = byId("blocks");
  private waiting: Item[] = [];
  private kept = "";
  private timer?: number;
  /** How long the last update took, in milliseconds. */
  private cost = 0;
  private follows = true;

  constructor(private readonly goTo: (label: Label) => void) {
    byId("download-output").addEventListener("click", () => download("output.txt", this.kept));
    byId("clear-output").addEventListener("click", () => this.clear());
    let lastTop = 0;
    this.pane.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.pane;
      if (scrollHeight - scrollTop - clientHeight < 8) this.follows = true;
      else if (scrollTop < lastTop) this.follows = false;
      lastTop = scrollTop;
    });
    const observer = new ResizeObserver(() => this.follow());
    for (const element of [this.pane, this.blocks]) observer.observe(element);
  }

  clear(): void {
    [this.waiting, this.kept, this.follows] = [[], "", true];
    this.blocks.replaceChildren();
    byId("cut").hidden = true;
  }

  add(item: Item): void {
    this.keep(textOf(item));
    // These are seen on the stage.
    if (item.kind === "shown" || item.kind === "savingDrawing") return;
    const last = this.waiting.at(-1);
    if (item.kind === "text" && last?.kind === "text") last.text += item.text;
    else this.waiting.push(item);
    // Updates get at most a quarter of the page's time.
    this.timer ??= window.setTimeout(() => this.update(), 3 * this.cost + 10);
  }

  update(): void {
    const start = performance.now();
    clearTimeout(this.timer);
    this.timer = undefined;
    const items = this.waiting.splice(0);
    const cleared = items.findLastIndex((item) => item.kind === "clear");
    const first = Math.max(cleared, items.length - MOST_BLOCKS - 1, 0);
    for (const item of items.slice(first)) this.show(item);
    this.trim();
    this.follow();
    this.cost = performance.now() - start;
  }

  private keep(text: string): void {
    const room = MOST_KEPT_CHARACTERS - this.kept.length;
    if (text.length <= room) this.kept += text;
    else if (room >= 0) {
      this.kept += `${text.slice(0, room)}\n${say("(The rest was too long to keep.)")}\n`;
    }
  }

  private follow(): void {
    if (this.follows) this.pane.scrollTop = this.pane.scrollHeight;
  }

  private trim(): void {
    let characters = 0;
    for (const [age, block] of [...this.blocks.children].reverse().entries()) {
      if (age >= MOST_BLOCKS || characters > MOST_SHOWN_CHARACTERS) {
        block.remove();
        byId("cut").hidden = false;
      } else characters += block.textContent.length;
    }
  }

  private print(text: string): void {
    const last = this.blocks.lastElementChild;
    const block = last?.matches(".text") ? last : this.blocks.appendChild(make("pre", "text"));
    const whole = block.textContent + text;
    block.replaceChildren(...laidOut(endOf(whole)));
    if (block.textContent.length < whole.length) byId("cut").hidden = false;
  }

  private show(item: Item): void {
    const element = this.elementFor(item);
    if (element) this.blocks.append(element);
  }

  private elementFor(item: Item): HTMLElement | undefined {
    switch (item.kind) {
      case "text":
      case "answer":
        this.print(textOf(item));
        return undefined;
      case "clear":
        this.blocks.replaceChildren();
        return undefined;
      case "entry":
        this.follows = true;
        return make("div", "entry", colouredCode(item.code));
      case "remark":
        return make("p", item.isGood ? "remark good" : "remark", ...prose(item.words), item.action);
      case "file":
        return savedFile(item.name, item.content, item.isOnStage);
      case "table":
        return values.table(item);
      case "printedTable":
        return values.printedTable(item.csv);
      case "printedPicture":
        return values.printedPicture();
      case "dice":
        return values.dice(item);
      case "message":
        return values.message(item, this.goTo);
      case "picture":
        return picture(item);
    }
  }
}
