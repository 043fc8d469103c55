// With no network, across a new release, and in a browser that is too old.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { site } from "../tools/places.mjs";
import { browser, Visit, visiting } from "./browser.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const HASH = /-\w{8}(?=\.(js|css|wasm|txt))/g;

const built = readdirSync(site, { withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ name }) => [name, readFileSync(join(site, name))]);

const languages = readdirSync(join(site, "languages"))
  .map((name) => `languages/${name}`)
  .map((name) => [name, readFileSync(join(site, name))]);

/** The site as if it were another release: every hashed name is new, and so is the title. */
function release(title) {
  const renamed = (text) => text.replace(HASH, `$&-${title}`).replace("<title>", `$&${title} `);
  const changed = (name, bytes) => (extname(name) in TYPES ? renamed(String(bytes)) : bytes);
  return new Map(
    [...built, ...languages].map(([name, bytes]) => [renamed(name), changed(name, bytes)]),
  );
}

test("after one visit the page works offline, and takes up only a whole release", async (t) => {
  let files = release("one");
  const server = createServer((request, response) => {
    if (!files) return request.socket.destroy();
    const name = request.url.replace(/^\/school\/|\?.*/g, "") || "index.html";
    response.writeHead(files.has(name) ? 200 : 404, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      "Cache-Control": "no-store",
    });
    response.end(files.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = await browser.newContext();
  t.after(() => profile.close().then(() => server.close()));
  const visit = new Visit(await profile.newPage());
  const { page } = visit;
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing) await new Promise((resume) => setTimeout(resume, 50));
    });
  const canFetch = (title, start) =>
    page.evaluate(
      (name) =>
        fetch(name).then(
          ({ ok }) => ok,
          () => false,
        ),
      [...release(title).keys()].find((name) => name.startsWith(start)),
    );

  async function worksOffline(title) {
    files = undefined;
    await visit.reload();
    assert.match(await page.title(), new RegExp(`^${title} `));
    assert.equal(await visit.run("print 6 * 7"), "42\n");
  }

  await page.goto(`http://127.0.0.1:${server.address().port}/school/?seed=1`);
  await page.evaluate(async () => {
    while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 50));
  });
  await canFetch("one", "languages/cs");
  await worksOffline("one");
  assert.ok(await canFetch("one", "languages/cs"));

  files = new Map([...release("half")].filter(([name]) => !name.endsWith(".wasm")));
  await update();
  await worksOffline("one");

  files = release("two");
  await update();
  assert.ok(await canFetch("one", "worker"));
  await worksOffline("two");
  assert.ok(await canFetch("two", "languages/cs"));
  assert.ok(!(await canFetch("two", "languages/sk")));

  files = release("three");
  await visit.reload();
  assert.match(await page.title(), /^three /);
});

test(
  "the page can be installed",
  visiting(async ({ page }) => {
    const session = await page.context().newCDPSession(page);
    const { errors, data } = await session.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { display, icons } = JSON.parse(data);
    assert.equal(display, "standalone");
    const sizes = icons.map(({ src }) => readFileSync(join(site, src)).readUInt32BE(16));
    assert.deepEqual(sizes, [192, 512]);
  }),
);

test(
  "an old browser is told so, even if it cannot parse the page's script",
  visiting(async (visit) => {
    const { page } = visit;
    assert.ok(await page.locator("#too-old").isHidden());
    await page.addInitScript(() => delete window.DecompressionStream);
    await visit.open("#v1=KyjKzCtRUDq6NzWnLFHhw_wJi5R0FMwUtBTMAQ");
    await visit.sees("#notice", "too old for links");
    await page.route("**/page-*.js", (route) => route.fulfill({ body: "" }));
    await page.reload();
    await visit.sees("#too-old:visible", "Safari 16.4");
    const [, check] = built.find(([name]) => name.startsWith("too-old"));
    assert.doesNotMatch(String(check), /=>|\?\.|`|\b(let|const)\b|catch\s*\{/);
  }),
);

test("all that a first visit fetches is at most 3.5 MB gzipped", () => {
  const size = built.reduce((sum, [, bytes]) => sum + gzipSync(bytes).length, 0);
  assert.ok(size <= 3_500_000, `${size} bytes`);
});
