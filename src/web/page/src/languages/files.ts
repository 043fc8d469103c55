// The translations' files, for the page, its workers and the service worker.

export const FOLDER = new URL("languages/", location.href).href;
/** Unlike a release's cache, it holds only the files that were used. */
export const CACHE = `zelva ${FOLDER}`;

/** A language, and the engine's part of its translation. */
export interface Spoken {
  code: string;
  po?: string;
}

export const filesOf = (code: string) => LANGUAGES.find((it) => it.code === code);

/** The engine cannot wait for a promise, and a script may ask for any language. */
export function languageFile(code: string, spoken: Spoken): string | undefined {
  if (code === spoken.code) return spoken.po;
  const files = filesOf(code);
  if (!files) return undefined;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", FOLDER + files.engine, false);
    request.overrideMimeType("text/plain; charset=utf-8");
    request.send();
    return request.status === 200 ? request.responseText : undefined;
  } catch {
    return undefined;
  }
}
