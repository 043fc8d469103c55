// Saved work. The keys are a format that every later release must read: add to it, change nothing.

import { among, freeName } from "./names";
import { noteWork, setUnsaved } from "./risk";

const PREFIX = "zelva.1/";

export type Kind = "program" | "example" | "lesson";
export type Work = `${Kind}/${string}`;
type Setting = "open" | "theme" | "size" | "history" | "speed" | "language";
export type Key = Work | `changed/${Work}` | `done/${string}` | Setting;

/** Stands in for a storage that is full or forbidden. `null` is a removal. */
const unsaved = new Map<Key, string | null>();

export function read(key: Key): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function write(key: Key, value: string | null): void {
  // This one goes first, as it may make room for those that wait.
  const waiting = [...unsaved].filter(([other]) => other !== key);
  for (const [name, text] of [[key, value] as const, ...waiting]) {
    try {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch {
      unsaved.set(name, text);
    }
  }
  const isWork = ([name, text]: [Key, string | null]) =>
    text !== null && /^(program|example|lesson|done)\//.test(name);
  setUnsaved("texts", [...unsaved].some(isWork));
}

/** Also notes the time, by which a zip's work is told from newer work. */
export function writeWork(key: Work, text: string | null, changed = Date.now()): void {
  if (text === read(key)) return;
  write(key, text);
  write(`changed/${key}`, text === null ? null : String(changed));
  noteWork();
}

/** It is 0 for work from before times were noted. */
export function changedAt(key: Work): number {
  return Number(read(`changed/${key}`)) || 0;
}

export function namesOf(kind: Kind | "done"): string[] {
  const keys = new Set<string>(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Then the unsaved ones are all there is.
  }
  return [...keys]
    .filter((key) => key.startsWith(`${kind}/`) && read(key as Key) !== null)
    .map((key) => key.slice(kind.length + 1))
    .sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
}

export function freeProgramName(wanted: string): string {
  const files = namesOf("program").map((name) => `${name}.zel`);
  const file = freeName(`${wanted}.zel`, (name) => among(files, name) !== undefined);
  return file.slice(0, -".zel".length);
}

/** What this tab has open, which outlasts a reload. */
export function openInTab(): string | null {
  try {
    return sessionStorage.getItem(`${PREFIX}open`);
  } catch {
    return null;
  }
}

export function setOpenInTab(key: Work | ""): void {
  try {
    sessionStorage.setItem(`${PREFIX}open`, key);
  } catch {
    // Then a reload opens what any tab opened last.
  }
}

export type Change = "added" | "changed" | "removed";

export function onChangeInAnotherTab(listener: (key: string, change: Change) => void): void {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const change = newValue === null ? "removed" : oldValue === null ? "added" : "changed";
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), change);
  });
}
