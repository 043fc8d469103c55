// The stage, judged by the pixels of its canvas; and keys and clicks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, browser, Visit, visiting } from "./browser.mjs";

const [SLOWEST, AT_ONCE] = ["Home", "End"];
const [RED, BLUE, SKIN] = ["255,0,0", "0,0,255", "76,154,82"];

const canvas = (visit) => visit.page.locator("#stage canvas");

/** The number of pixels of a colour, and their box, in steps from the canvas's middle. */
function inked(element, colour) {
  const { width, height } = element;
  const { data } = element.getContext("2d").getImageData(0, 0, width, height);
  const [red, green, blue] = colour.split(",").map(Number);
  const box = { count: 0, left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] !== red || data[at + 1] !== green || data[at + 2] !== blue) continue;
    const x = ((at / 4) % width) - Math.floor(width / 2);
    const y = Math.floor(height / 2) - Math.floor(at / 4 / width);
    box.count++;
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.bottom, box.top] = [Math.min(box.bottom, y), Math.max(box.top, y)];
  }
  return box;
}

async function ink(visit, colour) {
  await visit.page.locator("#stage canvas[aria-busy=false]").waitFor();
  return canvas(visit).evaluate(inked, colour);
}

async function until(look, isRight) {
  for (let tries = 0; tries < 600; tries++) {
    const seen = await look();
    if (isRight(seen)) return seen;
    await new Promise((done) => setTimeout(done, 30));
  }
  assert.fail(`It never came true: ${isRight}`);
}

const near = (found, wanted, within = 2) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not about ${wanted}`);

async function setSpeed(visit, key) {
  await visit.run("jump 0, 0");
  await visit.page.getByRole("slider", { name: "Speed" }).press(key);
}

/** Where on the page a point of an unmoved drawing is. */
async function placeOf(visit, x, y) {
  const box = await canvas(visit).boundingBox();
  return [
    box.x + Math.floor(box.width / 2) + x + 0.5,
    box.y + Math.floor(box.height / 2) - y + 0.5,
  ];
}

test(
  "a step is a pixel until the drawing outgrows the stage, and turtles keep their size",
  visiting(async (visit) => {
    await setSpeed(visit, AT_ONCE);
    for (const length of [70, 100]) {
      await visit.run(`color "red"; forward ${length}; jump 0, 50; color "black"`);
      near((await ink(visit, RED)).right, length);
    }
    const turtle = await ink(visit, SKIN);
    await visit.run('color "red"; width 900; forward 90000; jump 0, 9000; color "black"');
    const line = await ink(visit, RED);
    near(line.right - line.left, (await canvas(visit).boundingBox()).width, 70);
    const same = await ink(visit, SKIN);
    near(same.right - same.left, turtle.right - turtle.left);

    await visit.run('view 200, 100; background "blue"; color "red"; width 3; forward 500');
    assert.equal((await ink(visit, RED)).right, 99);
    const paper = await ink(visit, BLUE);
    assert.deepEqual([paper.right - paper.left + 1, paper.top - paper.bottom + 1], [200, 100]);

    await visit.run(
      "a = turtle(x: -80)\nfunction f() { t = turtle(y: 80) }\nf()\nb = turtle(x: 80)",
    );
    const herd = await ink(visit, SKIN);
    assert.ok(herd.left < -80 && herd.right > 80 && herd.top < 20, JSON.stringify(herd));
  }),
);

test(
  "a fill lies under its outline, in a small drawing and in a large one",
  visiting(async (visit) => {
    await setSpeed(visit, AT_ONCE);
    for (const shape of ["circle 50", "repeat 3000 { circle 50, 0.12 }"]) {
      await visit.run(`jump 0, -50; color "red"; width 10; begin_fill "blue"
