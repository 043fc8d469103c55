// The stepper, as a pupil works it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visiting } from "./browser.mjs";

const FACTORIAL = `function fact(n) {
if n == 0 { return 1 }
return n * fact(n - 1)
}
print "start"
result = fact(3)
print result`;

/** Presses a button, and waits for the step with that number. */
async function move(visit, name, number) {
  await visit.press(name);
  await at(visit, number);
}

const at = (visit, number) => visit.sees("#stepper:not(.running) .counter", `Step ${number} of`);
const texts = (visit, selector) => visit.page.locator(selector).allTextContents();
const output = (visit) => visit.page.locator("#blocks").textContent();
const shows = (visit, wanted) =>
  visit.page.waitForFunction((it) => document.querySelector("#blocks").textContent === it, wanted);

async function slide(visit, number) {
  await visit.page.locator("#stepper input").fill(String(number));
  await at(visit, number);
}

async function step(visit, program) {
  await visit.write(program);
  await move(visit, "Step", 1);
}

test(
  "steps go in, over, out and back, with the calls and the output of the time",
  visiting(async (visit) => {
    await step(visit, FACTORIAL);
    for (const number of [2, 3, 4, 5]) await move(visit, "Next", number);
    assert.deepEqual(await texts(visit, ".calls dl"), ["n2", "n3", ""]);
    assert.deepEqual(await texts(visit, ".step-code"), ["n == 0"]);
    // Each of the four calls has two lines and a return.
    await move(visit, "Out", 14);
    assert.deepEqual(await texts(visit, ".calls dl"), ["n3returns6", ""]);
    await move(visit, "Run on", 16);
    await shows(visit, "start\n6\n");
    await move(visit, "Back", 15);
    assert.equal(await output(visit), "start\n");
    assert.deepEqual(await texts(visit, ".changes mark"), ["result = 6"]);
    await slide(visit, 1);
    assert.equal(await output(visit), "");
    await move(visit, "Over", 2);
    await move(visit, "Over", 15);
    await visit.press("Close the stepper");
    await shows(visit, "start\n6\n");
  }),
);

test(
  "a breakpoint is set by a click or a key, and an edit closes the stepper",
  visiting(async (visit) => {
    await step(visit, "for i in 1..3 {\n# double\nx = 2 * i\n}\nprint x");
    await visit.page.locator("#editor .cm-lineNumbers").getByText("2", { exact: true }).click();
    await visit.editor.press("F9");
    for (const number of [2, 4, 6, 8]) await move(visit, "Run on", number);
    assert.deepEqual(await texts(visit, ".step-code"), ["print x"]);
    await visit.editor.press("1");
    await visit.ended();
    assert.equal(await visit.page.locator("#stepper").isVisible(), false);
  }),
);

test(
  "shared records are boxes with arrows, as they were, and lists open",
  visiting(async (visit) => {
    const make = "shared record Node(value, next)\na = Node(1, nothing)\nb = Node(2, a)\n";
    await step(visit, `${make}a.next = b\nxs = list(1..30)`);
    await move(visit, "Run on", 5);
    assert.deepEqual(await texts(visit, ".records dl"), ["value1next#2", "value2next#1"]);
    assert.equal(await visit.page.locator(".memory path").count(), 4);
    await visit.page.locator(".opener").click();
    assert.equal(await visit.page.locator(".cells li").count(), 30);
    await slide(visit, 3);
    assert.deepEqual(await texts(visit, ".records dl"), ["value1nextnothing", "value2next#1"]);
  }),
);

test(
  "questions, waits and callbacks work, and nothing is asked twice",
  visiting(async (visit) => {
    await step(visit, 'name = ask "Who?"\nwait 0.1\nprint map([1, 2], x => name * x)');
    await visit.press("Next");
    await visit.answer("A");
    await at(visit, 2);
    await move(visit, "Back", 1);
    assert.equal(await output(visit), "");
    for (const number of [2, 3, 4, 5, 6, 7]) await move(visit, "Next", number);
    // A `=>` function has its own copy of each variable that it uses.
    assert.deepEqual(await texts(visit, ".calls dl"), ['x2name"A"returns"AA"', 'name"A"']);
    await move(visit, "Next", 8);
    await shows(visit, 'Who? A\n["A", "AA"]\n');
  }),
);

test(
  "a failed run is stepped back from with its rolls, answers and clock",
  visiting(async (visit) => {
    const program = 'n = ask "N?"\nr = roll(d1000000)\nprint r, clock()\nwait 0.1\nprint [1][r]';
    await visit.start(program);
    await visit.answer("7");
    const before = await visit.ended();
    await move(visit, "Step back from the error", 6);
    await visit.sees("#stepper .words", "Line 5 fails.");
    await shows(visit, before);
    await move(visit, "Back", 5);
    assert.deepEqual(await texts(visit, ".calls dd"), ['"7"', before.match(/\n(\d+) /)[1]]);
  }),
);

test(
  "a step that is forgotten is reached again, and an endless run can be paused",
  visiting(async (visit) => {
    await step(visit, "xs = [0] * 900\nfor i in 1..5000 { xs[0] = i }\nprint 1\nwhile true { }");
    await visit.page.locator("#editor .cm-lineNumbers").getByText("3", { exact: true }).click();
    await move(visit, "Run on", 10_003);
    // The loop's line and its body take turns, from step 2.
    await slide(visit, 6002);
    assert.deepEqual(await texts(visit, ".changes mark"), ["xs[0] = 3000"]);
    await move(visit, "Run on", 10_003);
    await visit.press("Run on");
    await shows(visit, "1\n");
    await visit.press("Pause");
    await visit.sees("#stepper:not(.running) .words", "Line 4 runs next.");
  }),
);

test(
  "the drawing is shown as it was",
  visiting(async (visit) => {
    const picture = async () => {
      await visit.page.waitForTimeout(1000);
      return visit.page.locator("#stage canvas").last().screenshot();
    };
    await step(visit, "forward 50\nleft 90\nforward 50");
    await move(visit, "Next", 2);
    const early = await picture();
    await move(visit, "Run on", 4);
    assert.equal(early.equals(await picture()), false);
    await slide(visit, 2);
    assert.equal(early.equals(await picture()), true);
  }),
);

test(
  "a lesson's checks are followed into the pupil's function, and stay unseen",
  visiting(async (visit) => {
    await visit.choose("Lessons", "A function that answers");
    await step(visit, "function fahrenheit(c) {\nreturn c * 9 / 5 + 32\n}\nprint fahrenheit(100)");
    await move(visit, "Over", 4);
    await visit.sees("#stepper .words", "checks call its functions");
    await move(visit, "Next", 5);
    assert.deepEqual(await texts(visit, ".calls dt"), ["c"]);
    await visit.press("Run on");
    await visit.sees("#blocks", "Every check passes");
  }),
);

test(
  "a game that failed is stepped back from with its keys",
  visiting(async (visit) => {
    await visit.start(
      'print "go"\nkey = nothing\nwhile key == nothing { wait 0.05; key = next_key() }\nfail key',
    );
    await visit.sees("#blocks", "go");
    await visit.page.keyboard.press("q");
    await visit.press("Step back from the error");
    await visit.sees("#stepper .words", "Line 4 fails.");
    assert.deepEqual(await texts(visit, ".calls dl"), ['key"q"']);
  }),
);
