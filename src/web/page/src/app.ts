// The parts of the page, joined together.

import { Answers } from "./answers";
import { Client, EngineLost } from "./client";
import { Desk } from "./desk";
import { byId, download, notify } from "./dom";
import { builtIn } from "./editor/colours";
import { Editor } from "./editor/editor";
import type { Assistant } from "./editor/language";
import { startRepl } from "./editor/repl";
import { startLanguageSwitch } from "./languages/switch";
import { finishLesson, startLessonCard } from "./lesson";
import { bringForward } from "./panes";
import type { Catalogue, Job, Message, Output, Stepping } from "./protocol";
import { type Ending, Runner } from "./runner";
import { openAddress, startSharing } from "./sharing";
import { startShelf } from "./shelf/shelf";
import { Stage } from "./stage/stage";
import { Stepper } from "./stepper/stepper";
import { Tape } from "./stepper/tape";
import { startUploads } from "./uploads";
import { say } from "./words";

/** In milliseconds. A check of the text that takes longer is given up, to free its worker. */
const LONGEST_LINT = 10_000;
/** Just reading a longer line may use up a worker's stack, which must not cost the variables. */
const LONGEST_SAFE_LINE = 1000;
/** Of one run's messages. A failing check in a loop gives one for every round. */
const MOST_UNDERLINED = 20;

const stateAfter = ({ ending }: Ending) =>
  ({
    finished: say("Finished"),
    failed: say("Ended with an error"),
    stopped: say("Stopped"),
    lost: say("Started afresh"),
  })[ending];

export class App {
  private readonly log = new Tape((label) => this.editor.goTo(label));
  private readonly answers = new Answers();
  private readonly engine: Client;
  /** A second worker, so that the editor has help while a program runs. */
  private readonly helper: Client;
  private readonly stage: Stage;
  private readonly runner: Runner;
  private readonly stepper: Stepper;
  private readonly assistant: Assistant;
  private readonly editor: Editor;
  private readonly desk: Desk;
  private messages: Message[] = [];
  private entries = 0;
  private lastRun?: Promise<Ending>;

  constructor(
    module: WebAssembly.Module,
    private readonly catalogue: Catalogue,
  ) {
    this.engine = new Client(module, (output) => this.stage.take(output));
    this.stage = new Stage(this.engine, (output) => this.take(output));
    this.helper = new Client(module);
    this.runner = new Runner(this.engine, this.log, (prompt, cancelled) => {
      this.setState(say("Waiting for your answer"), true);
      bringForward("result");
      // Or a screen reader would hold back what leads up to the question.
      byId("output").ariaBusy = "false";
      return this.answers
        .ask(prompt, cancelled)
        .finally(() => this.setState(say("Running…"), true));
    });
    this.stepper = new Stepper(this.engine, this.stage, this.log, {
      start: (stepping) => this.runProgram(stepping),
      stop: () => this.runner.stop(),
    });
    const entries = catalogue.topics.flatMap((topic) => topic.entries);
    for (const name of entries.flatMap((it) => [it.name, ...it.aliases])) builtIn.add(name);
    // Only the engine knows the variables, and so the columns of a table.
    const adviser = (code: string) =>
      this.runner.isRunning || code.split("\n").some((line) => line.length > LONGEST_SAFE_LINE)
        ? this.helper
        : this.engine;
    const nothing = () => undefined;
    this.assistant = {
      complete: (before) =>
        adviser(before).call("complete", before, this.desk.files()).catch(nothing),
      usageHint: (before) => adviser(before).call("usageHint", before).catch(nothing),
      entries: new Map(entries.map((entry) => [entry.name, entry])),
    };
    this.editor = new Editor(
      this.assistant,
      (text) => this.lint(text),
      (text) => this.desk.save(text),
    );
    this.desk = new Desk(this.editor, catalogue);
  }

  async start(): Promise<void> {
    const { desk, editor, catalogue } = this;
    startShelf(desk, catalogue, () => editor.focus());
    startLessonCard(desk, catalogue.lessons);
    startSharing(() => editor.text);
    startRepl(this.assistant, (entry) => this.runEntry(entry));
    startUploads(desk);
    this.stepper.start();
    byId("run").onclick = () => void this.runProgram();
    byId("stop").onclick = () => void this.runner.stop();
    byId("dismiss").onclick = () => notify();
    byId("download").onclick = () => download(desk.fileName, editor.text);
    byId("start-over").onclick = () => {
      if (!confirm(say("Throw your changes away?"))) return;
      editor.replace(desk.original ?? editor.text);
      editor.onOpen();
    };
    addEventListener("keydown", (event) => this.obey(event));
    addEventListener("hashchange", () => void openAddress(desk));
    await Promise.all([openAddress(desk), desk.folder.restore()]);
    startLanguageSwitch(desk, () => editor.text);
    editor.onOpen = () => void this.wipe().then(() => this.setState(say("Ready"), false));
    byId<HTMLButtonElement>("run").disabled = false;
    this.setState(say("Ready"), false);
  }

