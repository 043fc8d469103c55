// The world as the engine sees it: the functions that `src/web/host.rs` imports.

import { languageFile, type Spoken } from "../languages/files";
import { folded } from "../names";
import type { Event, Files } from "../protocol";
import * as outbox from "./outbox";
import * as stage from "./stage";
import * as stepping from "./stepping";
import type { Stop } from "./stop";

/** As the arguments of a call they take 64 KB of stack: enough for one more level of any work. */
const BALLAST = Array(8192).fill(0);

export class Host {
  static spoken: Spoken;
  /** What a panic said. */
  fault = "";
  private safeNesting = 0;
  /** Each file's name, by its folded form. */
  private readonly names: Map<string, string>;

  constructor(
    private readonly files: Files,
    readonly stop?: Stop,
  ) {
    this.names = new Map([...files.keys()].map((name) => [folded(name), name]));
    Object.assign(globalThis, { zelvaHost: this, zelvaStage: stage, zelvaStepper: stepping });
  }

  print(text: string): void {
    stage.send();
    outbox.send({ kind: "text", text });
  }

  emit(json: string): void {
    const event: Event = JSON.parse(json);
    if (event.kind === "picture") outbox.pause();
    stage.send();
    outbox.send(event);
  }

  panicked(details: string): void {
    this.fault = details;
  }

  read_file(name: string): Uint8Array | undefined {
    const file = this.files.get(this.nameOf(name));
    return file && new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  }

  write_file(wanted: string, bytes: Uint8Array<ArrayBuffer>): void {
    const name = this.nameOf(wanted);
    this.names.set(folded(name), name);
    const content = new Blob([bytes]);
    this.files.set(name, content);
    outbox.pause();
    stage.send();
    outbox.send({ kind: "file", name, content });
  }

  private nameOf(wanted: string): string {
    return this.files.has(wanted) ? wanted : (this.names.get(folded(wanted)) ?? wanted.normalize());
  }

  file_names(): string[] {
    return [...this.files.keys()];
  }

  language_file(code: string): string | undefined {
    return languageFile(code, Host.spoken);
  }

  /** Browsers' stacks differ, and only an overflow shows where one ends. */
  has_stack_for(nesting: number): boolean {
    if (nesting <= this.safeNesting) return true;
    try {
      Reflect.apply(() => {}, undefined, BALLAST);
      this.safeNesting = nesting;
      return true;
    } catch {
      return false;
    }
  }

  clock(): number {
    return stepping.input(() => performance.now() / 1000);
  }

  wants_stop(): boolean {
    outbox.flushIfDue();
    return this.stop?.take() ?? false;
  }
}
