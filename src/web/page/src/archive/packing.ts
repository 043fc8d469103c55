// Download everything: a zip of all the work, which is also a course folder.

import { strToU8, zipSync } from "fflate";
import { built_in_file, course_paths } from "../../generated/zelva";
import { download, notify } from "../dom";
import { bytesIn, type Folder } from "../files";
import { folded, freeName } from "../names";
import * as store from "../store";
import { say } from "../words";
import { FOLDERS, INDEX, type Index, type Piece, VERSION } from "./format";

/** In characters. At four bytes each, it is still a name that every system takes. */
const LONGEST_NAME = 60;

/** A name that Windows can unpack too. The index has the true one. */
function portable(name: string): string {
  return [...name]
    .slice(-LONGEST_NAME)
    .join("")
    .replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
}

async function pack(folder: Folder): Promise<Uint8Array<ArrayBuffer>> {
  const entries = Object.fromEntries(course_paths().map((path) => [path, built_in_file(path)]));
  const index: Index = { version: VERSION, pieces: {}, done: store.namesOf("done") };
  const taken = new Set<string>();

  function add(piece: Piece, file: string, bytes: Uint8Array): void {
    const path = freeName(FOLDERS[piece.kind] + portable(file), (it) => taken.has(folded(it)));
    taken.add(folded(path));
    entries[path] = bytes;
    index.pieces[path] = piece;
  }

  for (const kind of ["lesson", "example", "program"] as const) {
    for (const name of store.namesOf(kind)) {
      const key: store.Work = `${kind}/${name}`;
      const piece = { kind, name, changed: store.changedAt(key) };
      add(piece, `${name}.zel`, strToU8(store.read(key) ?? ""));
    }
  }
  for (const [name, { content, ...facts }] of [...folder.files]) {
    add({ kind: "file", name, ...facts }, name, await bytesIn(content));
  }
  entries[INDEX] = strToU8(JSON.stringify(index, null, 2));
  return zipSync(entries, { level: 1 }) as Uint8Array<ArrayBuffer>;
}

export async function downloadEverything(folder: Folder): Promise<void> {
  try {
    const day = new Date().toISOString().slice(0, "yyyy-mm-dd".length);
    download(`zelva-${day}.zip`, new Blob([await pack(folder)]));
  } catch {
    notify(
      say("The zip could not be made. Download your largest files, remove them and try again."),
    );
  }
}
