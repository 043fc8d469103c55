// The page against the native program, under one seed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root, target } from "../tools/places.mjs";
import { visiting } from "./browser.mjs";

const zelva = process.env.ZELVA ?? join(target, "release", "zelva");
const TASKS = ["dice/race", "games/subtraction", "turtles/chase", "turtles/chords"];

for (const task of [...TASKS, "tables/names", "pixels/pixels"]) {
  const compare = async (visit) => {
    const folder = mkdtempSync(join(tmpdir(), "zelva-"));
    try {
      const words = ["--seed", "7", join(root, "scripts", `${task}.zel`)];
      const native = spawnSync(zelva, words, { cwd: folder, encoding: "utf8" });
      assert.equal(native.status, 0, native.stderr ?? String(native.error));
      const saved = readdirSync(folder);
      assert.ok(native.stdout !== "" || saved.length > 0);

      await visit.choose("Examples", task.split("/")[1]);
      await visit.run();
      await visit.sees("#state", "Finished");
      const lines = String(await visit.download("Download text")).split("\n");
      // The page has notes among the output, and the native program apart from it.
      const notes = native.stderr.split("\n").filter((line) => line.startsWith("note: "));
      assert.equal(lines.filter((line) => !notes.includes(line)).join("\n"), native.stdout);
      for (const name of saved) {
        assert.ok((await visit.download(name)).equals(readFileSync(join(folder, name))), name);
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
  test(`${task} prints and saves what the native program does`, visiting(compare, "?seed=7"));
}
