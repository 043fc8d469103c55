// The page on each kind of screen, and a lesson's card.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../tools/places.mjs";
import { visiting } from "./browser.mjs";

const lessons = join(root, "scripts", "lessons");
const startOf = (name) => readFileSync(join(lessons, name, "start.zel"), "utf8");

async function useTouch({ page }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setTouchEmulationEnabled", { enabled: true });
}

/** How much of an element can be seen without scrolling, in sizes of the letters. */
function seen({ page }, selector) {
  return page
    .locator(selector)
    .first()
    .evaluate(async (element) => {
      const [{ intersectionRect: box }] = await new Promise((done) =>
        new IntersectionObserver(done).observe(element),
      );
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      const share = box.height / element.getBoundingClientRect().height;
      return { width: box.width / rem, height: box.height / rem, isWhole: share > 0.98 };
    });
}

const SCREENS = [
  { name: "a phone", width: 390, height: 720, touch: true },
  { name: "an upright tablet with its keyboard", width: 820, height: 600, touch: true },
  { name: "a lying tablet with its keyboard", width: 1180, height: 420, touch: true },
  { name: "a small laptop", width: 1366, height: 650 },
  { name: "a small laptop with the largest letters", width: 1366, height: 650, larger: 4 },
  { name: "an old projector", width: 1024, height: 768, larger: 2 },
  { name: "a projector", width: 1920, height: 1080, larger: 4 },
];

for (const { name, width, height, touch, larger = 0 } of SCREENS) {
  test(
    `the task, the code and the result can be read on ${name}`,
    visiting(async (visit) => {
      const hasRoom = async (selector, least) => {
        const room = await seen(visit, selector);
        assert.ok(room.height >= least && room.width >= 17, `${selector}: ${JSON.stringify(room)}`);
      };
      for (let count = 0; count < larger; count++) await visit.press("Larger letters");
      if (touch) await useTouch(visit);
      await visit.page.setViewportSize({ width, height });
      await visit.choose("Lessons", "Do it again");
      await hasRoom("#task", 12);
      await hasRoom("#editor", 9);
      for (const label of ["Hint", "Another hint", "Show a solution"]) await visit.press(label);
      assert.ok((await seen(visit, "#hints .code")).isWhole);
      await hasRoom("#editor", 9);

      await visit.run("repeat 4 { forward 100; right 90 }");
      await hasRoom("#result", 16);
      await hasRoom("#editor", 9);
      for (const part of [".message", "#run", "#hint", "[value=programs]"]) {
        assert.ok((await seen(visit, part)).isWhole, part);
      }
      await visit.run("repeat 4 { forward 100; left 90 }");
      await hasRoom("#stage canvas", 5);
      assert.ok((await seen(visit, ".remark.good")).isWhole);
      await visit.run("forward 100\nprint [1][3]");
      assert.ok((await seen(visit, ".message strong")).isWhole);
      const spills = () =>
        [...document.querySelectorAll("html, #room, #tabs, .toolbar")].filter(
          (it) => it.scrollWidth > it.clientWidth + 1,
        ).length;
      assert.equal(await visit.page.evaluate(spills), 0);

      await visit.write(`x = 1\n${"forward x\n".repeat(12)}`);
      await visit.page.locator("#step").click();
      await visit.sees("#stepper", "runs next");
      assert.ok((await seen(visit, "#editor")).height >= 8);
      assert.ok((await seen(visit, "#stepper")).height >= 12);
    }),
  );
}

test(
  "on a phone, what is folded away can be brought back",
  visiting(async (visit) => {
    await visit.page.setViewportSize({ width: 390, height: 720 });
    await visit.choose("Lessons", "Say hello");
    await visit.run();
    assert.equal(await visit.page.locator("#task").isVisible(), false);
    await visit.press("Show the task");
    await visit.sees(".exercise", "Your turn");
    await visit.press("Show the output");
    await visit.sees(".message", "Hello, world!");
    await visit.press("Files and sharing");
    assert.equal(String(await visit.download("Download")), startOf("01_hello"));
    await visit.press("Language, letters and colours");
    await visit.press("Dark");
    await visit.start('wait 2\nask "Who?"');
    await visit.press("Show the task");
    await visit.sees("#question:visible", "Who?");
    await visit.answer("me");

    await visit.editor.focus();
    await visit.page.setViewportSize({ width: 390, height: 380 });
    await visit.page.waitForFunction(() => document.body.clientHeight === 380);
    assert.ok((await seen(visit, "#editor")).height >= 9);
  }),
);

