// The page in Czech and Slovak. The expected words are read from the translations' own files.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { context } from "esbuild";
import { unzipSync, zipSync } from "fflate";
import { po } from "gettext-parser";
import { root, site, target } from "../tools/places.mjs";
import { browser, Visit, visiting } from "./browser.mjs";

const zelva = process.env.ZELVA ?? join(target, "release", "zelva");
const lessons = readdirSync(join(root, "scripts/lessons")).sort();
const fileOf = (lesson, name) => readFileSync(join(root, "scripts/lessons", lesson, name), "utf8");
const [cs, sk] = ["cs", "sk"].map((code) => {
  const { translations } = po.parse(readFileSync(join(root, `src/locales/po/${code}.po`)));
  return { code, page: translations.page, say: (english) => translations.page[english].msgstr[0] };
});

const ENGLISH = /\b(the|is|of|you|your|with|this|that|has|are|not|here)\b/i;
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true };
/** What a pupil might try first in each of the first ten lessons. */
const WRONG = [
  "print Hello, world!",
  "print 7 * 24",
  'prnt "Roses are red,"',
  "forward 50\nleft 90\nforward 50\nleft 90\nforward 50",
  "repeat 4 { forward 100; right 90 }",
  'color "green"\nrepeat 3 { forward 120; left 120 }',
  "price = 120\npupils = 27\ntotal = price + pupils",
  "step = 10\nrepeat 20 { forward step; left 90 }\nstep += 10",
  'name = "Eva"\nage = 15\nprint "{name} will be {age} next year."',
  'for n in 1..9 { print "{n} x 7 = {n * 7}" }',
];

const languageOf = ({ page }) => page.locator("html").getAttribute("lang");
const stored = ({ page }, key) => page.evaluate((it) => localStorage[`zelva.1/${it}`], key);
const speaking = (locale, work, settings) => visiting(work, "", { locale, ...settings });

async function switchTo(visit, label) {
  const { page } = visit;
  await Promise.all([page.waitForEvent("load"), page.selectOption("#language", { label })]);
  await visit.ready();
}

/** Whatever is not code, and is either one of the page's English texts or has English words. */
async function assertNoEnglish(visit, language) {
  const texts = await visit.page.evaluate(() =>
    [
      ...document.querySelectorAll(
        "body *:not(noscript, .cm-content *, :is(code, pre, .code, .text), :is(code, pre, .code, .text) *)",
      ),
    ]
      .flatMap((it) => [
        ...[...it.childNodes].map((node) => node instanceof Text && node.data),
        ...["title", "aria-label", "placeholder", "alt"].map((name) => it.getAttribute(name)),
        getComputedStyle(it, "::before").content,
      ])
      .flatMap((text) => (text ? text.trim() : [])),
  );
  const isLeft = (text) => Object.hasOwn(language.page, text) && language.say(text) !== text;
  const hasEnglish = (text) => ENGLISH.test(text.replace(/`.*?`|\S*[^\0-~]\S*/g, ""));
  assert.deepEqual([...new Set(texts.filter((text) => isLeft(text) || hasEnglish(text)))], []);
}

for (const [locale, code, run] of [
  ["sk-SK", "sk", "Spustiť"],
  ["de-DE", "en", "Run"],
]) {
  test(
    `a browser in ${locale} gets ${code}, and fetches no other language`,
    speaking(locale, async (visit) => {
      const fetched = [];
      visit.page
        .context()
        .on("request", (it) => fetched.push(/languages\/(\w+)/.exec(it.url())?.[1]));
      await visit.reload();
      await visit.run("prnit 1");
      assert.equal(await languageOf(visit), code);
      assert.equal(await visit.page.locator("#run").textContent(), run);
      assert.deepEqual(fetched.filter(Boolean), code === "en" ? [] : [code, code]);
    }),
  );
}

test(
  "a script may ask for a language that is not the page's",
  speaking("cs-CZ", async (visit) => {
    for (const [code, turtle] of Object.entries({ sk: /korytnačk/i, en: /turtle/i, cs: /želv/i })) {
      assert.match(await visit.run(`language "${code}"\nhelp "forward"`), turtle);
    }
    assert.match(await visit.run('language "xx"'), /Chyba:.*"xx"/);
  }),
);

test(
  "the switch is remembered, and keeps progress, work and the open program",
  visiting(async (visit) => {
    const { page } = visit;
    await visit.choose("Lessons", "1");
    await visit.run('print "Hello, world!"');
    await visit.choose("Lessons", "2");
    await visit.editor.press("ControlOrMeta+End");
    await page.keyboard.insertText("x = 1\n");
    const inEnglish = await stored(visit, "lesson/02_calculating");

    await switchTo(visit, "Čeština");
    await visit.sees("#title", "02_calculating");
    assert.match(await visit.program(), /^# [^\n]*⋯\nprint todo\nx = 1\n$/);
    assert.equal(String(await visit.download(cs.say("Download"))), inEnglish);
    await visit.choose(cs.say("Lessons"), "3");
    await visit.editor.press("ControlOrMeta+End");
    await page.keyboard.insertText("y = 2\n");
    assert.doesNotMatch(await stored(visit, "lesson/03_mending"), /Your turn/);

    await switchTo(visit, "Slovenčina");
    await visit.open();
    assert.equal(await languageOf(visit), "sk");
    assert.match(await visit.program(), /^# [^\n]*⋯\nprnt.*\ny = 2\n$/s);
    await visit.press(sk.say("Lessons"));
    assert.equal(await page.locator(".badge.done").count(), 1);
    await visit.choose(sk.say("My programs"), "program.zel");
    await visit.sees("#editor", sk.say("Welcome to Zelva! Press Run."));

    await visit.press(sk.say("Reference"));
    await page.keyboard.type("gcd");
    await visit.press(sk.say("Open in the editor"));
    const unsaved = await visit.program();
    await switchTo(visit, "English");
    assert.equal(await visit.program(), unsaved);
    await switchTo(visit, "Čeština");
    assert.equal(await visit.program(), unsaved);
  }),
);

test(
  "the switch works where nothing can be stored, and tells when a language does not come",
  visiting(async (visit) => {
    const { page } = visit;
    await page.route("**/languages/sk-*", (route) => route.abort());
    await page.selectOption("#language", "sk");
    await visit.sees("#notice", "could not be fetched: Slovenčina");
    assert.equal(await page.inputValue("#language"), "en");
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("It is full.");
      };
    });
    page.on("dialog", (dialog) => dialog.accept());
    await switchTo(visit, "Čeština");
    assert.equal(await languageOf(visit), "cs");
  }),
);

