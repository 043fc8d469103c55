// Compiles the engine to WebAssembly, and writes it with its bindings to `generated`.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { page, root, target } from "./places.mjs";

const TARGET = "wasm32-unknown-unknown";
/** As much as a desktop gives the main thread. */
const STACK_BYTES = 8 << 20;
/** Only work that never looks at the limit in `src/web/memory.rs` gets this far. */
const MOST_MEMORY_BYTES = 1536 << 20;

/** @param {string} complaint @returns {never} */
function fail(complaint) {
  console.error(complaint);
  process.exit(1);
}

/** @param {string} program @param {string[]} words */
function run(program, ...words) {
  const { status, error } = spawnSync(program, words, { cwd: root, stdio: "inherit" });
  if (status !== 0) fail(`${program} failed. ${error?.message ?? ""}`);
}

/** @param {string} program @param {string[]} words */
function answerOf(program, ...words) {
  return spawnSync(program, words, { cwd: root, encoding: "utf8" }).stdout?.trim() ?? "";
}

/** The tool must have the version of the crate, so it is installed for this project alone. */
function bindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? "";
  const home = join(target, "tools");
  const own = join(home, "bin", "wasm-bindgen");
  const fits = (/** @type {string} */ tool) =>
    answerOf(tool, "--version").split(" ")[1] === version;
  const found = ["wasm-bindgen", own].find(fits);
  if (found) return found;
  const options = ["--bin", "wasm-bindgen", "--debug", "--root", home];
  run("cargo", "install", `wasm-bindgen-cli@${version}`, ...options);
  return own;
}

if (!existsSync(answerOf("rustc", "--print", "target-libdir", "--target", TARGET))) {
  fail(`The page needs Rust's WebAssembly target. Add it with: rustup target add ${TARGET}`);
}
run(
  "cargo",
  ...["rustc", "--lib", "--crate-type", "cdylib", "--features", "browser"],
  ...["--target", TARGET, "--profile", "browser", "--"],
  `-Clink-arg=-zstack-size=${STACK_BYTES}`,
  `-Clink-arg=--max-memory=${MOST_MEMORY_BYTES}`,
);
run(
  bindgen(),
  join(target, TARGET, "browser", "zelva.wasm"),
  ...[
    "--target",
    "web",
    "--omit-default-module-path",
    "--remove-name-section",
    "--out-dir",
    join(page, "generated"),
  ],
);
