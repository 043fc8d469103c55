// A short visit in Firefox, and in WebKit with a stack as small as Safari's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { context } from "esbuild";
import { site } from "../tools/places.mjs";
import { eventually, firefox, webkit } from "./drivers.mjs";

const server = await context({});
const { port } = await server.serve({ servedir: site, host: "127.0.0.1", port: 0 });
after(() => server.dispose());

const recursion = (call) => `function f(n) { return 0 if n == 0 else ${call}[0] }\nf(25)`;

const PLAIN_RECURSION = "function g(n) { return 0 if n == 0 else 1 + g(n - 1) }\n";

/** Each is as deep as `docs/limits.md` promises for every browser. */
const DEEP_PROGRAMS = [
  `x = 1\nprint x${" + x".repeat(80)}`,
  `print "a"${".upper()".repeat(80)}`,
  `print ${"[".repeat(50)}${"]".repeat(50)}`,
  `${"if roll(d2) > 0 {\n".repeat(50)}print 1\n${"}\n".repeat(50)}`,
  `print ${"map([1], a => ".repeat(25)}a${")".repeat(25)}`,
  `${PLAIN_RECURSION}print g(200_000)`,
  PLAIN_RECURSION + recursion("map([g(500)], x => f(n - 1))"),
  recursion("map([n], x => f(x - 1))"),
  recursion("sorted([n], by: x => f(x - 1))"),
  'a = []; b = []\nrepeat 200 { a = [a]; b = [b] }\nprint a == b, "{a}".length',
  "a = d2\nrepeat 400 { a = a + d2 }\nprint mean(a), roll(a)",
];

for (const launch of [firefox, webkit]) {
  test(`the page works in ${launch.name}`, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const textOf = (selector) =>
      browser.evaluate((it) => document.querySelector(it).textContent, selector);
    const isShown = (selector) =>
      browser.evaluate((it) => document.querySelector(it).getClientRects().length > 0, selector);

    async function sees(selector, pattern) {
      const matches = async () => pattern.test(await textOf(selector));
      await eventually(matches).catch(async () => assert.match(await textOf(selector), pattern));
    }

    let links = 0;
    async function start(program) {
      const link = deflateRawSync(`# Link ${++links}.\n${program}`).toString("base64url");
      await browser.open(`http://127.0.0.1:${port}/#v1=${link}.`);
      await sees("#editor", new RegExp(`Link ${links}\\.`));
      await eventually(() => isShown("#run:enabled"));
      await browser.evaluate(() => document.querySelector("#state").replaceChildren());
      await browser.click("#run");
    }

    await t.test("a link opens, and its program draws and asks", async () => {
      await start('forward 50\nprint "Ahoj, " + ask("Who?")');
      await eventually(() => isShown("#answer"));
      await browser.type("#answer", "Eva");
      await browser.click("#question button");
      await sees("#output", /Ahoj, Eva/);
      await eventually(() => isShown("#stage canvas"));
      assert.equal(await isShown("#too-old"), false);
    });

    await t.test("Stop ends an endless loop", async () => {
      await start('print "going"\nn = 0\nwhile n >= 0 { n += 1 }');
      await sees("#output", /going/);
      await browser.click("#stop");
      await sees("#state", /Stopped/);
    });

    await t.test("a typed change and a saved file outlast a reload", async () => {
      await start('save table([{n: 42}]), "t.csv"');
      await eventually(() => isShown('#file-list[aria-busy="false"] li'));
      await start('print column(load("t.csv"), "n")');
      await sees("#state", /Finished/);
      await browser.type("#editor .cm-content", "  ");
      await eventually(() => browser.evaluate(() => location.hash === ""));
      await browser.reload();
      await sees("#state", /Ready/);
      await browser.click("#run");
      await sees("#output", /\[42\]/);
    });

    await t.test("the stated limits hold, and beyond them the page says why", async () => {
      for (const program of DEEP_PROGRAMS) {
        await start(program);
        await sees("#state", /Finished|error|afresh/);
        assert.equal(await textOf("#state"), "Finished", program);
      }
      await start(`x = 1\nprint x${" + x".repeat(2900)}`);
      await sees("#output", /2901|nested too deeply/);
      await start(`${PLAIN_RECURSION}function f(n) { return map([g(500)], x => f(x)) }\nf(1)`);
      await sees("#output", /needs a case in which it stops/);
    });
  });
}