test(
  "an old browser is told so in its language",
  speaking("sk-SK", async (visit) => {
    await visit.page.addInitScript(() => delete window.DecompressionStream);
    await visit.page.route("**/page-*.js", (route) => route.fulfill({ body: "" }));
    await visit.page.reload();
    await visit.sees("#too-old:visible", "prehliadač");
  }),
);

test("one visit is enough to work offline in its language", async (t) => {
  const server = await context({});
  const { port } = await server.serve({ servedir: site, host: "127.0.0.1", port: 0 });
  const profile = await browser.newContext({ locale: "cs-CZ" });
  t.after(() => Promise.all([profile.close(), server.dispose()]));
  const visit = new Visit(await profile.newPage());
  await visit.page.goto(`http://127.0.0.1:${port}/`);
  await visit.page.evaluate(async () => {
    while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 50));
  });
  await server.dispose();
  await visit.reload();
  assert.match(await visit.run("print 1 / 0"), /^Chyba:.*nul/i);
});

test(
  "a zip is continued by `zelva learn` in another language, and comes back",
  speaking("cs-CZ", async (visit) => {
    await visit.choose(cs.say("Lessons"), "1");
    await visit.run('print "Hello, world!"');
    await visit.press(cs.say("My programs"));
    const files = unzipSync(await visit.download(cs.say("Download everything")));
    const cwd = mkdtempSync(join(tmpdir(), "zelva-"));
    try {
      for (const [path, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), bytes);
      }
      const env = { ...process.env, ZELVA_LANGUAGE: join(root, "src/locales/po/sk.po") };
      const learnt = spawnSync(zelva, ["learn"], { cwd, env, input: "q\n" });
      assert.match(String(learnt.stdout), /Lekcia 2 /);
      files["02_calculating.zel"] = readFileSync(join(cwd, "02_calculating.zel"));
    } finally {
      rmSync(cwd, { recursive: true });
    }
    await visit.upload("work.zip", zipSync(files));
    await visit.sees("#notice", "work.zip");
    assert.equal(await stored(visit, "lesson/02_calculating"), undefined);
  }),
);

for (const [language, word, name, found] of [
  [
    cs,
    "seřadit",
    "sort",
    /^(Našel se 1 výsledek|Našlo se ([5-9]|\d\d) výsledků|Našly se [234] výsledky)\.$/,
  ],
  [
    sk,
    "zamiešať",
    "shuffle",
    /^(Našiel sa 1 výsledok|Našlo sa ([5-9]|\d\d) výsledkov|Našli sa [234] výsledky)\.$/,
  ],
]) {
  const { code, say } = language;

  test(
    `the main screens have no English in ${code}, and the search takes its words`,
    speaking(code, async (visit) => {
      const { page } = visit;
      for (const list of ["Lessons", "Examples", "My programs", "Reference"]) {
        await visit.press(say(list));
        await assertNoEnglish(visit, language);
      }
      await page.keyboard.insertText(word);
      await visit.sees("details[open] summary code", name);
      await visit.sees("#shelf [role=status]", found);
      await visit.run("forward 50\nprint 2d6\ncheck 1 == 1\ncheck 1 == 2\nprint [1][3]");
      await visit.editor.press("ControlOrMeta+f");
      await page.locator("#step").click();
      await visit.sees("#stepper", say("Next"));
      await assertNoEnglish(visit, language);
    }),
  );

  test(
    `every lesson's card in ${code} finds the exercise, and its comment is folded`,
    speaking(code, async (visit) => {
      const { page } = visit;
      await visit.press(say("Lessons"));
      const leads = new Set();
      for (const [at, lesson] of lessons.entries()) {
        await page.locator(".choice").nth(at).dispatchEvent("click");
        leads.add(await page.locator(".exercise b").first().textContent());
        assert.equal(await page.locator(".folded").count(), 1, lesson);
      }
      assert.match([...leads].join(), /^[^,]+:$/);
    }),
  );

  test(
    `the first ten lessons can be done in ${code} on a phone`,
    speaking(
      code,
      async (visit) => {
        const { page } = visit;
        await visit.press(say("Lessons"));
        await page.locator(".choice").first().click();
        for (const [at, wrong] of WRONG.entries()) {
          await visit.sees("#title", lessons[at]);
          await visit.press(say("Hint"));
          await visit.run(wrong);
          await visit.sees("#state", say("Ended with an error"));
          await assertNoEnglish(visit, language);
          await visit.run(fileOf(lessons[at], "solution.zel"));
          await visit.sees(".remark.good", say("Well done! Every check passes."));
          const spills = await page.$$eval("html, #room, #tabs, .toolbar", (all) =>
            all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
          );
          assert.deepEqual(spills, []);
          await page.locator(".remark.good button").click();
        }
      },
      PHONE,
    ),
  );
}