test(
  "every lesson's explanation is shown whole and formatted, with a picture where one is wanted",
  visiting(async (visit) => {
    const letters = (text) => text.replace(/[\s`]/g, "");
    await visit.press("Lessons");
    for (const [at, name] of readdirSync(lessons).sort().entries()) {
      await visit.page.locator(".choice").nth(at).dispatchEvent("click");
      const [comment] = /^(#.*\n)+/.exec(startOf(name));
      const card = await visit.page.evaluate(async () => {
        const text = (selector) => document.querySelector(selector).textContent;
        const image = document.querySelector(".wanted img");
        await image?.decode();
        const paragraphs = [...document.querySelectorAll("#explanation p")];
        return {
          words: text("#lesson-title") + text("#explanation"),
          lead: text(".exercise b"),
          isWrapped: paragraphs.some((it) => /[\n`]/.test(it.textContent)),
          hasPicture: image !== null,
          isFolded: !text("#editor").includes("Your turn"),
        };
      });
      const checks = readFileSync(join(lessons, name, "checks.zel"), "utf8");
      assert.deepEqual(
        { ...card, words: letters(card.words) },
        {
          words: letters(comment.replace(/^#/gm, "")),
          lead: "Your turn:",
          isWrapped: false,
          hasPicture: checks.includes("same_picture"),
          isFolded: true,
        },
      );
    }
  }),
);

test(
  "a lesson's work keeps its comment, and messages count its lines as the editor does",
  visiting(async (visit) => {
    const key = "zelva.1/lesson/03_mending";
    await visit.choose("Lessons", "Read an error");
    await visit.editor.focus();
    // On focus the browser puts the cursor at the top, and the editor moves it back a moment later.
    await visit.page.waitForFunction(() =>
      getSelection().anchorNode.textContent.startsWith("prnt"),
    );
    await visit.page.keyboard.insertText("x = 1\n");
    const work = startOf("03_mending").replace("prnt", "x = 1\nprnt");
    assert.equal(await visit.page.evaluate((it) => localStorage.getItem(it), key), work);
    await visit.run();
    const line = work.split("\n").findIndex((it) => it.startsWith("prnt")) + 1;
    await visit.sees(".message .place", String(line));
    await visit.page.locator(".message .place button").click();
    await visit.sees(".cm-activeLineGutter", new RegExp(`^${line}$`));
    await visit.page.locator(".folded").click();
    assert.equal(await visit.program(), work);

    const older = "# Read an error\n#\n# Save it as it is.\n# My own note.\n\nprint 1\n";
    await visit.page.evaluate((it) => localStorage.setItem(...it), [key, older]);
    await visit.reload();
    assert.equal(await visit.program(), older);
    await visit.sees("#explanation", "Try it as it is");
  }),
);

test(
  "hints can be closed",
  visiting(async (visit) => {
    await visit.choose("Lessons", "Do it again");
    await visit.press("Hint");
    await visit.press("Close the hints");
    assert.equal(await visit.page.getByText("A square is the same thing").count(), 0);
    await visit.page.keyboard.press("Enter");
    await visit.sees("#hints", "A square is the same thing");
  }),
);

test(
  "a touch screen has keys for signs, which type where the cursor is",
  visiting(async (visit) => {
    assert.equal(await visit.page.locator("#signs").isVisible(), false);
    await useTouch(visit);
    await visit.write("x");
    for (const key of ["{", "}", "[", "]", "Cursor left", '"']) await visit.press(key);
    await visit.page.keyboard.type("7");
    assert.equal(await visit.program(), 'x{}["7]');
    await visit.line.focus();
    for (const key of ["[", "]"]) await visit.press(key);
    assert.equal(await visit.line.textContent(), "[]");
  }),
);

test(
  "a result does not stay beside another lesson or program",
  visiting(async (visit) => {
    const isWiped = () => visit.page.locator("#blocks:empty").waitFor({ state: "attached" });
    await visit.choose("Lessons", "Say hello");
    assert.match(await visit.run('print "Hello, world!"'), /Well done/);
    await visit.press("Next: Let the computer count");
    await isWiped();
    await visit.sees("#lesson-state", "Run checks your work");

    assert.match(await visit.run("print 7 * 24 * 60"), /Well done/);
    visit.page.once("dialog", (dialog) => dialog.accept());
    await visit.press("Start over");
    await isWiped();

    await visit.start("forward 50\nprint 7 * 24 * 60\nwait 600");
    await visit.sees("#blocks", "10080");
    await visit.choose("Examples", "race_chart");
    await visit.sees("#state", "Ready");
    await isWiped();
    assert.equal(await visit.page.locator("#stage").isVisible(), false);
  }),
);
