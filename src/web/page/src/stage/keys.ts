// The keys of a program that reads them: from the keyboard, or from buttons on a touch screen.

import { byId, make } from "../dom";
import { say } from "../words";

const NAMES: Record<string, string> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  " ": "space",
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  Delete: "delete",
};

export class Keys {
  private readonly pad = make("div", "pad");

  constructor(private readonly press: (key: string) => void) {
    const buttons = [
      ["space", "␣", say("Space")],
      ["left", "←", say("Left")],
      ["up", "↑", say("Up")],
      ["down", "↓", say("Down")],
      ["right", "→", say("Right")],
    ] as const;
    for (const [key, sign, ariaLabel] of buttons) {
      const button = Object.assign(make("button", key, sign), { type: "button", ariaLabel });
      // A game cannot wait for the finger to lift. Only a screen reader clicks without a press.
      button.onpointerdown = () => press(key);
      button.onclick = (event) => event.detail === 0 && press(key);
      this.pad.append(button);
    }
    this.pad.prepend(make("span", "faint", say("The program is reading your keys.")));
    Object.assign(this.pad, { hidden: true, tabIndex: -1 });
    byId("stage").after(this.pad);
    addEventListener("keydown", (event) => this.take(event), { capture: true });
  }

  listen(): void {
    this.pad.hidden = false;
    // Out of the editor, which also puts a tablet's keyboard away.
    this.pad.focus({ preventScroll: true });
  }

  /** A player goes on pressing after the game is over, and that must not land in the editor. */
  stop(): void {
    if (!this.pad.hidden) byId("output").focus({ preventScroll: true });
    this.pad.hidden = true;
  }

  private take(event: KeyboardEvent): void {
    // AltGr, which Windows reports as Ctrl and Alt, types letters.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    const isElsewhere = (event.target as Element).closest(
      "#question, dialog, #shelf, .toolbar button",
    );
    const name = NAMES[event.key] ?? ([...event.key].length === 1 ? event.key : undefined);
    if (this.pad.hidden || isShortcut || name === undefined) return;
    // Whoever has tabbed to Stop must be able to press it.
    if (isElsewhere && !(isElsewhere.matches("button") && !["space", "enter"].includes(name)))
      return;
    event.preventDefault();
    event.stopPropagation();
    this.press(name);
  }
}
