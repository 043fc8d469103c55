// Splits each translation into the page's own words and the engine's, in the site's `languages`.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { po } from "gettext-parser";
import { fingerprint } from "../src/fingerprint.js";
import { root, site } from "./places.mjs";

const SOURCES = join(root, "src/locales/po");

/** Gives the file's name. @param {string} code @param {string} ending @param {string} text */
function write(code, ending, text) {
  const name = `${code}-${createHash("sha256").update(text).digest("hex").slice(0, 8)}.${ending}`;
  mkdirSync(join(site, "languages"), { recursive: true });
  writeFileSync(join(site, "languages", name), text);
  return name;
}

/** @param {string} file */
function split(file) {
  const code = basename(file, ".po");
  const table = po.parse(readFileSync(join(SOURCES, file)));
  for (const context of Object.values(table.translations)) {
    for (const [english, entry] of Object.entries(context)) {
      const isUnsure = english !== "" && entry.comments?.flag?.includes("fuzzy");
      if (isUnsure || !entry.msgstr.every(Boolean)) delete context[english];
      delete entry.comments;
    }
  }
  const { page = {}, ...translations } = table.translations;
  const words = Object.fromEntries(Object.values(page).map((it) => [it.msgid, it.msgstr]));
  const rest = po.compile({ ...table, translations }, { foldLength: 0 });
  return {
    files: {
      code,
      page: write(code, "json", JSON.stringify(words)),
      // Servers compress a file with this ending, and few know `.po`.
      engine: write(code, "txt", String(rest)),
    },
    words,
    // Only the comment at the top of a script has several paragraphs in one entry.
    notes: Object.values(translations.text ?? {})
      .filter(({ msgid }) => msgid.includes("\n\n"))
      .flatMap(({ msgid, msgstr }) => [msgid, ...msgstr].map(fingerprint)),
  };
}

/** Gives some HTML, and the constants of `src/ambient.d.ts` that tell of them. @param {string} html */
export function writeLanguages(html) {
  const files = existsSync(SOURCES) ? readdirSync(SOURCES) : [];
  const all = files.filter((name) => name.endsWith(".po")).map(split);
  const [, tooOld = ""] = /id="too-old".*?>(.*?)</.exec(html) ?? [];
  const notices = all.map(({ files, words }) => [files.code, words[tooOld]?.[0]]);
  // With no script to choose one, this is said in every language.
  const [, noScript = ""] = /<noscript>(.*?)</.exec(html) ?? [];
  const inEach = all.map(({ files, words }) => {
    const text = (words[noScript]?.[0] ?? "").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<p lang="${files.code}">${text}</p>`;
  });
  return {
    withoutScript: inEach.join(""),
    LANGUAGES: JSON.stringify(all.map(({ files }) => files)),
    KNOWN_NOTES: JSON.stringify([...new Set(all.flatMap(({ notes }) => notes))]),
    TOO_OLD: JSON.stringify({ en: tooOld, ...Object.fromEntries(notices) }),
  };
}
