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

test(
  "Stop ends a wait, and an operation that never looks up",
  visiting(async (visit) => {
    await visit.start('print "waiting"\nwait 1000');
    await visit.sees("#blocks", "waiting");
    await visit.press("Stop");
    assert.match(await visit.ended(), /variables keep their values/);

    // A browser that cannot read the signal is to the page like a program that never looks at it.
    await visit.page.evaluate(() => {
      URL.revokeObjectURL = () => {};
    });
    await visit.start('print "before"\nwhile true { }');
    await visit.sees("#blocks", "before");
    await visit.press("Stop");
    assert.match(await visit.ended(), /^before\n.*variables are gone/);
    assert.equal(await visit.enter("1 + 1"), "2\n");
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
  "a question after a stopped loop finds the variables as they were",
  visiting(async (visit) => {
    await visit.start('n = 0\nprint "counting"\nwhile true { n += 1 }');
    await visit.sees("#blocks", "counting");
    await visit.press("Stop");
    await visit.ended();
    const count = await visit.enter("n");
    await visit.enter("print ask(), n");
    await visit.answer("still");
    assert.ok((await visit.ended()).endsWith(`still ${count}`));
  }),
);

test(
  "a game can be played, and stopped at a question",
  visiting(async (visit) => {
    await visit.start("play subtraction(1..3), 3");
    await visit.answer("3");
    assert.match(await visit.ended(), /you win/i);
    await visit.start();
    await visit.page.locator("#answer:visible").waitFor();
    await visit.press("Stop");
    assert.match(await visit.ended(), /Stopped/);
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
    assert.match(await visit.run(`print 1${" + 1".repeat(2900)}`), /^2901\n$|nested too deeply/);
    await visit.run("function f(n) { return map([n], x => f(x + 1)) }\nf(1)");
    await visit.sees("#state", "Ended with an error");
    const nested =
      'a = []; b = []\nrepeat 200_000 { a = [a]; b = [b] }\nprint "made"\nprint a == b';
    assert.match(await visit.run(nested), /^made\n(true|.*deep)/s);
    assert.equal(await visit.enter("1 + 1"), "2\n");
  }),
);
