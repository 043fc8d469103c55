// Stepping through a program. A step that the engine has forgotten is reached by running the
// program again, with all that it got from outside the first time.

import type { Client } from "../client";
import { button, byId } from "../dom";
import type { Job, Move, Output, Step, Stepping } from "../protocol";
import type { Moment, Stage } from "../stage/stage";
import { say } from "../words";
import { breakpoints, markStep, onEdit } from "./marks";
import { Panel } from "./panel";
import type { Tape } from "./tape";

/** The output and the drawing from a step on, until the next mark. */
interface Mark {
  number: number;
  position: number;
  drawing: Moment;
}

export interface Runs {
  /** Stops any run, and then runs the editor's program afresh. */
  start(stepping: Stepping): Promise<void>;
  stop(): Promise<void>;
}

/** Beyond this the older half is forgotten. */
const MOST_MARKS = 100_000;

const ignore = () => {};

export class Stepper {
  private readonly panel = new Panel(
    (move) => this.move(move),
    () => this.close(),
  );
  private isOpen = false;
  /** From asking for a run until it begins. What comes meanwhile is of the one before. */
  private isRestarting = false;
  private isMoving = false;
  private nextMove?: Move;
  private step?: Step;
  private marks: Mark[] = [];
  /** The steps that the slider can reach. */
  private first = 1;
  private last = 1;
  /** Whether the run that ended last is no longer that of the editor's program. */
  private isOutdated = false;
  private readonly offer = button(
    say("Step back from the error"),
    () => this.open({ to: Infinity, isAgain: true }),
    "small step-back",
  );

  constructor(
    private readonly engine: Client,
    private readonly stage: Stage,
    private readonly tape: Tape,
    private readonly runs: Runs,
  ) {}

  start(): void {
    const press = () =>
      this.isOpen && !(this.step?.hasEnded && this.step.number === this.step.count)
        ? this.move({ kind: "step" })
        : this.open({ to: 1, isAgain: false });
    Object.assign(byId("step"), { onclick: press, disabled: false });
    byId("stop").addEventListener("click", () => this.close());
    addEventListener("keydown", (event) => {
      if (event.key !== "F10" || event.shiftKey) return;
      event.preventDefault();
      if (this.isOpen) this.move({ kind: "step" });
      else press();
    });
    onEdit(() => {
      this.isOutdated = true;
      this.offer.remove();
      this.close();
    });
  }

  /** Every run goes through here, with the output already cleared unless it is an entry. */
  begin({ kind, stepping }: Job): void {
    if (kind !== "entry") {
      this.isOutdated = false;
      this.offer.remove();
    }
    if (stepping) byId("stepper").scrollIntoView({ block: "nearest" });
    if (!stepping) this.hide();
    [this.isRestarting, this.marks] = [false, []];
    this.tape.record(this.isOpen);
    // It was closed while the run before was being stopped.
    if (stepping && !this.isOpen) queueMicrotask(() => void this.runs.stop());
  }

  /** To be told how a run of the editor's program has ended. */
  async ended(ending: string): Promise<void> {
    if (this.isRestarting) return;
    if (this.isOpen) {
      if (ending === "stopped" || ending === "lost" || !this.step) this.hide();
    } else if (ending === "failed" && (await this.engine.call("canRunAgain").catch(ignore))) {
      if (this.isOutdated) return;
      byId("output").append(this.offer);
      byId("output").scrollTop = byId("output").scrollHeight;
    }
  }

  /** Tells whether the item was the stepper's. */
  take(item: Output): item is Extract<Output, { kind: "mark" | "step" }> {
    if (item.kind !== "mark" && item.kind !== "step") return false;
    if (!this.isOpen || this.isRestarting) return true;
    if (item.kind === "mark") {
      this.marks.push({
        number: item.number,
        position: this.tape.position,
        drawing: this.stage.mark(),
      });
      if (this.marks.length > MOST_MARKS) this.marks.splice(0, MOST_MARKS / 2);
    } else if (item.step) this.show(item.step, item.canRunAgain);
    else {
      this.isMoving = true;
      byId("state").textContent = say("Running…");
      this.showOutputAt(undefined);
      this.panel.showRunning();
    }
    return true;
  }

  private open(stepping: Stepping): void {
    [this.isOpen, this.last, this.nextMove, this.step] = [true, 1, undefined, undefined];
    this.panel.open();
    this.restart(stepping);
  }

  private restart(stepping: Stepping): void {
    this.isRestarting = this.isMoving = true;
    this.stage.drawsAtOnce = stepping.isAgain;
    this.showOutputAt(undefined);
    this.panel.showRunning();
    void this.runs.start(stepping);
  }

  private close(): void {
    if (!this.isOpen) return;
    this.hide();
    void this.runs.stop();
  }

  private hide(): void {
    if (!this.isOpen) return;
    this.isOpen = this.stage.drawsAtOnce = false;
    this.showOutputAt(undefined);
    this.tape.record(false);
    this.marks = [];
    this.panel.close();
    markStep();
  }

  private move(wanted: Move): void {
    const { step } = this;
    if (wanted.kind === "pause") {
      this.nextMove = undefined;
      this.engine.call("move", wanted, []).catch(ignore);
      return;
    }
    if (this.isMoving || !step) {
      this.nextMove = wanted;
      return;
    }
    const distance = { back: -1, step: 1, to: 0, over: 0, out: 0, run: 0 }[wanted.kind];
    const number = Math.max(wanted.number ?? step.number + distance, this.first);
    if (number < this.earliest(step)) this.restart({ to: number, isAgain: true });
    else {
      this.isMoving = true;
      this.stage.drawsAtOnce = wanted.kind === "to";
      this.engine.call("move", { ...wanted, number }, breakpoints()).catch(ignore);
    }
  }

  /** The first step of which both the values and the output are at hand. */
  private earliest(step: Step): number {
    const mark = this.marks.find((it) => this.tape.reaches(it.position));
    return Math.min(Math.max(step.earliest, mark?.number ?? step.count), step.number);
  }

  private show(step: Step, canRunAgain: boolean): void {
    const next = this.nextMove;
    [this.step, this.isMoving, this.nextMove] = [step, false, undefined];
    [this.first, this.last] = [
      canRunAgain ? 1 : this.earliest(step),
      Math.max(this.last, step.count),
    ];
    const isPast = step.number < step.count;
    this.showOutputAt(isPast ? this.marks.findLast((it) => it.number <= step.number) : undefined);
    this.panel.show(step, this.first, this.last, next?.kind === "to");
    markStep(step);
    if (!step.hasEnded) byId("state").textContent = say("Waiting at a step");
    byId("output").ariaBusy = "false";
    if (next) this.move(next);
  }

  private showOutputAt(mark: Mark | undefined): void {
    this.tape.showTo(mark?.position);
    if (mark) this.stage.showAt(mark.drawing);
    else this.stage.showLatest();
  }
}
