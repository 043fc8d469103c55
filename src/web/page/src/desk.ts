// The program that is open: where it came from, and where its changes are saved.

import { byId, notify } from "./dom";
import type { Editor } from "./editor/editor";
import { Folder } from "./files";
import type { Catalogue, Files, Lesson } from "./protocol";
import * as store from "./store";

const FIRST_PROGRAM = `# Welcome to Zelva! Press Run.
# Then change a number, and run it again.

width 2
for i in 1..12 {
    color hsl(30 * i, 70, 45)
    repeat 6 {
        forward 70
        left 60
    }
    left 30
}

print "Two dice make 7 with a chance of", chance(2d6 == 7)
`;

export class Desk {
  /** A "visitor" came from a link or the reference, and is saved only once it is edited. */
  kind: store.Kind | "visitor" = "visitor";
  name = "";
  readonly folder = new Folder();
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly editor: Editor,
    private readonly catalogue: Catalogue,
  ) {
    store.onChangeInAnotherTab((key) => {
      if (this.kind === "visitor" || key !== `${this.kind}/${this.name}`) return;
      const text = store.read(`${this.kind}/${this.name}`) ?? this.original;
      if (text !== undefined) editor.open(this.fileName, text);
    });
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

  /** What the open program can load or `use`. */
  files(): Files {
    const programs = store
      .programNames()
      .map((name) => [`${name}.zel`, new Blob([store.read(`program/${name}`) ?? ""])] as const);
    return new Map([...programs, ...this.folder.files]);
  }

  /** `listener` is called whenever another program is opened, or the list of them changes. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  openLast(): void {
    const [, kind, name = ""] =
      /^(program|example|lesson)\/(.*)$/s.exec(store.read("open") ?? "") ?? [];
    if (kind && this.open(kind as store.Kind, name)) return;
    const [first] = store.programNames();
    if (first === undefined) this.create("program", FIRST_PROGRAM);
    else this.open("program", first);
  }

  open(kind: store.Kind, name: string): boolean {
    const text = store.read(`${kind}/${name}`) ?? this.originalOf(kind, name);
    if (text === undefined) return false;
    this.settle(kind, name);
    this.editor.open(this.fileName, text);
    return true;
  }

  visit(name: string, text: string): void {
    this.settle("visitor", freeName(name));
    this.editor.open(this.fileName, text);
  }

  create(wanted: string, text: string): void {
    const name = freeName(wanted);
    store.write(`program/${name}`, text);
    this.open("program", name);
  }

  remove(name: string): void {
    store.write(`program/${name}`, null);
    if (this.kind === "program" && this.name === name) this.openLast();
    else this.announce();
  }

  save(text: string): void {
    if (this.kind !== "visitor") {
      store.write(`${this.kind}/${this.name}`, text === this.original ? null : text);
      return;
    }
    const name = freeName(this.name);
    store.write(`program/${name}`, text);
    this.settle("program", name);
  }

  announce(): void {
    byId("title").textContent = this.fileName;
    byId("start-over").hidden = this.original === undefined;
    for (const listener of this.listeners) listener();
  }

  private settle(kind: Desk["kind"], name: string): void {
    [this.kind, this.name] = [kind, name];
    notify();
    if (kind !== "visitor") {
      store.write("open", `${kind}/${name}`);
      // Or a reload would bring the link's program back.
      history.replaceState(null, "", location.pathname + location.search);
    }
    this.announce();
  }

  private originalOf(kind: store.Kind, name: string): string | undefined {
    const { examples, lessons } = this.catalogue;
    if (kind === "example") return examples.find((example) => example.name === name)?.text;
    return kind === "lesson" ? lessons.find((lesson) => lesson.name === name)?.start : undefined;
  }
}

function freeName(wanted: string): string {
  let name = wanted;
  for (let count = 2; store.read(`program/${name}`) !== null; count++) name = `${wanted}_${count}`;
  return name;
}
