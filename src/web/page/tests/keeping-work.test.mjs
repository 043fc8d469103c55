// The ways in which a pupil could lose work: names, files, a full browser and a second tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Visit, visiting } from "./browser.mjs";

/** Presses a button and gives each of its questions a text, a yes or a no. Gives the questions. */
async function answering(visit, action, ...answers) {
  const questions = [];
  const asked = new Promise((resolve) => {
    visit.page.on("dialog", async function reply(dialog) {
      const answer = answers[questions.push(dialog.message()) - 1];
      const isLast = questions.length === answers.length;
      if (isLast) visit.page.off("dialog", reply);
      if (answer === false) await dialog.dismiss();
      else await dialog.accept(answer === true ? undefined : answer);
      if (isLast) resolve();
    });
  });
  await Promise.all([asked, typeof action === "string" ? visit.press(action) : action()]);
  return questions.join("\n");
}

async function secondTab(visit) {
  const other = new Visit(await visit.page.context().newPage());
  await other.open();
  return other;
}

async function addScript(visit, name, content) {
  await visit.upload(name, content);
  await visit.sees("#title", name.normalize().slice(0, -4));
}

const filesAreKept = (visit) =>
  visit.page.locator('#file-list[aria-busy="false"]').waitFor({ state: "attached" });
const SUM = 'print sum(column(load("t.csv"), "n"))';

test(
  "a program is renamed, but not over another, and undo outlasts that",
  visiting(async (visit) => {
    await addScript(visit, "taken.zel", "print 1");
    await addScript(visit, "mine.zel", "print 2");
    await visit.write("print 3");
    await visit.press("My programs");
    const asked = await answering(visit, "Rename mine.zel", "TAKEN", "hvězda.zel");
    assert.match(asked, /already have taken\.zel/);
    await visit.sees("#title", "hvězda.zel");
    await visit.sees(":focus", "hvězda.zel");
    await visit.editor.press("ControlOrMeta+z");
    await visit.reload();
    assert.equal(await visit.run(), "2\n");
    await visit.press("My programs");
    const names = await visit.page.locator(".programs .choice").allTextContents();
    assert.deepEqual(names, ["hvězda.zel", "program.zel", "taken.zel"]);
    await answering(visit, "Delete program.zel", true);
    await visit.sees(":focus", "taken.zel");
  }),
);

test(
  "choosing the open lesson again keeps undo",
  visiting(async (visit) => {
    await visit.choose("Lessons", "2");
    const start = await visit.program();
    await visit.write("oops");
    await visit.choose("Lessons", "2");
    await visit.editor.press("ControlOrMeta+z");
    assert.equal(await visit.program(), start);
  }),
);

test(
  "a file is replaced or removed only after a yes",
  visiting(async (visit) => {
    await visit.upload("t.csv", "n\n1\n");
    await visit.sees("#file-list", "t.csv");
    const replace = () => visit.upload("T.CSV", "n\n2\n");
    assert.match(await answering(visit, replace, false), /already have a file called t\.csv/);
    await answering(visit, "Remove t.csv", false);
    assert.equal(await visit.run(SUM), "1\n");
    await answering(visit, replace, true);
    assert.equal(await visit.run(), "2\n");
    await answering(visit, "Remove t.csv", true);
    await filesAreKept(visit);
    await visit.reload();
    assert.equal(await visit.page.locator("#file-list li").count(), 0);
  }),
);

test(
  "what a program saves is kept, and so is an added file that it replaces",
  visiting(async (visit) => {
    await visit.upload("t.csv", "n\n1\n");
    await visit.sees("#file-list", "t.csv");
    await visit.run('for n in 1..5 { save table([{n: n}]), "T.csv"\nsave "x", "{n}.txt" }');
    await visit.sees("#notice", "kept as t_old.csv");
    await filesAreKept(visit);
    await visit.reload();
    assert.equal(await visit.run(SUM), "5\n");
    assert.match(await answering(visit, "Remove saved files", true), /the 6 files/);
    await filesAreKept(visit);
    assert.deepEqual(await visit.page.locator("#file-list .name").allTextContents(), ["t_old.csv"]);
    assert.equal(String(await visit.download("t_old.csv")), "n\n1\n");
  }),
);

