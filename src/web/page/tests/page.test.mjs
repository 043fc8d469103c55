// The editor, the kinds of output, the lessons and the reference.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../tools/places.mjs";
import { visiting } from "./browser.mjs";

test(
  "the editor colours, indents, completes and underlines",
  visiting(async (visit) => {
    await visit.write('print "🐢"; repeat 4 {');
    await visit.page.keyboard.press("Enter");
    await visit.page.keyboard.type("forw");
    await visit.sees(".cm-tooltip-autocomplete", "forward");
    // CodeMirror ignores a key that comes too soon after the list to have been meant for it.
    await visit.page.waitForTimeout(200);
    await visit.page.keyboard.press("Tab");
    await visit.page.keyboard.type(" 10\n}");
    assert.equal(await visit.program(), 'print "🐢"; repeat 4 {\n    forward 10\n}');
    assert.deepEqual(await visit.page.locator(".code-keyword").allTextContents(), ["repeat"]);

    await visit.write('print "🐢", lenght([1])');
    await visit.sees(".cm-lintRange-error", /^lenght$/);
    await visit.run('xs = [1]\nprint "🐢", xs[5]');
    await visit.sees(".cm-lintRange-error", "5");
  }),
);

test(
  "every mistake is marked, whole, and also after a run",
  visiting(async (visit) => {
    const marked = () => visit.page.locator(".cm-lintRange-error").allTextContents();
    await visit.write("prnit 1\nforwrd 2\nlfet 3");
    await visit.sees(".cm-lintRange-error", "lfet");
    assert.deepEqual(await marked(), ["prnit", "forwrd", "lfet"]);
    await visit.run();
    assert.equal(await visit.page.locator(".message").count(), 1);
    assert.deepEqual(await marked(), ["prnit", "forwrd", "lfet"]);

    await visit.run('print "🐢", sqrt(["🐢",\n2])');
    assert.deepEqual(await marked(), ['["🐢",', "2]"]);
  }),
);

test(
  "dice are bars, and tables and charts have downloads",
  visiting(async (visit) => {
    await visit.run("show 2d6");
    const widths = await visit.page
      .locator(".bar")
      .evaluateAll((bars) =>
        bars.map((bar) => Math.round(0.06 * Number.parseFloat(bar.style.width))),
      );
    assert.deepEqual(widths, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
    assert.match(String(await visit.download("Download CSV")), /\n7,1\/6,16\.67%,58\.33%\n/);

    await visit.upload("t.csv", "a,b\n1,x\n");
    await visit.sees("#file-list", "t.csv");
    await visit.run('show load("t.csv")');
    assert.deepEqual(await visit.page.locator("th, td").allTextContents(), ["a", "b", "1", "x"]);
    assert.match(String(await visit.download("Download CSV")), /^a,b\r?\n1,x\r?\n$/);

    await visit.run("show bar_chart([3, 4])");
    await visit.page.waitForFunction(() => document.querySelector(".picture img").naturalWidth > 0);
    assert.match(String(await visit.download("Download SVG")), /^<svg/);
    assert.equal(String((await visit.download("Download PNG")).subarray(1, 4)), "PNG");
  }),
);

test(
  "output is never markup",
  visiting(async (visit) => {
    const markup = "<u id=made>x</u>";
    await visit.upload("t.csv", `a,${markup}\n1,${markup}\n`);
    await visit.sees("#file-list", "t.csv");
    const output = await visit.run(`m = "${markup}"
print m; show load("t.csv"); show die([m]); write m; show bar_chart([1], title: m); save m, "<u>.txt"; fail m`);
    assert.ok(output.split(markup).length > 5, output);
    await visit.page.locator(".picture img").waitFor();
    assert.equal(await visit.page.locator("u, #made, #result svg").count(), 0);
  }),
);

test(
  "a lesson is checked, gives hints, and stays done",
  visiting(async (visit) => {
    await visit.choose("Lessons", "Say hello");
    assert.match(await visit.run(), /Hello, world!/);
    await visit.sees("#state", "Ended with an error");
    await visit.press("Hint");
    await visit.sees("#hints", "quotes");
    assert.match(await visit.run('print "Hello, world!"'), /Well done/);
    await visit.reload();
    await visit.sees("#lesson-state", "Done");
  }),
);

test(
  "a wrong drawing is shown beside the wanted one, and the checks stay unseen",
  visiting(async (visit) => {
    await visit.choose("Lessons", "Do it again");
    const told = await visit.run("repeat 4 { forward 100; right 90 }");
    assert.match(told, /mirrored/);
    assert.doesNotMatch(told, /checks\.zel|same_picture/);
    const both = visit.page.getByRole("img", { name: "Your picture beside the wanted one" });
    await both.waitFor();
    const drawn = String(await visit.download("Download SVG"));
    assert.match(drawn, /Yours.*Wanted/s);
    assert.match(await visit.enter("yours"), /nothing called `?yours/);
    assert.match(await visit.run("repeat 4 { forward 100; left 90 }"), /Well done/);
    assert.equal(await both.count(), 0);
  }),
);

test(
  "the reference is searched, and its examples open",
  visiting(async (visit) => {
    await visit.press("Reference");
    await visit.page.keyboard.type("gcd");
    await visit.sees("details[open] summary", "gcd(");
    const expected = await visit.page.locator(".result").textContent();
    await visit.press("Open in the editor");
    assert.equal(await visit.run(), `${expected}\n`);
  }),
);

test(
  "every lesson's solution passes",
  visiting(async (visit) => {
    const lessons = join(root, "scripts", "lessons");
    const names = readdirSync(lessons).sort();
    await visit.choose("Lessons", "1");
    for (const name of names) {
      const solution = readFileSync(join(lessons, name, "solution.zel"), "utf8");
      await visit.sees("#title", name);
      await visit.start(solution);
      // A solution may ask a question at its top level.
      while (await visit.isAsking()) await visit.answer("7");
      assert.match(await visit.ended(), /Well done/, name);
      if (name !== names.at(-1)) await visit.page.locator(".remark.good button").click();
    }
  }),
);

test(
  "a picture that is only saved is shown too",
  visiting(async (visit) => {
    await visit.choose("Examples", "race_chart");
    await visit.run();
    await visit.page.waitForFunction(
      () => document.querySelector(".picture img")?.naturalWidth > 0,
    );
    await visit.run('circle 50\nsave "ring.svg"');
    assert.equal(await visit.page.locator(".picture img, #stage canvas:visible").count(), 1);
  }),
);
