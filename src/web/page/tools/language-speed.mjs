// Times the ten benchmark programs on the built site, beside their Python twins in Pyodide.
// Usage: node tools/language-speed.mjs [--rounds N] [PROGRAM…]

import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { finish, open, page, type } from "./measuring.mjs";
import { root } from "./places.mjs";

const PYODIDE = "314.0.8";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
if (!(rounds >= 1)) throw new Error("--rounds takes a number from 1 up.");
const folder = join(root, "scripts", "benchmarks", "language");
const all = readdirSync(folder).filter((file) => file.endsWith(".zel"));
const names = positionals.length > 0 ? positionals : all.map((file) => basename(file, ".zel"));

// Pyodide is installed only here, as nothing else needs its 14 MB.
const store = join(root, "target", "pyodide");
mkdirSync(store, { recursive: true });
execSync(`npm install --prefix . --ignore-scripts --no-audit pyodide@${PYODIDE}`, { cwd: store });
const python = await open(join(store, "node_modules", "pyodide"));
const pyodide = await python.evaluateHandle(
  async (file) => (await import(file)).loadPyodide(),
  "/pyodide.mjs",
);

/** From a press of Run until the page shows that the program has ended. @param {string} code */
async function inZelva(code) {
  await type("Program", code);
  return page.evaluate(async () => {
    const start = performance.now();
    await new Promise((done) => {
      const stop = /** @type {HTMLButtonElement} */ (document.getElementById("stop"));
      new MutationObserver((_, observer) => {
        if (stop.disabled) done(observer.disconnect());
      }).observe(stop, { attributeFilter: ["disabled"] });
      document.getElementById("run")?.click();
    });
    const ms = performance.now() - start;
    return { ms, output: document.getElementById("blocks")?.textContent ?? "" };
  });
}

/** Compiling and running alone, with new variables. @param {string} code */
function inPyodide(code) {
  return pyodide.evaluate((pyodide, code) => {
    let output = "";
    pyodide.setStdout({ batched: (/** @type {string} */ line) => (output += `${line}\n`) });
    const globals = pyodide.toPy({});
    const start = performance.now();
    pyodide.runPython(code, { globals });
    const ms = performance.now() - start;
    globals.destroy();
    return { ms, output };
  }, code);
}

console.log("| Program | Zelva, ms | Pyodide, ms | Ratio |\n| --- | ---: | ---: | ---: |");
let product = 1;
for (const name of names) {
  const read = (/** @type {string} */ ending) => readFileSync(join(folder, name + ending), "utf8");
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    const [zelva, twin] = [await inZelva(read(".zel")), await inPyodide(read(".py"))];
    if (zelva.output.trim() !== twin.output.trim()) {
      throw new Error(`${name}: Zelva printed\n${zelva.output}\nPyodide:\n${twin.output}`);
    }
    [ours, theirs] = [Math.min(ours, zelva.ms), Math.min(theirs, twin.ms)];
  }
  const ratio = ours / theirs;
  product *= ratio;
  console.log(`| ${name} | ${ours.toFixed(0)} | ${theirs.toFixed(0)} | ${ratio.toFixed(2)} |`);
}
console.log(`| **geometric mean** | | | **${(product ** (1 / names.length)).toFixed(2)}** |`);
const version = await pyodide.evaluate((it) => it.runPython("import sys; sys.version.split()[0]"));
const chromium = page.context().browser()?.version();
console.log(`\nPyodide ${PYODIDE} (CPython ${version}) in Chromium ${chromium}.`);
await finish();