${shape}; wait 0.2; end_fill; jump 150, 0; color "black"`);
      near((await ink(visit, BLUE)).count, Math.PI * 44.5 ** 2, 150);
      near((await ink(visit, RED)).top, 54);
    }
  }),
);

test(
  "the turtle walks with her command marked, text waits for her, and Stop leaves her there",
  visiting(async (visit) => {
    await setSpeed(visit, SLOWEST);
    await visit.start('n = 0; color "red"\nwhile true {\nforward 100\nn += 1; print "there"\n}');
    const look = () => canvas(visit).evaluate(inked, RED);
    const line = await until(look, (it) => it.right > 20);
    const output = await visit.page.locator("#blocks").textContent();
    await visit.sees(".drawing-code", "forward 100");
    await visit.press("Stop");
    await visit.ended();
    if (line.right < 60) assert.equal(output, "");
    const steps = Number(await visit.enter("n"));
    assert.ok(steps <= 2, String(steps));
    near((await ink(visit, SKIN)).right, 100 * steps + 14);
    assert.equal(await visit.page.locator(".drawing-code").count(), 0);
  }),
);

test(
  "a huge drawing ends at the usual speed, and an endless one can be stopped and shown",
  visiting(async (visit) => {
    assert.equal(await visit.run('repeat 50_000 { forward 100; left 91 }; print "ok"'), "ok\n");
    await visit.page.getByRole("slider", { name: "Speed" }).press(AT_ONCE);
    await visit.start('color "red"; width 3; while true { forward 100; left 91 }');
    const look = () => canvas(visit).evaluate(inked, RED);
    await until(look, (it) => it.count > 1000);
    await visit.press("Stop");
    await visit.ended();
    assert.equal(await visit.enter("show; print 1"), "1\n");
    assert.ok((await ink(visit, RED)).count > 1000);
    assert.equal(await visit.page.locator(".picture").count(), 0);
  }),
);

test(
  "the frames of an animation are seen whole",
  visiting(async (visit) => {
    const dots = 'for i in 1..9 { jump 20 * i, n % 50; dot 10, "red"; print i }; jump -99, 0';
    for (const rest of ["wait 0.01", "show"]) {
      await visit.start(`n = 0; while true { n += 1; clear; ${dots}; ${rest} }`);
      const look = () => canvas(visit).evaluate(inked, RED);
      // The first frame is walked, as nothing yet tells that more will follow.
      await until(look, (it) => it.right - it.left > 160 && it.bottom > 0);
      const heights = new Set();
      for (let frame = 0; frame < 15; frame++) {
        const { left, right, top } = await look();
        near(right - left, 168);
        heights.add(top);
      }
      assert.ok(heights.size > 1);
      await visit.reload();
    }
  }),
);

test(
  "pointing marks the code, also after zooming and panning, and the downloads are those of `save`",
  visiting(async (visit) => {
    await visit.run('print "žluť"; color "red"; forward 80; left 90; forward 60\nsave "a.svg"');
    await ink(visit, RED);
    await visit.page.mouse.move(...(await placeOf(visit, 80, 30)));
    await visit.sees(".drawing-code", /^forward 60$/);
    await visit.sees(".coordinates", /^(79|8[01]), (29|3[01])$/);
    await canvas(visit).press("+");
    await canvas(visit).press("ArrowRight");
    await ink(visit, RED);
    await visit.page.mouse.move(...(await placeOf(visit, 1.5 * 60 - 40, 0)));
    await visit.sees(".drawing-code", /^forward 80$/);
    await visit.page.mouse.down();
    await visit.page.mouse.move(...(await placeOf(visit, 1.5 * 60 - 40, -30)));
    await visit.page.mouse.up();
    near((await ink(visit, RED)).bottom, -30);
    await visit.press("Fit");
    near((await ink(visit, RED)).bottom, 0);
    const saved = await visit.download("Download");
    assert.ok((await visit.download("Download the drawing as SVG")).equals(saved));
    assert.equal(
      String((await visit.download("Download the drawing as PNG")).subarray(1, 4)),
      "PNG",
    );
  }),
);

test(
  "questions add no copy of the drawing, and a saved chart stays in sight",
  visiting(async (visit) => {
    await visit.start('color "red"; forward 50\nask "One?"\nforward 50\nask "Two?"');
    for (const length of [50, 100]) {
      await visit.page.locator(".asking #answer:visible").waitFor();
      near((await ink(visit, SKIN)).right, length + 14);
      await visit.answer("a");
      await visit.sees("#blocks", length === 50 ? "One? a" : "Two? a");
    }
    await visit.ended();
    assert.equal(await visit.page.locator(".picture").count(), 0);
    await visit.run('save bar_chart([3, 4]), "c.svg"\nforward 50');
    await visit.page.getByRole("img", { name: "c.svg" }).waitFor();
  }),
);

test(
  "the stage has the learner's drawing, and not that of the checks",
  visiting(async (visit) => {
    await visit.choose("Lessons", "Do it again");
    await visit.run('color "red"; forward 30; jump -50, 0');
    assert.equal((await ink(visit, "0,0,0")).count, 0);
    near((await ink(visit, RED)).right, 30);
  }),
);

test(
  "a function that a built-in calls draws once, though the turtle keeps it waiting",
  visiting(async (visit) => {
    const output = await visit.run(`color "red"; walked = map([10, 20], forward)
function f(n) { forward n; return -n }
print map([5, 15], f), sorted([10, 30], by: f), position()`);
    assert.equal(output, "[-5, -15] [30, 10] [90, 0]\n");
    near((await ink(visit, SKIN)).right, 90 + 14);
  }),
);

const ECHO = `view 200, 100
while true {
  key = next_key(); click = next_click()
  if key == "q" { break }
  if key != nothing { print key }
  if click != nothing { print click }
  wait 0.02
}`;

test(
  "keys and clicks go to the program that reads them, and not into the editor",
  visiting(async (visit) => {
    await visit.start(ECHO);
    await ink(visit, RED);
    for (const key of ["a", "Space", "Enter", "ArrowLeft", "Shift+B"]) {
      await visit.page.keyboard.press(key);
    }
    await visit.sees("#blocks", "B");
    await visit.page.mouse.click(...(await placeOf(visit, -30, 20)));
    await visit.sees("#blocks", "[");
    await visit.page.keyboard.press("q");
    assert.equal(await visit.ended(), "a\nspace\nenter\nleft\nB\n[-30, 20]\n");
    await visit.page.keyboard.press("x");
    assert.equal(await visit.program(), ECHO);
  }),
);

test("a touch screen has arrows and a space bar", async () => {
  const profile = await browser.newContext({ hasTouch: true, serviceWorkers: "block" });
  const visit = new Visit(await profile.newPage());
  await visit.page.goto(address);
  await visit.sees("#state", "Ready");
  await visit.start(ECHO);
  for (const name of ["Up", "Space"]) {
    await visit.page.locator(".pad").getByRole("button", { name }).tap();
  }
  await visit.sees("#blocks", "space");
  await visit.page.keyboard.press("q");
  assert.equal(await visit.ended(), "up\nspace\n");
  await profile.close();
});
