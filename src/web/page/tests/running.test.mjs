// Stop, questions, and programs that ask too much.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visiting } from "./browser.mjs";

test(
  "Stop ends a loop, and keeps the text, the output and the variables",
  visiting(async (visit) => {
    const program = 'for i in 1..2500 { print i }\nx = 42\nprint "looping"\nwhile true { }';
    await visit.start(program);
    await visit.sees("#blocks", "looping");
    await visit.press("Stop");
    const output = await visit.ended();
    assert.ok(output.startsWith(Array.from({ length: 2500 }, (_, i) => `${i + 1}\n`).join("")));
    assert.match(output, /variables keep their values/);
    assert.equal(await visit.program(), program);
    assert.equal(await visit.enter("x + 1"), "43\n");
  }),
);

test(
  "a flood can be stopped, and its start and its end are kept",
  visiting(async (visit) => {
    await visit.start("n = 0\nwhile true { n += 1; print n }");
    await visit.page.locator("#cut").waitFor();
    await visit.press("Stop");
    await visit.ended();
    const shown = (await visit.page.locator(".text").textContent()).trim().split("\n");
    assert.equal(shown.length, 3000);
    assert.ok([0, 1].includes(Number(await visit.enter("n")) - Number(shown.at(-1))));
    assert.match(String(await visit.download("Download text")), /^1\n2\n3\n/);
  }),
);

test(
  "a flood of pictures, tables and files can be stopped",
  visiting(async (visit) => {
    await visit.start('while true { forward 1; show; show 2d6; check 1 == 2; save "a.svg" }');
    await visit.page.locator("#cut").waitFor();
    await visit.press("Stop");
    assert.match(await visit.ended(), /variables keep their values/);
    assert.ok((await visit.page.locator("#blocks > *").count()) <= 150);
  }),
);

/** `odds` gives the worker no turn, however long it takes. */
const LONG_BUILT_IN = `function total() { n = 0; repeat 100_000 { n += roll(d100) }; return n }
x = 42
print "before"
odds(total)`;

async function stopAfter(visit, program, word) {
  await visit.start(program);
  await visit.sees("#blocks", word);
  await visit.press("Stop");
  return visit.ended();
}

test(
  "Stop ends a wait at its line, and a long built-in, and keeps the variables",
  visiting(async (visit) => {
    const output = await stopAfter(visit, 'x = 1\nprint "waiting"\nwait 3e9\nx = 2', "waiting");
    assert.match(output, /stopped the program here.*:3wait 3e9/s);
    assert.equal(await visit.enter("x"), "1\n");
    await stopAfter(visit, LONG_BUILT_IN, "before");
    assert.equal(await visit.enter("x"), "42\n");
  }),
);

test(
  "without the revoked address, only a long built-in costs the variables",
  visiting(async (visit) => {
    await visit.page.evaluate(() => {
      URL.revokeObjectURL = () => {};
    });
    await stopAfter(visit, 'x = 7\nprint "looping"\nwhile true { }', "looping");
    assert.equal(await visit.enter("x"), "7\n");
    assert.match(await stopAfter(visit, LONG_BUILT_IN, "before"), /^before\n.*variables are gone/);
    assert.equal(await visit.enter("1 + 1"), "2\n");
  }),
);

test(
  "a function that map calls can ask and wait",
  visiting(async (visit) => {
    await visit.start(`function f(n) { print "at", n; wait 0.05; return ask("Word {n}?") * n }
start = clock()
print map([1, 2], f), clock() - start >= 0.1`);
    for (const line of ["a", "b"]) await visit.answer(line);
    assert.equal(await visit.ended(), 'at 1\nWord 1? a\nat 2\nWord 2? b\n["a", "bb"] true\n');
  }),
);

