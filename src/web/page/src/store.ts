// Saved work. The keys are a format that every later release must read: add to it, change nothing.

import { notify } from "./dom";

const PREFIX = "zelva.1/";

export type Kind = "program" | "example" | "lesson";
export type Key = `${Kind | "done"}/${string}` | "open" | "theme" | "size" | "history";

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
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    notify("This browser cannot keep your work. Download your program before you leave.");
  }
}

export function programNames(): string[] {
  const keys = new Set<string>(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Then the unsaved ones are all there is.
  }
  const names = [...keys].flatMap((key) => /^program\/(.*)$/s.exec(key)?.[1] ?? []);
  return names
    .filter((name) => read(`program/${name}`) !== null)
    .sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
}

export function onChangeInAnotherTab(listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}
