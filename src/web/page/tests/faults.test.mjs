// What must not go wrong while a program runs, in the REPL line, and in the editor's help.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visiting } from "./browser.mjs";

test(
  "Stop is no error, and a run's underline does not outlast the next start",
  visiting(async (visit) => {
    const { page } = visit;
    await visit.start('x = ask "Go?"\nprint 1 / x.length\nprint "resting"\nwait 1000');
    await visit.answer("");
    await page.locator(".cm-lintRange-error").waitFor();
    await visit.start();
    await visit.answer("a");
    await visit.sees("#blocks", "resting");
    assert.equal(await page.locator(".cm-lintRange").count(), 0);
    await visit.press("Stop");
    await visit.ended();
    await visit.sees(".message.note", /stopped the program here.*wait 1000/);
    assert.equal(await page.locator(".message.error, .cm-lintRange").count(), 0);
  }),
);

test(
  "after the last answer, more typing neither restarts nor changes the program",
  visiting(async (visit) => {
    const program = 'print ask("Move?"), roll(die(10^12))';
    await visit.write(program);
    for (const start of [() => visit.press("Run"), () => visit.start()]) {
      await start();
      await visit.answer("1");
      const output = await visit.ended();
      await visit.page.keyboard.type("\n2 \n");
      assert.equal(await visit.ended(), output);
      assert.equal(await visit.program(), program);
    }
  }),
);

test(
  "what is typed during a wait goes to the next questions, or is reported",
  visiting(async (visit) => {
    const { keyboard } = visit.page;
    const program = 'wait 4\na = ask "A?"\nb = ask "B?"\nprint a + b\nwait 1000';
    await visit.start(program);
    await visit.sees("#question:visible", "Your next answer");
    await keyboard.type("one\n\ntw");
    await visit.sees("#prompt", "B?");
    await keyboard.type("o\n");
    await visit.sees("#blocks", "A? one B? two onetwo");
    await keyboard.type("three\n");
    await visit.press("Stop");
    assert.match(await visit.ended(), /ended before it read this: three/);
    assert.equal(await visit.program(), program);
  }),
);

test(
  "a printed table has its downloads, and printing tells of show once",
  visiting(async (visit) => {
    await visit.run("repeat 2 { print table([{a: 1}]); print bar_chart([3, 4]) }");
    const advice = await visit.page.locator(".printed").allTextContents();
    assert.equal(advice.length, 2);
    for (const words of advice) assert.match(words, /show in place of print/);
    assert.equal(String(await visit.download("Download CSV")), "a\n1\n");
    assert.doesNotMatch(String(await visit.download("Download text")), /show/);
    assert.equal(await visit.run("x = output_of(() => print(table([{a: 1}])))"), "");
  }),
);

test(
  "downloads for Excel have decimal commas, and neither dates nor formulas",
  visiting(async (visit) => {
    const lines = async () => String(await visit.download("Download for Excel")).split("\n");
    await visit.run(`show table([{ž: "1/36", n: 2.5}, {ž: "=A1", n: -1},
{ž: "a;1/2;b", n: 1/4}, {ž: "3.4", n: 0}])`);
    const table = ["\ufeffž;n", '"=""1/36""";2,5', "'=A1;-1", '"a;1/2;b";0,25', '"=""3.4""";0', ""];
    assert.deepEqual(await lines(), table);
    await visit.run("show 2d6 - 3");
    const [head, first] = await lines();
    assert.equal(head, "\ufeffvalue;fraction;chance;at least");
    assert.equal(first, '-1;"=""1/36""";2,78%;100,00%');
  }),
);

test(
  "sentences wrap, whatever their spaces and their neighbours, and boards do not",
  visiting(async (visit) => {
    await visit.run(`print "One  gap " + "and words " * 40
print "Two  gaps " + "and words " * 40
repeat 2 { print ". # " * 100 }
print "Last words. " * 40`);
    const isWide = (element) => element.scrollWidth > element.clientWidth;
    const board = visit.page.locator(".columns");
    assert.equal(await board.textContent(), `${". # ".repeat(100)}\n`.repeat(2));
    assert.ok(await board.evaluate(isWide));
    assert.ok(!(await visit.page.locator(".text").evaluate(isWide)));
  }),
);

test(
  "the tooltip of line 1 leaves Run free, and its fix works by mouse",
  visiting(async (visit) => {
    const { page } = visit;
    await visit.write("forwrd 10\nleft 90");
    await page.locator(".cm-lintRange").hover();
    const fix = page.locator(".cm-tooltip").getByRole("button", { name: "Fix" });
    await fix.waitFor();
    const run = await page.locator("#run").boundingBox();
    assert.ok((await page.locator(".cm-tooltip-hover").boundingBox()).y >= run.y + run.height);
    await fix.click();
    assert.equal(await visit.program(), "forward 10\nleft 90");
  }),
);

test(
  "a fix is offered on the cursor's line, to a finger and to the keyboard",
  visiting(async (visit) => {
    const { page } = visit;
    const screen = await page.context().newCDPSession(page);
    await screen.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    await visit.write('print "🐢"; prnt 1');
    await visit.sees(".fixes", "print");
    const box = await page.locator(".fixes button").boundingBox();
    const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await visit.sees("#editor", "; print 1");

    await visit.write("print (1 + 2");
    await visit.sees(".fixes", ")");
    await page.keyboard.press("Alt+Enter");
    assert.equal(await visit.program(), "print (1 + 2)");
    assert.equal(await page.locator(".fixes").count(), 0);
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await visit.program(), "print (1 + 2");
  }),
);

test(
  "the REPL line has :vars and :help, and names the commands of the terminal",
  visiting(async (visit) => {
    await visit.run("x = [1, 2]\nfunction f(a) { return a }");
    assert.equal(await visit.enter(":vars"), "x = [1, 2]\nf(a)\n");
    assert.match(await visit.enter(":help"), /^:vars +list.*\n:help .*Shift-Enter/s);
    for (const entry of [":load a", ":save a", ":reset", ":preview on", ":quit", "exit"]) {
      assert.match(await visit.enter(entry), /^Note: .* is for the terminal/);
    }
    assert.match(await visit.enter(":var"), /Did you mean :vars/);
  }),
);

test(
  "an open bracket in the REPL line has a way out, and Ctrl-Enter keeps the variables",
  visiting(async (visit) => {
    const { keyboard } = visit.page;
    await visit.enter("x = 5");
    for (const cancel of [() => keyboard.press("Escape"), () => visit.press("Cancel")]) {
      await visit.enter("(1 + 2");
      await visit.sees("#entry-hint", /bracket.*Esc/);
      await cancel();
      assert.equal(await visit.page.locator("#entry-hint").textContent(), "");
    }
    await keyboard.press("ControlOrMeta+Enter");
    await visit.sees("#entry-hint", "press Run");
    await keyboard.insertText("x * 9");
    await keyboard.press("ControlOrMeta+Enter");
    await visit.sees(".text", "45");
  }),
);

test(
  "words that are special only in their places are coloured there, and a raw text is whole",
  visiting(async (visit) => {
    await visit.write(`shared record N(v) { function f(changing self) { assert self.v } }
for changing r in g { shared = {k: 1 for k in '\\d{3}' if k} }`);
    const coloured = (kind) => visit.page.locator(`#editor .code-${kind}`).allTextContents();
    assert.equal(
      (await coloured("keyword")).join(" "),
      "shared record function changing assert for changing in for in if",
    );
    assert.deepEqual(await coloured("text"), ["'\\d{3}'"]);
  }),
);
