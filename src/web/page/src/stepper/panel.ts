// The stepper's buttons, slider and words.

import { button, byId, make, prose } from "../dom";
import type { Move, Step } from "../protocol";
import { say, sayCounted } from "../words";
import { Memory } from "./memory";

const MOST_CHANGES = 6;

function sentence({ kind, line, elsewhere, view, number, count }: Step): string {
  const name = view.calls[0]?.function ?? "";
  if (kind === "end" && number < count) {
    return say("The program has ended. Next the lesson's checks call its functions.");
  }
  if (kind === "end") return say("The program has ended.");
  if (kind === "return") {
    return view.returned?.text === "nothing"
      ? say("`{name}` ends.", { name })
      : say("`{name}` returns.", { name });
  }
  if (!elsewhere) {
    return kind === "line"
      ? say("Line {line} runs next.", { line })
      : say("Line {line} fails.", { line });
  }
  const place = { line, file: elsewhere[0], code: elsewhere[1] };
  return kind === "line"
    ? say("Line {line} of {file} runs next: `{code}`", place)
    : say("Line {line} of {file} fails: `{code}`", place);
}

export class Panel {
  private readonly element = byId("stepper");
  private readonly memory = new Memory();
  private readonly slider = make("input");
  private readonly counter = make("span", "counter");
  private readonly words = make("p", "words");
  private readonly reach = make("p", "faint reach");
  private readonly buttons: Record<"back" | "step" | "over" | "out" | "run" | "pause", HTMLElement>;

  constructor(move: (move: Move) => void, close: () => void) {
    const mover = (kind: keyof Panel["buttons"], label: string, title: string) => {
      // A button that is disabled outright would lose the keyboard.
      const element = button(
        label,
        () => element.ariaDisabled !== "true" && move({ kind }),
        `small ${kind}`,
      );
      element.title = title;
      return element;
    };
    this.buttons = {
      back: mover("back", say("Back"), say("Look one step back")),
      step: mover("step", say("Next"), say("Make one step (F10)")),
      over: mover("over", say("Over"), say("Run this line without stopping inside its calls")),
      out: mover("out", say("Out"), say("Run until this call has ended")),
      run: mover(
        "run",
        say("Run on"),
        say("Run to a breakpoint. Click the number of a line to set one (F9)."),
      ),
      pause: mover("pause", say("Pause"), say("Wait at the next step")),
    };
    const closer = button("×", close, "remove");
    closer.ariaLabel = say("Close the stepper");
    Object.assign(this.slider, { type: "range", min: "1", ariaLabel: say("Steps so far") });
    this.slider.oninput = () => move({ kind: "to", number: this.slider.valueAsNumber });
    this.words.role = "status";
    this.element.append(
      make(
        "div",
        "moves",
        ...Object.values(this.buttons),
        make("div", "timeline", this.slider, this.counter, closer),
      ),
      this.words,
      this.memory.element,
      this.reach,
    );
  }

  open(): void {
    this.memory.reset();
    for (const element of [this.words, this.counter, this.reach]) element.replaceChildren();
    this.element.hidden = false;
    this.buttons.step.focus();
  }

  close(): void {
    if (this.element.contains(document.activeElement)) byId("step").focus();
    this.element.hidden = true;
  }

  showRunning(): void {
    this.element.classList.add("running");
    this.buttons.pause.ariaDisabled = "false";
  }

  /** The slider reaches from step `first` to `last`, and is left alone if it has gone `ahead`. */
  show(step: Step, first: number, last: number, isAhead: boolean): void {
    const { number, view } = step;
    const isLast = step.hasEnded && number === step.count;
    const { back, step: next, over, out, run, pause } = this.buttons;
    for (const forward of [next, over, run]) forward.ariaDisabled = String(isLast);
    back.ariaDisabled = String(number <= first);
    out.ariaDisabled = String(isLast || view.calls.length < 2);
    pause.ariaDisabled = "true";
    this.element.classList.remove("running");
    [this.slider.min, this.slider.max] = [String(first), String(last)];
    if (!isAhead) this.slider.valueAsNumber = number;
    this.counter.textContent = this.slider.ariaValueText = say("Step {number} of {last}", {
      number,
      last,
    });
    const changes = view.changes.slice(0, MOST_CHANGES).map((it) => make("mark", "", it));
    const more = view.changes.length > MOST_CHANGES && "…";
    const label = changes.length > 0 && make("span", "faint", say("Just changed:"));
    this.words.replaceChildren(
      make("span", `is-${step.kind}`, ...prose(sentence(step))),
      make("span", "changes", label, ...changes, more),
    );
    const count = last - first;
    this.reach.textContent =
      first === 1
        ? say("You can go back as far as the first step.")
        : sayCounted(
            "Only the last {count} step is remembered.",
            "Only the last {count} steps are remembered.",
            { count },
          );
    this.memory.show(view);
    // The field for an answer has gone.
    if (document.activeElement?.matches("body, #question *")) next.focus();
  }
}
