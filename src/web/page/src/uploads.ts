// Files that are dropped on the page or chosen with its button.

import { decode_script, has_mixed_encodings } from "../generated/zelva";
import { downloadEverything } from "./archive/packing";
import { restore } from "./archive/restoring";
import type { Desk } from "./desk";
import { byId, notify } from "./dom";
import { bytesIn, isSame } from "./files";
import { among, isScript, programName } from "./names";
import { MOST_BYTES as MOST_PROGRAM_BYTES } from "./share";
import * as store from "./store";
import { say } from "./words";

/** Reading a file takes several times its size, out of the 400 MB that a program has. */
const MOST_BYTES = 100_000_000;

export function startUploads(desk: Desk): void {
  byId("rescue").onclick = () => downloadEverything(desk.folder);
  // One at a time, since each may depend on the names that those before it took.
  let queue = Promise.resolve();
  acceptFiles((files) => {
    queue = queue.then(async () => {
      const news = [];
      for (const file of files) news.push(...(await take(desk, file)));
      if (news.length > 0) notify(news.join(" "));
    });
  });
}

/** Gives the sentences that there are to say about it. */
async function take(desk: Desk, file: File): Promise<string[]> {
  const name = file.name.normalize();
  const isZip = /\.zip$/i.test(name);
  const tooLarge = [say("{name} is too large: the page takes files of up to 100 MB.", { name })];
  if (file.size > MOST_BYTES && !isZip) return tooLarge;
  const bytes = await bytesIn(file).catch(() => undefined);
  if (!bytes) {
    return [
      say("{name} cannot be read. If it is a folder, add its files or a zip of it.", { name }),
    ];
  }
  const restored = isZip && (await restore(desk, name, bytes));
  if (restored) return restored;
  if (file.size > MOST_BYTES) return tooLarge;
  if (isScript(name) && file.size <= MOST_PROGRAM_BYTES) return takeScript(desk, name, bytes);

  const content = new Blob([bytes]);
  const known = desk.folder.find(name) ?? name;
  const old = desk.folder.files.get(known);
  if (old && !(await isSame(old.content, content))) {
    const question = say("You already have a file called {name}. Replace it?", { name: known });
    if (!confirm(question)) return [say("{name} was not added.", { name })];
  }
  desk.folder.set(known, { content, changed: Date.now(), isOutput: false });
  if (among(desk.ownFiles().keys(), name) === undefined) return [];
  return [say("This program reads its own {name}. Yours is for your own programs.", { name })];
}

function takeScript(desk: Desk, file: string, bytes: Uint8Array): string[] {
  const text = decode_script(bytes).replace(/\r\n?/g, "\n");
  const wanted = programName(file) || "program";
  const known = among(store.namesOf("program"), wanted);
  if (known !== undefined && store.read(`program/${known}`) === text) {
    desk.open("program", known);
    return [];
  }
  desk.create(wanted, text);
  const names = { name: file, other: desk.fileName };
  return [
    known !== undefined && say("You already have {name}, so this one is called {other}.", names),
    has_mixed_encodings(bytes) && say("Some letters in {name} could not be read.", names),
  ].filter((words) => words !== false);
}

function acceptFiles(take: (files: File[]) => void): void {
  const chooser = byId<HTMLInputElement>("file-chooser");
  byId("add-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}
