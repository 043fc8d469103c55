// The field for answers. Once shown it stays to the end of the run, so that typing is never lost.

import { byId } from "./dom";
import { say } from "./words";

export class Answers {
  private readonly form = byId<HTMLFormElement>("question");
  private readonly field = byId<HTMLInputElement>("answer");
  /** Lines that were entered before their questions came, as a terminal keeps them. */
  private early: string[] = [];
  private give?: (line?: string) => void;

  constructor() {
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const line = this.field.value;
      this.field.value = "";
      if (this.give) this.give(line);
      // An Enter too many answers nothing.
      else if (line !== "") this.early.push(line);
    };
  }

  /** Gives the line that the user types, or nothing if `cancelled` comes first. */
  async ask(prompt: string, cancelled: AbortSignal): Promise<string | undefined> {
    if (this.early.length > 0) return this.early.shift();
    this.show(prompt.trim() || say("Your answer:"), true);
    const cancel = () => this.give?.();
    cancelled.addEventListener("abort", cancel);
    const line = await new Promise<string | undefined>((resolve) => {
      this.give = resolve;
    });
    cancelled.removeEventListener("abort", cancel);
    this.give = undefined;
    this.form.hidden = true;
    this.expect();
    return line;
  }

  /** Takes typing for a question that is still to come, unless the program reads single keys. */
  expect(): void {
    const pad = document.querySelector<HTMLElement>(".pad:not([hidden])");
    if (pad) pad.focus({ preventScroll: true });
    else if (this.form.hidden) this.show(say("Your next answer:"), false);
  }

  get isShown(): boolean {
    return !this.form.hidden;
  }

  /** Gives a remark on what was typed and never asked for, if anything was. */
  close(): string[] {
    const unread = [...this.early, this.field.value].join(" ").trim();
    [this.early, this.field.value, this.form.hidden] = [[], "", true];
    return unread ? [say("The program ended before it read this: {unread}", { unread })] : [];
  }

  private show(label: string, isAsking: boolean): void {
    byId("prompt").textContent = label;
    this.form.classList.toggle("asking", isAsking);
    this.form.hidden = false;
    this.field.focus();
  }
}
