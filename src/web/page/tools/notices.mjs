// Writes the licence notices of a download, from the licence files of all that is built into it:
// notices.mjs [--rust TARGET] [--npm FOLDER] [FILE [NOTICE OF THE C RUNTIME…]]
// Without a file, they go into a folder of the site, which a visit does not fetch.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { parseArgs } from "node:util";
import { root, site } from "./places.mjs";

/** @typedef {{ name: string, texts: string[] }} Part */

const read = (/** @type {string[]} */ ...path) =>
  readFileSync(join(...path), "utf8")
    .replaceAll("\r", "")
    .trimEnd();
const MIT = read(root, "LICENSE-MIT");
const APACHE = read(root, "LICENSE-APACHE");
/** @type {Record<string, string>} */
const STANDARD = {
  MIT: MIT.slice(MIT.indexOf("Permission")),
  "Apache-2.0": APACHE,
  "BSL-1.0": "The Boost Software License asks for no notice in a compiled program.",
};

/** @param {string[]} words */
const cargo = (...words) =>
  execFileSync("cargo", words, { cwd: root, encoding: "utf8", maxBuffer: 1 << 26 });

/** @param {string} name @param {string} licence @param {string} folder @returns {Part} */
function packaged(name, licence, folder, authors = "") {
  const isNotice = /(^|\/)((un)?licen[cs]e|copying|copyright|notice|thirdpartynotices)/i;
  const isCode = /(^|\/)(node_modules|tests)\/|\.(rs|[cm]?[jt]s)$/;
  const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => isNotice.test(path) && !isCode.test(path))
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => read(folder, path));
  if (texts.length) return { name: `${name} (${licence})`, texts };
  // A package with no licence file gets the standard text of the licence that it names.
  const standard = licence.split(/ OR |\//).flatMap((it) => STANDARD[it] ?? []);
  if (!standard.length) throw new Error(`${name} (${licence}) has no licence file in ${folder}.`);
  return { name: `${name}, Copyright ${authors || "its authors"} (${licence})`, texts: standard };
}

/** @param {string} target @returns {Part[]} */
function crates(target) {
  const features = target.startsWith("wasm") ? ["--features", "browser"] : [];
  const options = ["--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target];
  const lines = cargo("tree", ...options, ...features).split("\n");
  const linked = new Set(lines.slice(1).map((line) => line.split(" ", 2).join(" ")));
  /** @type {(Record<"name" | "version" | "license" | "manifest_path", string> & { authors: string[] })[]} */
  const known = JSON.parse(
    cargo("metadata", "--format-version", "1", "--filter-platform", target, ...features),
  ).packages;
  return [
    { name: "The Rust standard library (MIT OR Apache-2.0)", texts: [APACHE] },
    // So says the font's own name table. Its crate adds the licence of later versions.
    { name: "Noto Sans 1.04, Copyright 2012 Google Inc. (Apache-2.0)", texts: [APACHE] },
    ...known
      .filter((it) => linked.has(`${it.name} v${it.version}`))
      .map(({ name, version, license, manifest_path, authors }) =>
        packaged(`${name} ${version}`, license, join(manifest_path, ".."), authors.join(", ")),
      ),
  ];
}

/** @param {string} folder @returns {Part[]} */
function modules(folder) {
  /** @type {Record<string, { version: string, license: string, dev?: true }>} */
  const locked = JSON.parse(read(folder, "package-lock.json")).packages;
  return Object.entries(locked)
    .filter(([path, it]) => path && !it.dev)
    .map(([path, it]) => {
      const name = `${path.split("node_modules/").pop()} ${it.version}`;
      return packaged(name, it.license, join(folder, path));
    });
}

const { values, positionals } = parseArgs({
  options: { rust: { type: "string" }, npm: { type: "string" } },
  allowPositionals: true,
});
const [file = join(site, "about", "LICENSES.txt"), ...others] = positionals;
const parts = [
  { name: "Zelva (MIT OR Apache-2.0)", texts: [MIT, APACHE] },
  ...(values.rust ? crates(values.rust) : []),
  ...(values.npm ? modules(values.npm) : []),
  ...(others.length ? [{ name: "The C runtime", texts: others.map((path) => read(path)) }] : []),
];

/** Each text appears once, below all that it applies to. @type {Map<string, Set<string>>} */
const users = new Map();
for (const { name, texts } of parts) {
  for (const text of texts) users.set(text, (users.get(text) ?? new Set()).add(name));
}
const rule = "=".repeat(80);
const sections = [...users].map(([text, names]) => [rule, ...names, rule, "", text, ""].join("\n"));
mkdirSync(dirname(file), { recursive: true });
// The mark keeps a browser or an old Notepad from guessing the encoding.
writeFileSync(file, `\uFEFF${sections.join("\n")}`);
