// Which language the page is in.

import * as store from "../store";
import { type Translations, useWords } from "../words";
import { CACHE, FOLDER, filesOf, type Spoken } from "./files";

export const CODES = ["en", ...LANGUAGES.map(({ code }) => code)];

export let spoken: Spoken = { code: "en" };

/** The history's entry carries a choice over its reload even where nothing can be stored. */
export function wantedLanguage(): string {
  const ofBrowser = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  const wishes = [history.state?.language, store.read("language"), ...ofBrowser];
  return wishes.find((code) => CODES.includes(code)) ?? "en";
}

async function fetchAndKeep(name: string): Promise<string> {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(response.statusText);
  const text = await response.text();
  // On a first visit there is no service worker yet to do this.
  const keep = (cache: Cache) => cache.put(FOLDER + name, new Response(text));
  await globalThis.caches
    ?.open(CACHE)
    .then(keep)
    .catch(() => {});
  return text;
}

/** Gives false, and changes nothing, if the language's files do not come. */
export async function loadLanguage(code: string): Promise<boolean> {
  const files = filesOf(code);
  try {
    const names = files ? [files.page, files.engine] : [];
    const [words = "{}", po] = await Promise.all(names.map(fetchAndKeep));
    useWords(code, JSON.parse(words) as Translations);
    spoken = { code, po };
    return true;
  } catch {
    return false;
  }
}
