// Download everything, and what becomes of the zip. The pinned one must open in every release.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { target } from "../tools/places.mjs";
import { visiting } from "./browser.mjs";

const zelva = process.env.ZELVA ?? join(target, "release", "zelva");
const [LONG_AGO, TO_COME] = [1e12, 1e13];

function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([at, it]) => [at, strToU8(it)])));
}

function stored(visit, key) {
  return visit.page.evaluate((name) => localStorage.getItem(`zelva.1/${name}`), key);
}

test("the zip restores all work in another browser, and `zelva learn` continues it", async () => {
  const program = 'print sum(column(load("pets.csv"), "n"))';
  const solution = 'pets = load "pets.csv"\nprint "mine", pets';
  let zip;
  await visiting(async (visit) => {
    await visit.write(program);
    await visit.upload("pets.csv", "n\n5\n6\n");
    for (const name of ["start", "what?", "what*"]) {
      await visit.upload(`${name}.zel`, `print "${name}"`);
      await visit.sees("#title", name);
    }
    await visit.choose("Examples", "race");
    await visit.write("print 1");
    await visit.choose("Lessons", "35");
    await visit.write(solution);
    await visit.choose("Lessons", "1");
    await visit.run('print "Hello, world!"');
    await visit.sees("#output", "Well done");
    await visit.press("My programs");
    zip = await visit.download("Download everything");
  })();

  await visiting(async (visit) => {
    await visit.upload("work.zip", zip);
    await visit.sees("#notice", "8 files were restored from work.zip.");
    assert.equal(await visit.run(), "11\n");
    assert.equal(await stored(visit, "program/what?"), 'print "what?"');
    assert.equal(await stored(visit, "example/race"), "print 1");
    assert.equal(await stored(visit, "done/01_hello"), "");
    await visit.write("print 2");
    await visit.upload("work.zip", zip);
    await visit.sees("#notice", /nothing newer.*left alone: program\./);
    assert.equal(await visit.program(), "print 2");
  })();

  const cwd = mkdtempSync(join(tmpdir(), "zelva-"));
  try {
    for (const [path, bytes] of Object.entries(unzipSync(zip))) {
      assert.doesNotMatch(path, /[?*]/);
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), bytes);
    }
    const learnt = spawnSync(zelva, ["learn"], { cwd, input: "l\n35\nq\n" });
    assert.match(String(learnt.stdout), /Lesson 2 of.*done +1 .*mine.*name/s);
    const ran = spawnSync(zelva, ["program.zel"], { cwd: join(cwd, "mine", "programs") });
    assert.equal(String(ran.stdout), "11\n");
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

test(
  "of two versions the newer wins, and the one that was here is kept",
  visiting(async (visit) => {
    await visit.write("print 1");
    await visit.upload("t.csv", "here");
    await visit.sees("#file-list", "t.csv");
    const pieces = {
      "mine/programs/program.zel": { kind: "program", name: "program", changed: TO_COME },
      "mine/programs/t.csv": { kind: "file", name: "t.csv", changed: LONG_AGO, isOutput: false },
      "99_gone.zel": { kind: "lesson", name: "99_gone", changed: LONG_AGO },
    };
    const zippedAgain = zipOf({
      "folder/zelva-work.json": JSON.stringify({ version: 1, pieces, done: [] }),
      "folder/mine/programs/program.zel": "print 2",
      "folder/mine/programs/t.csv": "older",
      "folder/99_gone.zel": "print 3",
      "folder/02_calculating.zel": "print 4",
      "folder/pets.csv": "written by zelva learn",
      "folder/.DS_Store": "",
    });
    await visit.upload("work.ZIP", zippedAgain);
    await visit.sees("#notice", /3 files.*left alone: t\.csv.*kept as: program_old\.zel/);
    assert.equal(await visit.program(), "print 2");
    assert.equal(await stored(visit, "program/program_old"), "print 1");
    assert.equal(await stored(visit, "program/99_gone"), "print 3");
    assert.equal(await stored(visit, "lesson/02_calculating"), "print 4");
    assert.deepEqual(await visit.page.locator("#file-list .name").allTextContents(), ["t.csv"]);
    assert.equal(String(await visit.download("t.csv")), "here");
  }),
);

test(
  "a zip that cannot be restored says why, and any other zip is a file",
  visiting(async (visit) => {
    const withIndex = (index) => zipOf({ "zelva-work.json": JSON.stringify(index), a: "" });
    for (const [name, zip, words] of [
      ["cut.zip", withIndex({}).slice(0, 60), "is damaged"],
      ["odd.zip", withIndex({ version: 1, pieces: { a: { kind: "x" } }, done: [] }), "is damaged"],
      ["next.zip", withIndex({ version: 2 }), "was made by a newer Zelva"],
    ]) {
      await visit.upload(name, zip);
      await visit.sees("#notice", `${name} ${words}`);
    }
    await visit.upload("names.zip", zipOf({ "a.txt": "a" }));
    await visit.sees("#file-list", "names.zip");
  }),
);