  private obey(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    if (event.key === "Enter") void this.runProgram();
    else if (event.key === ".") void this.runner.stop();
    // Saving is a habit, and has been done already.
    else if (event.key !== "s") return;
    event.preventDefault();
  }

  private async lint(text: string): Promise<Message[]> {
    const giveUp = () => this.helper.abandon(new EngineLost("unresponsive"));
    const timer = setTimeout(giveUp, LONGEST_LINT);
    const source = { name: this.desk.fileName, text, files: this.desk.files() };
    return this.helper
      .call("lint", source)
      .catch(() => [])
      .finally(() => clearTimeout(timer));
  }

  private take(output: Output[]): void {
    for (const item of output) {
      if (this.stepper.take(item)) continue;
      if (item.kind === "mayAsk") this.answers.expect();
      if (item.kind === "file") this.desk.folder.add(item.name, item.content);
      if (item.kind === "message" && this.messages.length < MOST_UNDERLINED) {
        this.messages.push(item);
      }
      this.log.add(item);
    }
  }

  /** What a run has shown must not stay beside another run, or another program. */
  private async wipe(): Promise<void> {
    do await Promise.all([this.runner.stop(), this.lastRun]);
    while (this.runner.isRunning);
    this.stage.reset();
    this.log.clear();
  }

  private async runProgram(stepping?: Stepping): Promise<void> {
    do await this.wipe();
    while (this.runner.isRunning);
    const { fileName: name, lesson } = this.desk;
    const source = { name, text: this.editor.text, files: this.desk.files(), stepping };
    this.entries = 0;
    this.editor.underline([]);
    const ending = await this.run(
      lesson ? { kind: "lesson", lesson: lesson.name, ...source } : { kind: "script", ...source },
    );
    if (this.editor.text === source.text) this.editor.underline(this.messages);
    if (ending.ending !== "finished" || lesson !== this.desk.lesson) return;
    if (lesson) this.log.add(finishLesson(this.desk, this.catalogue.lessons, lesson));
    else if (ending.passed + ending.failed > 0) {
      const counts = { passed: ending.passed, all: ending.passed + ending.failed };
      const words = say("Checks passed: {passed} of {all}.", counts);
      this.log.add({ kind: "remark", words, isGood: ending.failed === 0 });
    }
    this.log.update();
  }

  private runEntry(text: string): boolean {
    if (this.runner.isRunning) {
      byId("state").textContent = say("Still running: wait, or press Stop");
      return false;
    }
    this.log.add({ kind: "entry", code: text });
    void this.run({
      kind: "entry",
      name: say("<entry {number}>", { number: ++this.entries }),
      text,
      files: this.desk.files(),
    });
    return true;
  }

  private async run(job: Job): Promise<Ending> {
    let focused = document.activeElement;
    this.messages = [];
    this.setState(say("Running…"), true);
    bringForward("result");
    this.stepper.begin(job);
    this.lastRun = this.stage.during(() => this.runner.run(job));
    const ending = await this.lastRun;
    if (job.kind !== "entry") void this.stepper.ended(ending.ending);
    // One more answer or Enter must neither land in the program's text nor press Run.
    if (this.answers.isShown && job.kind !== "entry") focused = byId("output");
    for (const words of this.answers.close()) this.log.add({ kind: "remark", words });
    if (ending.ending === "stopped") {
      this.log.add({ kind: "remark", words: say("Stopped. The variables keep their values.") });
    }
    this.log.update();
    // Stop and the field for answers go away, and the keyboard must not be left nowhere.
    const isAdrift = document.activeElement?.matches("body, #stop, #question *");
    if (isAdrift && focused instanceof HTMLElement) focused.focus();
    this.setState(stateAfter(ending), false);
    return ending;
  }

  private setState(words: string, isRunning: boolean): void {
    byId("state").textContent = words;
    byId<HTMLButtonElement>("stop").disabled = !isRunning;
    byId("output").ariaBusy = String(isRunning);
  }
}
