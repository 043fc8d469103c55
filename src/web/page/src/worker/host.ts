// The world as the engine sees it: the functions that `src/web/host.rs` imports.

import type { Files, Output } from "../protocol";
import * as outbox from "./outbox";

/** All that reached a run from outside, so that it can be repeated exactly. */
export class Recording {
  readonly answers: string[] = [];
  /** Each time that the clock gave, and how often in a row. */
  readonly readings: { seconds: number; times: number }[] = [];
  /** The look for Stop at which it came. */
  stoppedAt?: number;
}

/** While `unanswered` is above zero, a run only repeats what the user has already seen. */
export interface Replay {
  unanswered: number;
}

export class Host {
  /** The prompt of a question that ended the run, as it has no answer yet. */
  question?: string;
  /** What a panic said. */
  fault = "";
  private readonly files: Files;
  private answersGiven = 0;
  private looks = 0;
  private reading = { at: 0, times: 0 };

  constructor(
    files: Files,
    private readonly recording = new Recording(),
    private readonly replay: Replay = { unanswered: 0 },
    private readonly isStopPressed = () => false,
  ) {
    this.files = new Map(files);
    Object.assign(globalThis, { zelvaHost: this });
  }

  private get isRepeating(): boolean {
    return this.replay.unanswered > 0;
  }

  print(text: string): void {
    if (!this.isRepeating) outbox.send({ kind: "text", text });
  }

  emit(json: string): void {
    const event: Output | { kind: "fault"; text: string } = JSON.parse(json);
    if (event.kind === "fault") this.fault = event.text;
    else if (this.isRepeating) return;
    else if (event.kind === "picture") {
      // The drawing so far comes with every question, and need not be drawn anew each time.
      if (this.question !== undefined) delete event.animated;
      outbox.pause();
      outbox.send(event);
    } else if (this.question === undefined) outbox.send(event);
  }

  read_line(prompt: string): string | undefined {
    const answer = this.recording.answers[this.answersGiven++];
    if (answer === undefined) this.question = prompt;
    else this.replay.unanswered -= 1;
    return answer;
  }

  read_file(name: string): Uint8Array | undefined {
    const file = this.files.get(name);
    return file && new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  }

  write_file(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const content = new Blob([bytes]);
    this.files.set(name, content);
    if (this.isRepeating) return;
    outbox.pause();
    outbox.send({ kind: "file", name, content });
  }

  file_names(): string[] {
    return [...this.files.keys()];
  }

  clock(): number {
    const { readings } = this.recording;
    const recorded = this.isRepeating ? readings[this.reading.at] : undefined;
    if (recorded) {
      if (++this.reading.times === recorded.times) {
        this.reading = { at: this.reading.at + 1, times: 0 };
      }
      return recorded.seconds;
    }
    const seconds = performance.now() / 1000;
    const last = readings.at(-1);
    if (last?.seconds === seconds) last.times += 1;
    else readings.push({ seconds, times: 1 });
    return seconds;
  }

  sleep(seconds: number): boolean {
    outbox.flush();
    const end = performance.now() + 1000 * seconds;
    return !this.look(() => {
      do if (this.isStopPressed()) return true;
      while (performance.now() < end);
      return false;
    });
  }

  wants_stop(): boolean {
    outbox.flushIfDue();
    return this.look(this.isStopPressed);
  }

  private look(findsStop: () => boolean): boolean {
    this.looks += 1;
    if (!this.isRepeating && findsStop()) this.recording.stoppedAt = this.looks;
    return this.looks === this.recording.stoppedAt;
  }
}
