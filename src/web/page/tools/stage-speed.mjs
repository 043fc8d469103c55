// Measures the stage of the built site in headless Chromium, with the slider at its fastest.

import { browser, finish, page, type } from "./measuring.mjs";

const system = await browser.newBrowserCDPSession();

/** Of all the browser's processes. On a busy computer it says more than the clock does. */
async function processorSeconds() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** From a key to the last painted stroke. @param {string} name @param {string} key */
async function time(name, key) {
  const [used, start] = [await processorSeconds(), performance.now()];
  await page.keyboard.press(key);
  // A locator would look only twice a second.
  await page.waitForFunction(() =>
    document.querySelector("body:has(#stop:disabled) #stage canvas[aria-busy=false]"),
  );
  const seconds = [(performance.now() - start) / 1000, (await processorSeconds()) - used];
  const [clock, processor] = seconds.map((it) => it.toFixed(2));
  console.log(
    `${name}: ${clock} s (processor ${processor} s), ${await page.textContent("#state")}`,
  );
}

for (const program of [
  "forward 100",
  "repeat 200_000 { forward 100; left 91 }",
  "repeat 1_000_000 { forward 100; left 91 }",
  "repeat 1_000_000 { forward 2; face random(1..360) }",
]) {
  await type("Program", program);
  await time(program, "ControlOrMeta+Enter");
}

await type("Program", "while true { forward 100; left 91 }");
await page.keyboard.press("ControlOrMeta+Enter");
await page.waitForTimeout(3000);
await time("Stop in an endless drawing", "ControlOrMeta+.");
await type("Command", "show");
await time("`show` after it", "Enter");

await type(
  "Program",
  `view 400, 300
for t in 1..100_000 {
  clear
  for i in 1..200 { jump (i * 7 + t) % 400 - 200, (i * 13 + t) % 300 - 150; dot 8, hsl(i, 80, 50) }
  wait 0.005
}`,
);
await page.keyboard.press("ControlOrMeta+Enter");
await page.waitForTimeout(1000);
const used = await processorSeconds();
const frames = await page.evaluate(async () => {
  // A frame counts only if its first dot has moved.
  const { arc, clearRect } = CanvasRenderingContext2D.prototype;
  let [count, last, isFirst] = [0, 0, false];
  CanvasRenderingContext2D.prototype.clearRect = function (...all) {
    isFirst = true;
    clearRect.apply(this, all);
  };
  CanvasRenderingContext2D.prototype.arc = function (...all) {
    if (isFirst && all[0] !== last) [count, last] = [count + 1, all[0]];
    isFirst = false;
    arc.apply(this, all);
  };
  await new Promise((done) => setTimeout(done, 4000));
  return count / 4;
});
const cost = (1000 * ((await processorSeconds()) - used)) / (4 * frames);
console.log(`200 moving dots: ${frames} frames a second (processor ${cost.toFixed(1)} ms each)`);
await finish();
