// The program that is open: where it came from, and where its changes are saved.

import { built_in_file, paths_of_example, paths_of_lesson } from "../generated/zelva";
import { byId, notify } from "./dom";
import type { Editor } from "./editor/editor";
import { Folder } from "./files";
import { among } from "./names";
import type { Catalogue, Files, Lesson } from "./protocol";
import * as store from "./store";
import { say } from "./words";

export const welcome = () => `# ${say("Welcome to Zelva! Press Run.")}
# ${say("Then change a number, and run it again.")}

width 2
for i in 1..12 {
    color hsl(30 * i, 70, 45)
    repeat 6 {
        forward 70
        left 60
    }
    left 30
}

print "${say("Two dice make 7 with a chance of")}", chance(2d6 == 7)
`;

export class Desk {
  /** A "visitor" came from a link or the reference, and is saved only once it is edited. */
  kind: store.Kind | "visitor" = "visitor";
  name = "";
  readonly folder = new Folder();
  private readonly listeners: (() => void)[] = [];
  /** The program that another tab has just added, which may be a new name for the open one. */
  private lastAdded?: string;
  private isRefreshing = false;

  constructor(
    private readonly editor: Editor,
    private readonly catalogue: Catalogue,
  ) {
    store.onChangeInAnotherTab((key, change) => this.follow(key, change));
  }

  private get key(): store.Work | undefined {
    return this.kind === "visitor" ? undefined : `${this.kind}/${this.name}`;
  }

  get fileName(): string {
    return `${this.name}.zel`;
  }

  get lesson(): Lesson | undefined {
    const { lessons } = this.catalogue;
    return this.kind === "lesson" ? lessons.find(({ name }) => name === this.name) : undefined;
  }

  /** An example or a lesson as it was before any change. */
  get original(): string | undefined {
    return this.kind === "visitor" ? undefined : this.originalOf(this.kind, this.name);
  }

  /** What the open program can load or `use`. No file of the user's hides one of its own. */
  files(): Files {
    const files: Files = new Map([...this.folder.files].map(([name, it]) => [name, it.content]));
    for (const name of store.namesOf("program")) {
      files.set(`${name}.zel`, new Blob([store.read(`program/${name}`) ?? ""]));
    }
    for (const [name, content] of this.ownFiles()) {
      files.delete(among(files.keys(), name) ?? name);
      files.set(name, content);
    }
    return files;
  }

  /** The data that comes with the open lesson or example. */
  ownFiles(): Files {
    if (this.kind === "lesson") return builtIn(paths_of_lesson(this.name));
    return builtIn(this.kind === "example" ? paths_of_example(this.name) : []);
  }

  isLessonData(file: string): boolean {
    return this.catalogue.lessons.some(({ name }) => builtIn(paths_of_lesson(name)).has(file));
  }

  /** `listener` is called whenever another program is opened, or the list of them changes. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  openLast(): void {
    const programs = store.namesOf("program").map((name) => `program/${name}`);
    for (const key of [store.openInTab(), store.read("open"), ...programs]) {
      const [, kind, name = ""] = /^(program|example|lesson)\/(.*)$/s.exec(key ?? "") ?? [];
      if (kind && this.open(kind as store.Kind, name)) return;
    }
    // Nobody wrote or chose it, so it is newer than nothing, and this tab has no claim on it.
    store.write("program/program", welcome());
    this.open("program", "program");
    store.setOpenInTab("");
  }

  open(kind: store.Kind, name: string): boolean {
    const text = store.read(`${kind}/${name}`) ?? this.originalOf(kind, name);
    if (text === undefined) return false;
    // Opening it anew would clear undo.
    const isOpen = this.key === `${kind}/${name}`;
    this.settle(kind, name);
    if (isOpen) this.refresh();
    else this.editor.open(this.fileName, text);
    return true;
  }

  /** Shows what is stored now, as a change that can be undone. */
  refresh(): void {
    const text = this.key && (store.read(this.key) ?? this.original);
    if (text !== undefined && text !== this.editor.text) {
      this.isRefreshing = true;
      this.editor.replace(text);
      this.isRefreshing = false;
    }
    this.announce();
  }

  visit(name: string, text: string): void {
    this.settle("visitor", store.freeProgramName(name));
    this.editor.open(this.fileName, text);
  }

  create(wanted: string, text: string): void {
    const name = store.freeProgramName(wanted);
    store.writeWork(`program/${name}`, text);
    this.open("program", name);
  }

  rename(old: string, name: string): void {
    const text = store.read(`program/${old}`);
    if (text === null) return;
    // In this order other tabs can follow, and a crash in between loses nothing.
    store.writeWork(`program/${name}`, text);
    store.writeWork(`program/${old}`, null);
    if (this.key === `program/${old}`) this.settle("program", name);
    else this.announce();
  }

  remove(name: string): void {
    store.writeWork(`program/${name}`, null);
    if (this.key === `program/${name}`) this.openLast();
    else this.announce();
  }

  save(text: string): void {
    if (this.isRefreshing) return;
    if (this.key) store.writeWork(this.key, text === this.original ? null : text);
    else {
      const name = store.freeProgramName(this.name);
      store.writeWork(`program/${name}`, text);
      this.settle("program", name);
    }
  }

  announce(): void {
    byId("title").textContent = this.fileName;
    byId("start-over").hidden = this.original === undefined;
    for (const listener of this.listeners) listener();
  }

  /** Keeps up with another tab. */
  private follow(key: string, change: store.Change): void {
    if (key === "open" && this.key) store.setOpenInTab(this.key);
    if (!/^(program|example|lesson|done)\//.test(key)) return;
    const added = this.lastAdded;
    this.lastAdded = change === "added" ? /^program\/(.*)$/s.exec(key)?.[1] : undefined;
    if (key !== this.key) {
      if (change !== "changed") this.announce();
    } else if (change !== "removed" || this.kind !== "program") this.refresh();
    else if (added !== undefined && store.read(`program/${added}`) === this.editor.text) {
      this.settle("program", added);
    } else {
      const name = this.fileName;
      this.kind = "visitor";
      this.openLast();
      notify(say("{name} was deleted in another tab.", { name }));
    }
  }

  private settle(kind: Desk["kind"], name: string): void {
    [this.kind, this.name] = [kind, name];
    this.editor.fileName = this.fileName;
    notify();
    if (this.key) {
      store.write("open", this.key);
      store.setOpenInTab(this.key);
      // Or a reload would bring the link's program back.
      history.replaceState(null, "", location.pathname + location.search);
    }
    this.announce();
  }

  originalOf(kind: store.Kind, name: string): string | undefined {
    const { examples, lessons } = this.catalogue;
    if (kind === "example") return examples.find((example) => example.name === name)?.text;
    return kind === "lesson" ? lessons.find((lesson) => lesson.name === name)?.start : undefined;
  }
}

function builtIn(paths: string[]): Files {
  const content = (path: string) => new Blob([built_in_file(path) as Uint8Array<ArrayBuffer>]);
  return new Map(paths.map((path) => [path.replace(/.*\//, ""), content(path)]));
}