test(
  "a full browser says so until there is room again",
  visiting(async (visit) => {
    await addScript(visit, "big.zel", `#${"x".repeat(5000)}`);
    await visit.page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size >= 1; ) {
        try {
          localStorage.setItem(`filler ${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await addScript(visit, "new.zel", `print 7 #${"x".repeat(500)}`);
    await visit.sees("#unsaved:visible", "not saved");
    assert.ok((await visit.download("Download everything")).includes("new.zel"));
    await visit.press("My programs");
    await answering(visit, "Delete big.zel", true);
    await visit.page.locator("#unsaved").waitFor({ state: "hidden" });
    await visit.reload();
    assert.equal(await visit.run(), "7\n");
  }),
);

test(
  "a file that the browser refuses at the last moment is said to be unsaved",
  visiting(async (visit) => {
    await visit.page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...inputs) {
        put.apply(this, inputs).addEventListener("success", () => this.transaction.abort());
      };
    });
    await visit.upload("t.csv", "n\n1\n");
    await visit.sees("#unsaved:visible", "not saved");
    assert.equal(await visit.run(SUM), "1\n");
  }),
);

test(
  "the page asks for lasting storage, and tells of Safari's seven days if it is refused",
  visiting(async (visit) => {
    for (const isGranted of [false, true]) {
      await visit.reload();
      await visit.page.evaluate((answer) => {
        Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
        navigator.storage.persist = async () => answer;
      }, isGranted);
      await visit.write(`print ${isGranted}`);
      await visit.press("My programs");
      for (const place of ["#notice", "#shelf"]) {
        const words = await visit.page.locator(place).textContent();
        assert.equal(words.includes("seven days"), !isGranted);
      }
    }
  }),
);

test(
  "two tabs agree on programs, progress and files, and each keeps its own program",
  visiting(async (visit) => {
    await addScript(visit, "both.zel", "print 1");
    const other = await secondTab(visit);
    await other.write("print 2");
    await visit.sees("#editor", "print 2");
    await other.press("My programs");
    await answering(other, "Rename both.zel", "ours");
    await visit.sees("#title", "ours.zel");

    await visit.press("My programs");
    await answering(other, "Delete ours.zel", true);
    await visit.sees("#notice", "ours.zel was deleted in another tab");
    await answering(other, "New program", "ours");
    await visit.sees(".programs", "ours.zel");
    await visit.sees("#title", "program.zel");
    assert.match(await visit.program(), /Welcome/);

    await visit.press("Lessons");
    await other.page.evaluate(() => localStorage.setItem("zelva.1/done/01_hello", ""));
    await visit.sees("#shelf", "Done: 1 of");
    await other.upload("t.csv", "n\n4\n");
    await visit.sees("#file-list", "t.csv");
    await visit.reload();
    await visit.sees("#title", "program.zel");
    assert.equal(await visit.run(SUM), "4\n");
    await answering(other, "Remove t.csv", true);
    await visit.page.locator("#file-list li").waitFor({ state: "detached" });
    await other.reload();
    await other.sees("#title", "ours.zel");

    for (const tab of [visit, other]) await tab.choose("Lessons", "2");
    await other.write("print 5");
    await visit.sees("#editor", "print 5");
    assert.equal(await visit.program(), await other.program());
    await visit.write("print 6");
    await other.sees("#editor", "print 6");
    const work = await other.page.evaluate(() => localStorage["zelva.1/lesson/02_calculating"]);
    assert.equal(work, "print 6");
  }),
);

test(
  "scripts are decoded, and found whatever their case and normal form",
  visiting(async (visit) => {
    const windows1250 = Buffer.from('print "\x9elu\x9dou\xe8k\xfd"\r\n', "latin1");
    await addScript(visit, "želva.zel".normalize("NFD"), windows1250);
    await addScript(visit, "UP.ZEL", Buffer.from('\ufeffprint "kůň"', "utf16le"));
    await visit.upload("up.zel", 'use "Želva.zel"\nuse "želva.zel"\nuse "up.zel"');
    await visit.sees("#notice", "this one is called up_2.zel");
    assert.equal(await visit.run(), "žluťoučký\nkůň\n");
  }),
);

test(
  "lessons and examples read their own data, and the pupil's programs the pupil's",
  visiting(async (visit) => {
    await visit.upload("Pets.csv", "mine\n1\n");
    await visit.sees("#file-list", "Pets.csv");
    const look = 'print load("pets.csv")';
    assert.match(await visit.run(look), /mine/);
    await visit.choose("Lessons", "35");
    assert.match(await visit.run(look), /^\s*name/);

    await visit.choose("Examples", "pixels");
    await visit.run();
    const before = await visit.download("pixels.png");
    await visit.choose("Examples", "puzzle");
    await visit.run('save image(3, 3), "turtle-program.png"');
    await visit.sees("#file-list", "turtle-program.png");
    await visit.choose("Examples", "pixels");
    await visit.run();
    await visit.sees("#state", "Finished");
    assert.ok(before.equals(await visit.download("pixels.png")));
  }),
);
