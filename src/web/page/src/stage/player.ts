// Plays a run's output in order, at the pace of the turtle: text waits until she has walked.

import { Op } from "../engine-types";
import type { Output } from "../protocol";
import { Segment } from "./geometry";
import { RECORD } from "./records";
import { type Moment, Scene, type Turtle } from "./scene";

/** A turn of one degree takes as long as this many steps. */
const STEPS_IN_DEGREE = 0.5;
/** A longer walk takes no more time, as the stage shrinks it. */
const LONGEST_WALK = 600;
/** Records that the worker may send ahead at full speed: a few screen frames' work. */
const MOST_CREDIT = 50_000;
/** Steps a second for each record that it may send ahead. So few keep Stop where the turtle is. */
const PACE_OF_CREDIT = 1500;
/** In milliseconds. A wiped drawing stays in sight so long, while the next one is unfinished. */
const LONGEST_HOLD = 500;

/** A move that is under way. */
export interface Stride {
  turtle: Turtle;
  /** The part of the line that she has drawn so far. */
  line?: Segment;
  code: number;
}

export class Player {
  scene = new Scene();
  stride?: Stride;
  /** Whether the program is a game or an animation, whose frames must appear whole. */
  isFilm = false;
  /** Seconds of walking since the run began or asked something. */
  walked = 0;
  /** Whether such a frame is waiting to be seen. */
  isAtFrameEnd = false;
  private queue: Output[] = [];
  private next = { item: 0, record: 0, text: 0 };
  /** Steps that the turtle has had the time for, and has not yet taken. */
  private steps = 0;
  private isWalking = false;
  private hasRested = false;
  private isSavingDrawing = false;
  private held?: { moment: Moment; until: number };

  constructor(
    private readonly deliver: (output: Output[]) => void,
    private readonly goOn: (credit: number) => void,
  ) {}

  get isBusy(): boolean {
    return this.queue.length > 0 || this.held !== undefined || this.isAtFrameEnd;
  }

  /** A flood from inside a built-in, where the worker cannot wait for the turtle. */
  get isSwamped(): boolean {
    return this.queue.length > 5000 || this.queue.filter(isLarge).length > 4;
  }

  get shown(): Moment {
    if (this.held && performance.now() > this.held.until) this.held = undefined;
    return this.held?.moment ?? this.scene;
  }

  begin(): void {
    [this.isFilm, this.hasRested, this.walked, this.steps] = [false, false, 0, 0];
  }

  add(output: Output[]): void {
    this.queue = this.queue.concat(output);
  }

  /** Plays all that has come. A frame that is unfinished stays unseen. */
  catchUp(): void {
    while (this.queue.length > 0) this.play(Infinity, 0);
    this.isAtFrameEnd = false;
  }

  finish(): void {
    this.catchUp();
    this.held = undefined;
  }

  /** Goes on for `seconds` at `pace` steps a second, or to the end of an animation's frame. */
  play(pace: number, seconds: number): void {
    const { next } = this;
    const due: Output[] = [];
    if (seconds > 0) {
      if (this.isWalking) this.walked += seconds;
      // Time in which she has stood still is not hers to make up for.
      this.steps = (this.stride ? this.steps : 0) + (pace < Infinity ? pace * seconds : 0);
      this.isWalking = false;
    }
    this.stride = undefined;
    for (this.isAtFrameEnd = false; !this.isAtFrameEnd; next.item++) {
      const item = this.queue[next.item];
      if (!item) break;
      if (item.kind === "strokes") {
        // Whoever gets these may ask what the drawing is like now.
        if (due.length > 0) this.deliver(due.splice(0));
        if (!this.walk(item.records, item.texts, pace === Infinity)) break;
        [next.record, next.text] = [0, 0];
      } else if (item.kind === "cue") {
        if (item.isRest) this.rest();
        if (item.isQuestion) this.walked = 0;
        this.goOn(Math.min(Math.ceil(this.isFilm ? Infinity : pace / PACE_OF_CREDIT), MOST_CREDIT));
      } else {
        if (item.kind === "shown") this.isAtFrameEnd = this.rest();
        due.push(item.kind === "file" ? { ...item, isOnStage: this.isSavingDrawing } : item);
        this.isSavingDrawing = item.kind === "savingDrawing";
      }
    }
    this.queue.splice(0, next.item);
    next.item = 0;
    if (due.length > 0) this.deliver(due);
  }

  /** Tells whether this ends a frame. */
  private rest(): boolean {
    const wasHeld = this.held !== undefined;
    [this.held, this.hasRested] = [undefined, true];
    return wasHeld;
  }

  /** Tells whether the turtle got through all the records. */
  private walk(records: Float64Array, texts: string[], isInstant: boolean): boolean {
    const { next, scene } = this;
    for (let at = next.record; at < records.length; at += RECORD) {
      const op = records[at] as Op;
      const x = records[at + 1] as number;
      const y = records[at + 2] as number;
      const z = records[at + 3] as number;
      const code = records[at + 4] as number;
      if (op === Op.Wipe) this.isFilm ||= this.hasRested;
      if (!isInstant && !this.isFilm) {
        next.record = at;
        if (!this.step(op, x, y, z, code)) return false;
      } else if (op === Op.Wipe && (scene.length > 0 || !this.held)) {
        this.held = { moment: scene.moment(), until: performance.now() + LONGEST_HOLD };
      }
      scene.apply(op, x, y, z, code, op === Op.Text ? texts[next.text++] : "");
    }
    return true;
  }

  /** Spends the steps that a record takes. If there are too few, the turtle gets part of the way. */
  private step(op: Op, x: number, y: number, z: number, code: number): boolean {
    const { turtle } = this.scene;
    const way = op === Op.Draw || op === Op.Walk ? new Segment(turtle, { x, y }, z) : undefined;
    // Whole laps of a turn would only be a wait.
    const turn = op !== Op.Turn ? 0 : Math.abs(y) > 720 ? y % 360 : y;
    const walk = Math.min(way?.length ?? Math.abs(turn) * STEPS_IN_DEGREE, LONGEST_WALK);
    const cost = Math.max(walk, 0.5);
    this.isWalking = true;
    if (cost <= this.steps) {
      this.steps -= cost;
      return true;
    }
    const share = this.steps / cost;
    const [place, sweep] = [way?.pointAt(share) ?? turtle, (way?.sweep ?? turn) * share];
    this.stride = {
      turtle: { ...turtle, ...place, heading: turtle.heading + sweep },
      line: op === Op.Draw ? new Segment(turtle, place, sweep) : undefined,
      code,
    };
    return false;
  }
}

const isLarge = (item: Output) => item.kind === "strokes" && item.records.length > 10_000 * RECORD;
