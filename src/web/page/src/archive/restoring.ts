// Taking in a zip of all work. The newer of two versions wins, and nothing that was here is lost.

import { strFromU8, unzipSync } from "fflate";
import { decode_script } from "../../generated/zelva";
import { type Desk, welcome } from "../desk";
import { endOfNotes } from "../editor/notes";
import { isSame } from "../files";
import { among, isScript, programName } from "../names";
import * as store from "../store";
import { say, sayCounted } from "../words";
import { FOLDERS, INDEX, type Index, type Piece, VERSION } from "./format";

/** A small zip can unpack to more than the browser has. */
const MOST_BYTES = 1_000_000_000;
const MOST_NAMED = 5;

type Bytes = Uint8Array<ArrayBuffer>;

/** One piece of the zip, set against what the page has under its name. */
interface Match {
  /** When the page's version was changed, if it has one. */
  changedHere?: number;
  isSame: boolean;
  take(): void;
  /** Keeps one of the two under a new name, which it gives. */
  copy(whose: "page" | "zip"): string;
}

/** Gives what there is to say, or nothing if it is some other zip. */
export async function restore(desk: Desk, name: string, zip: Bytes): Promise<string[] | undefined> {
  let work: ReturnType<typeof unpack>;
  try {
    work = unpack(desk, zip);
  } catch {
    return [say("{name} is damaged or too large, so nothing was taken from it.", { name })];
  }
  if (!work) return undefined;
  if (work === "newer") return [say("{name} was made by a newer Zelva than this one.", { name })];

  const [newerHere, copies]: [string[], string[]] = [[], []];
  let count = 0;
  for (const [piece, bytes] of work.pieces) {
    const { kind, changed } = piece;
    const match =
      kind === "file" ? await matchFile(desk, piece, bytes) : matchText(desk, kind, piece, bytes);
    const { changedHere } = match;
    if (match.isSame) continue;
    if (changedHere !== undefined && changedHere > changed && changed > 0) {
      newerHere.push(piece.name);
    } else if (changedHere !== undefined && changed === 0) copies.push(match.copy("zip"));
    else {
      // With equal times, the zip's was changed while it was unpacked.
      if (changedHere !== undefined) copies.push(match.copy("page"));
      match.take();
      count++;
    }
  }
  for (const lesson of work.done) store.write(`done/${lesson}`, "");
  desk.refresh();
  return [
    count === 0
      ? say("{name} has nothing newer than your work here.", { name })
      : sayCounted(
          "{count} file was restored from {name}.",
          "{count} files were restored from {name}.",
          { count, name },
        ),
    newerHere.length > 0 &&
      say("Newer here, and so left alone: {names}.", { names: listed(newerHere) }),
    copies.length > 0 && say("The other versions are kept as: {names}.", { names: listed(copies) }),
  ].filter((words) => words !== false);
}

function listed(names: string[]): string {
  return [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])].join(", ");
}

function unpack(desk: Desk, zip: Bytes) {
  const sizes = new Map<string, number>();
  unzipSync(zip, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  // A folder that was unpacked and zipped again is one level down.
  const indexPath = [...sizes.keys()].find((path) => path.split("/").at(-1) === INDEX);
  if (indexPath === undefined) return undefined;
  if ([...sizes.values()].reduce((sum, size) => sum + size) > MOST_BYTES) throw new RangeError();
  const root = indexPath.slice(0, -INDEX.length);
  const entries = unzipSync(zip, { filter: ({ name }) => name.startsWith(root) });
  const index: Index = JSON.parse(strFromU8(entries[indexPath] ?? new Uint8Array()));
  if (index.version > VERSION) return "newer";

  const known = new Map(Object.entries(index.pieces).map(([path, it]) => [path.normalize(), it]));
  const pieces = Object.entries(entries).flatMap(([full, bytes]) => {
    const path = full.slice(root.length).normalize();
    const piece = known.get(path) ?? newcomer(desk, path);
    if (!piece) return [];
    const { kind, name, changed } = piece;
    const isSound = Object.hasOwn(FOLDERS, kind) && typeof name === "string" && changed >= 0;
    if (!isSound) throw new TypeError();
    return [[piece, bytes as Bytes] as const];
  });
  return { pieces, done: index.done.map(String) };
}

/** What a file is that was put into the unpacked folder, as by `zelva learn`. */
function newcomer(desk: Desk, path: string): Piece | undefined {
  const file = path.split("/").at(-1) ?? "";
  if (path.startsWith("lessons/") || path === INDEX || /^(\.|$)/.test(file)) return undefined;
  if (!isScript(file)) {
    const isOfLesson = file === path && desk.isLessonData(file);
    return isOfLesson ? undefined : { kind: "file", name: file, changed: 0 };
  }
  const name = programName(file);
  const isLesson = file === path && desk.originalOf("lesson", name) !== undefined;
  return { kind: isLesson ? "lesson" : "program", name, changed: 0 };
}

function matchText(desk: Desk, wanted: store.Kind, piece: Piece, bytes: Bytes): Match {
  const text = decode_script(bytes).replace(/\r\n?/g, "\n");
  const original = desk.originalOf(wanted, piece.name);
  // Work on a lesson or an example that this release lacks must still be within reach.
  const kind = original === undefined ? "program" : wanted;
  const name = among(store.namesOf(kind), piece.name) ?? piece.name;
  const key: store.Work = `${kind}/${name}`;
  const here = store.read(key);
  // `zelva learn` may have written a lesson's start in another language.
  const code = (script: string) => script.slice(endOfNotes(script, original ?? ""));
  const isStart = original !== undefined && code(text) === code(original);
  return {
    changedHere: here === null || here === welcome() ? undefined : store.changedAt(key),
    isSame: isStart || [here?.replace(/\r\n?/g, "\n"), welcome()].includes(text),
    take: () => store.writeWork(key, text, piece.changed),
    copy(whose) {
      const kept = whose === "zip" ? text : here;
      const isKept = (other: string) =>
        other.startsWith(`${name}_old`) && store.read(`program/${other}`) === kept;
      const copy = store.namesOf("program").find(isKept) ?? store.freeProgramName(`${name}_old`);
      store.writeWork(`program/${copy}`, kept);
      return `${copy}.zel`;
    },
  };
}

async function matchFile({ folder }: Desk, piece: Piece, bytes: Bytes): Promise<Match> {
  const name = folder.find(piece.name) ?? piece.name;
  const here = folder.files.get(name);
  const file = { content: new Blob([bytes]), changed: piece.changed, isOutput: !!piece.isOutput };
  return {
    changedHere: here?.changed,
    isSame: here !== undefined && (await isSame(here.content, file.content)),
    take: () => folder.set(name, file),
    copy: (whose) => folder.keepCopy(name, whose === "zip" ? file : here),
  };
}
