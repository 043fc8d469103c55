// The files that programs can read: those dropped on the page, and those that programs saved.

import { type KeptFile, readFiles, writeFile } from "./database";
import { button, byId, download, make, notify } from "./dom";
import { among, freeName, withSuffix } from "./names";
import { noteWork, setUnsaved } from "./risk";
import { say, sayCounted } from "./words";

/** A loop can save thousands. The rest can still be loaded, and are listed as these are removed. */
const MOST_LISTED = 100;
/** With more saved files than this, one button removes them all. */
const FEW = 3;
/** In milliseconds. Files that come in a flood are listed together. */
const LIST_DELAY = 100;

export class Folder {
  readonly files = new Map<string, KeptFile>();
  /** The names whose changes the database does not have yet, and those that it refused. */
  private readonly waiting = new Set<string>();
  private readonly refused = new Set<string>();
  private isWriting = false;
  private listTimer?: number;
  private readonly otherTabs = new BroadcastChannel("zelva.1/files");

  async restore(): Promise<void> {
    this.otherTabs.onmessage = ({ data }: MessageEvent<string>) => void this.read(data);
    await this.read();
    this.list();
  }

  find(name: string): string | undefined {
    return this.files.has(name) ? name : among(this.files.keys(), name);
  }

  /** Takes what a program saved. A file that the user added cannot be made again, so it is kept. */
  add(name: string, content: Blob): void {
    if (this.files.get(name)?.isOutput === false) {
      const copy = this.keepCopy(name, this.files.get(name));
      notify(say("The program replaced {name}. Your file is kept as {copy}.", { name, copy }));
    }
    this.set(name, { content, changed: Date.now(), isOutput: true });
  }

  /** Gives the name of the copy. */
  keepCopy(name: string, file: KeptFile | undefined): string {
    const copy = freeName(withSuffix(name, "_old"), (other) => this.find(other) !== undefined);
    this.set(copy, file);
    return copy;
  }

  /** With no file, it removes the one of that name. */
  set(name: string, file: KeptFile | undefined): void {
    this.waiting.add(name);
    if (file) this.files.set(name, file);
    else {
      this.files.delete(name);
      // There may be room for them now.
      for (const other of this.refused) this.waiting.add(other);
    }
    this.listSoon();
    void noteWork();
    if (!this.isWriting) void this.write();
  }

  private async write(): Promise<void> {
    this.isWriting = true;
    for (const name of this.waiting) {
      this.waiting.delete(name);
      this.refused.delete(name);
      await writeFile(name, this.files.get(name)).then(
        () => this.otherTabs.postMessage(name),
        () => this.files.has(name) && this.refused.add(name),
      );
      setUnsaved("files", this.refused.size > 0);
    }
    this.isWriting = false;
    this.listSoon();
  }

  private async read(name?: string): Promise<void> {
    // A browser that keeps nothing says so when there is something to keep.
    const found = await readFiles(name).catch(() => undefined);
    if (!found) return;
    if (name !== undefined) {
      if (this.waiting.has(name) || this.refused.has(name)) return;
      if (!found.has(name)) this.files.delete(name);
    }
    for (const [other, file] of found) this.files.set(other, file);
    this.listSoon();
  }

  private remove(names: string[], question: string): void {
    if (!confirm(question)) return;
    for (const name of names) this.set(name, undefined);
    byId("add-file").focus();
  }

  private listSoon(): void {
    byId("file-list").ariaBusy = "true";
    this.listTimer ??= window.setTimeout(() => {
      this.listTimer = undefined;
      this.list();
    }, LIST_DELAY);
  }

  private list(): void {
    const list = byId("file-list");
    list.ariaBusy = String(this.isWriting);
    const chips = [...this.files].slice(-MOST_LISTED).map(([name, { content }]) => {
      const get = button(name, () => download(name, content), "name");
      get.title = say("Download {name}", { name });
      const question = say("Delete {name} for good?", { name });
      const remove = button("×", () => this.remove([name], question), "remove");
      remove.ariaLabel = say("Remove {name}", { name });
      return make("li", "chip", get, remove);
    });
    const saved = [...this.files].filter(([, file]) => file.isOutput).map(([name]) => name);
    if (saved.length > FEW) {
      const question = sayCounted(
        "Delete the {count} file that programs saved?",
        "Delete the {count} files that programs saved?",
        { count: saved.length },
      );
      const removeAll = button(say("Remove saved files"), () => this.remove(saved, question));
      chips.unshift(make("li", "", removeAll));
    }
    list.replaceChildren(...chips);
  }
}

export async function isSame(one: Blob, other: Blob): Promise<boolean> {
  if (one.size !== other.size) return false;
  const [these, those] = [await bytesIn(one), await bytesIn(other)];
  return these.every((byte, at) => byte === those[at]);
}

export async function bytesIn(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await blob.arrayBuffer());
}