test(
  "questions keep the rolls, the clock and earlier entries",
  visiting(async (visit) => {
    await visit.start(`secret = roll(die(10^9)); start = clock()
print secret, start
name = ask "Name? "
age = ask_number "Age? "
print secret, start
print name, age + 1`);
    for (const line of ["Žofie", "old", "11"]) await visit.answer(line);
    const lines = (await visit.ended()).trim().split("\n");
    assert.equal(lines[1], "Name? Žofie");
    assert.deepEqual(lines.slice(-3), ["Age? 11", lines[0], "Žofie 12"]);

    await visit.enter("age += 5");
    await visit.enter('print ask("More? "), age, secret');
    await visit.answer("yes");
    assert.ok((await visit.ended()).endsWith(`More? yes\nyes 16 ${lines[0].split(" ")[0]}\n`));
  }),
);

test(
  "a question after a stopped loop runs nothing again",
  visiting(async (visit) => {
    await visit.upload("t.txt", "text");
    await visit.sees("#file-list", "t.txt");
    // A run that was repeated in silence would still have to read the file again.
    for (const worker of visit.page.workers()) {
      await worker.evaluate(() => {
        const read = FileReaderSync.prototype.readAsArrayBuffer;
        globalThis.reads = 0;
        FileReaderSync.prototype.readAsArrayBuffer = function (file) {
          globalThis.reads += 1;
          return read.call(this, file);
        };
      });
    }
    const program = 'n = read_text("t.txt").length\nprint "counting"\nwhile true { n += 1 }';
    await stopAfter(visit, program, "counting");
    const count = await visit.enter("n");
    await visit.enter("print ask(), n");
    await visit.answer("still");
    assert.ok((await visit.ended()).endsWith(`still ${count}`));
    const reads = visit.page.workers().map((worker) => worker.evaluate(() => globalThis.reads));
    assert.deepEqual((await Promise.all(reads)).sort(), [0, 1]);
  }),
);

test(
  "a game can be played, and stopped at a question",
  visiting(async (visit) => {
    await visit.start("x = 1\nplay subtraction(1..3), 7\nx = 2");
    // Any move from 4 leaves a heap of 1 to 3, and a move that is too large is asked for again.
    await visit.answer("3");
    for (const line of ["3", "2", "1"]) if (await visit.isAsking()) await visit.answer(line);
    assert.match(await visit.ended(), /you win/i);
    await visit.start();
    await visit.page.locator("#answer:visible").waitFor();
    await visit.press("Stop");
    assert.match(await visit.ended(), /stopped the program here.*:2play/s);
    assert.equal(await visit.enter("x"), "1\n");
  }),
);

test(
  "memory has a limit, and can be freed again",
  visiting(async (visit) => {
    const fill = 'xs = []\nwhile true { xs.push "x" * 1_000_000 }';
    assert.match(await visit.run(fill), /memory/);
    const count = Number(await visit.enter("xs.length"));
    assert.ok(count > 380 && count < 420, String(count));
    await visit.enter("xs = []");
    assert.equal(await visit.enter('("x" * 100_000_000).length'), "100000000\n");
  }),
);

test(
  "deep programs work or get a plain message",
  visiting(async (visit) => {
    const down = "function f(n) { return 0 if n == 0 else 1 + f(n - 1) }\nprint f(50_000)";
    assert.equal(await visit.run(down), "50000\n");
    assert.equal(await visit.run(`print ${"(".repeat(199)}1${")".repeat(199)}`), "1\n");
    assert.equal(await visit.run(`print 1${" + 1".repeat(400)}`), "401\n");
    await visit.enter("kept = 5");
    await visit.write(`print 1${" + 1".repeat(2900)}`);
    assert.equal(await visit.enter("kept"), "5\n");
    assert.match(await visit.run(), /^2901\n$|nested too deeply/);
    await visit.run("function f(n) { return map([n], x => f(x + 1)) }\nf(1)");
    await visit.sees("#state", "Ended with an error");
    const nested =
      'a = []; b = []\nrepeat 200_000 { a = [a]; b = [b] }\nprint "made"\nprint a == b';
    assert.match(await visit.run(nested), /^made\n(true|.*deep)/s);
    assert.equal(await visit.enter("1 + 1"), "2\n");
  }),
);
