// Makes the site. A file's name holds a hash of it, so that no cache can mix two releases.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { page, site } from "./places.mjs";

/**
 * Gives the name of the file that it made.
 * @param {string} name @param {string} entry @param {Record<string, string>} define
 */
async function bundle(name, entry, define = {}) {
  const { metafile } = await build({
    absWorkingDir: page,
    entryPoints: { [name]: entry },
    entryNames: "[name]-[hash]",
    outdir: site,
    bundle: true,
    minify: true,
    metafile: true,
    target: "es2022",
    loader: { ".wasm": "file" },
    alias: { "engine-file": "./generated/zelva_bg.wasm" },
    define,
  });
  const made = Object.entries(metafile.outputs).find(([, output]) => output.entryPoint);
  return basename(made?.[0] ?? "");
}

rmSync(site, { recursive: true, force: true });
const worker = await bundle("worker", "src/worker/main.ts");
const script = await bundle("page", "src/main.ts", { WORKER_ADDRESS: JSON.stringify(worker) });
const style = await bundle("style", "src/style/style.css");
const html = readFileSync(join(page, "static/index.html"), "utf8");
writeFileSync(join(site, "index.html"), html.replace("{script}", script).replace("{style}", style));
copyFileSync(join(page, "static/icon.svg"), join(site, "icon.svg"));

const files = readdirSync(site).map((name) => readFileSync(join(site, name)));
const megabytes = (/** @type {Buffer[]} */ parts) => (Buffer.concat(parts).length / 1e6).toFixed(2);
const packed = files.map((file) => gzipSync(file));
console.log(`The site is in ${site}: ${megabytes(files)} MB, or ${megabytes(packed)} MB gzipped.`);
