// Makes the site. A file's name holds a hash of it, so that no cache can mix two releases.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { writeLanguages } from "./languages.mjs";
import { page, site } from "./places.mjs";

/**
 * Gives the name of the file that it made.
 * @param {string} name @param {string} entry @param {import("esbuild").BuildOptions} options
 */
async function bundle(name, entry, options = {}) {
  const { metafile } = await build({
    absWorkingDir: page,
    entryPoints: { [name]: entry },
    entryNames: "[name]-[hash]",
    outdir: site,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["chrome109", "firefox121", "safari16.4"],
    loader: { ".wasm": "file" },
    alias: { "engine-file": "./generated/zelva_bg.wasm" },
    ...options,
  });
  const made = Object.entries(metafile?.outputs ?? {}).find(([, output]) => output.entryPoint);
  return basename(made?.[0] ?? "");
}

rmSync(site, { recursive: true, force: true });
const template = readFileSync(join(page, "static/index.html"), "utf8");
const { LANGUAGES, KNOWN_NOTES, TOO_OLD, withoutScript } = writeLanguages(template);
const worker = await bundle("worker", "src/worker/main.ts", { define: { LANGUAGES } });
const script = await bundle("page", "src/main.ts", {
  define: { WORKER_ADDRESS: JSON.stringify(worker), LANGUAGES, KNOWN_NOTES },
});
const style = await bundle("style", "src/style/style.css");
const tooOld = await bundle("too-old", "src/too-old.ts", { target: "es5", define: { TOO_OLD } });
cpSync(join(page, "static"), site, { recursive: true });
const html = template
  .replace("{script}", script)
  .replace("</noscript>", (end) => withoutScript + end)
  .replace("{style}", style)
  .replace("{too-old}", tooOld);
writeFileSync(join(site, "index.html"), html);

// What is in a folder, such as `languages`, is fetched only when it is used.
const names = readdirSync(site, { withFileTypes: true }).flatMap((it) =>
  it.isFile() ? it.name : [],
);
const files = names.map((name) => readFileSync(join(site, name)));
const release = {
  files: names.filter((name) => name !== "index.html"),
  named: [script, style, tooOld],
  // A browser installs the service worker anew only if its text has changed.
  hash: createHash("sha256").update(Buffer.concat(files)).digest("hex"),
};
await bundle("offline", "src/offline.ts", {
  entryNames: "[name]",
  define: { RELEASE: JSON.stringify(release), LANGUAGES },
});

const megabytes = (/** @type {Buffer[]} */ parts) => (Buffer.concat(parts).length / 1e6).toFixed(2);
const packed = files.map((file) => gzipSync(file));
console.log(`The site is in ${site}: ${megabytes(files)} MB, or ${megabytes(packed)} MB gzipped.`);
