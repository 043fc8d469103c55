// The files that programs can read: those dropped on the page, and those that programs saved.

import { button, byId, download, make, notify } from "./dom";
import type { Files } from "./protocol";

/** Reading a file takes several times its size, out of the 400 MB that a program has. */
const MOST_BYTES = 100_000_000;
/** A loop can save thousands. The rest can still be loaded, and are listed as these are removed. */
const MOST_LISTED = 100;

/** Like the keys in `store.ts`, a format for ever: bytes under their file's name. */
const DATABASE = "zelva.1";
const TABLE = "files";

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function table(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const database = await settled(request);
  const transaction = database.transaction(TABLE, mode);
  database.close();
  return transaction.objectStore(TABLE);
}

export class Folder {
  readonly files: Files = new Map();

  async restore(): Promise<void> {
    try {
      const kept = await table("readonly");
      const [names, contents] = await Promise.all([
        settled(kept.getAllKeys()),
        settled<ArrayBuffer[]>(kept.getAll()),
      ]);
      for (const [at, content] of contents.entries()) {
        this.files.set(String(names[at]), new Blob([content]));
      }
      this.list();
    } catch {
      // A browser that keeps nothing says so when there is something to keep.
    }
  }

  async upload(file: File): Promise<void> {
    if (file.size > MOST_BYTES) {
      return notify(`${file.name} is too large: the page takes files of up to 100 MB.`);
    }
    const content = await file.arrayBuffer().catch(() => undefined);
    if (!content) return notify(`${file.name} cannot be read. If it is a folder, add its files.`);
    // macOS gives accents apart from their letters, and keyboards type them together.
    const name = file.name.normalize();
    try {
      await settled((await table("readwrite")).put(content, name));
    } catch {
      notify(`This browser cannot keep ${name}, so add it again after a reload.`);
    }
    this.add(name, new Blob([content]));
  }

  add(name: string, content: Blob): void {
    this.files.set(name, content);
    this.list();
  }

  private remove(name: string): void {
    this.files.delete(name);
    this.list();
    byId("add-file").focus();
    table("readwrite").then(
      (kept) => kept.delete(name),
      () => {},
    );
  }

  private list(): void {
    const chips = [...this.files].slice(-MOST_LISTED).map(([name, content]) => {
      const get = button(name, () => download(name, content), "name");
      get.title = `Download ${name}`;
      const remove = button("×", () => this.remove(name), "remove");
      remove.ariaLabel = `Remove ${name}`;
      return make("li", "chip", get, remove);
    });
    byId("file-list").replaceChildren(...chips);
  }
}

/** Calls `take` with each file that is dropped on the page or chosen with its button. */
export function acceptFiles(take: (file: File) => void): void {
  const chooser = byId<HTMLInputElement>("file-chooser");
  byId("add-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) take(file);
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") for (const file of event.dataTransfer.files) take(file);
    };
    addEventListener(type, listener, { capture: true });
  }
}
