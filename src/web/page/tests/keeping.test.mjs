// Files, saved work and share links. What is pinned here must open in every later release.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { address, visiting } from "./browser.mjs";

const PINNED_LINK = "#v1=KyjKzCtRUDq6NzWnLFHhw_wJi5R0FMwUtBTMAQ";

const linkTo = (program) => `#v1=${deflateRawSync(program).toString("base64url")}`;

test(
  "a program, a file and the history survive a reload",
  visiting(async (visit) => {
    const program = 'print sum(column(load("data/žáci.csv"), "body"))';
    await visit.upload("žáci.csv", "jméno;body\nEva;3\nJan;4\n");
    await visit.sees("#file-list", "žáci.csv");
    assert.equal(await visit.run(program), "7\n");
    await visit.enter("6 * 7");
    await visit.reload();
    assert.equal(await visit.program(), program);
    assert.equal(await visit.run(), "7\n");
    await visit.line.press("ArrowUp");
    assert.equal(await visit.line.textContent(), "6 * 7");
  }),
);

test(
  "a dropped image is loaded by its name",
  visiting(async (visit) => {
    await visit.page.evaluate(async () => {
      const canvas = new OffscreenCanvas(3, 2);
      canvas.getContext("2d").fillRect(0, 0, 3, 2);
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await canvas.convertToBlob()], "black.png"));
      const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
      document.querySelector(".cm-content").dispatchEvent(drop);
    });
    await visit.sees("#file-list", "black.png");
    assert.equal(
      await visit.run('it = load_image "black.png"\nprint it.width, it.height'),
      "3 2\n",
    );
  }),
);

test(
  "work saved in format 1 opens",
  visiting(async (visit) => {
    await visit.page.evaluate(async () => {
      Object.assign(localStorage, {
        "zelva.1/open": "program/old",
        "zelva.1/program/old": 'print sum(column(load("old.csv"), "n"))',
        "zelva.1/example/race": "print 1",
        "zelva.1/lesson/02_calculating": "print 2",
        "zelva.1/done/01_hello": "",
        "zelva.1/history": '["3 + 4"]',
        "zelva.1/theme": "dark",
        "zelva.1/size": "115",
      });
      const done = (request) =>
        new Promise((resolve) => {
          request.onsuccess = () => resolve(request.result);
        });
      const database = await done(indexedDB.open("zelva.1", 1));
      const files = database.transaction("files", "readwrite").objectStore("files");
      await done(files.put(new TextEncoder().encode("n\n5\n6\n").buffer, "old.csv"));
    });
    await visit.reload();
    assert.equal(await visit.run(), "11\n");
    await visit.page.locator('html[data-theme="dark"][style*="115%"]').waitFor();
    await visit.line.press("ArrowUp");
    assert.equal(await visit.line.textContent(), "3 + 4");
    await visit.choose("Examples", "race");
    assert.equal(await visit.program(), "print 1");
    await visit.choose("Lessons", "2");
    assert.equal(await visit.program(), "print 2");
    await visit.press("Lessons");
    await visit.sees("#shelf", "Done: 1 of");
  }),
);

test(
  "a link of version 1 opens, does not run, and replaces nothing",
  visiting(async (visit) => {
    await visit.write('print "mine"');
    await visit.open(PINNED_LINK);
    assert.equal(await visit.program(), 'print "Želva 🐢", 6 * 7');
    assert.equal(await visit.enter("1"), "1\n");
    assert.doesNotMatch(await visit.ended(), /42/);
    assert.equal(await visit.run(), "Želva 🐢 42\n");
    await visit.write('print "changed"');
    await visit.page.waitForURL(address);
    await visit.reload();
    assert.equal(await visit.program(), 'print "changed"');
    await visit.open(PINNED_LINK);
    await visit.write('print "changed again"');
    for (const [name, text] of [
      ["program.zel", "mine"],
      ["shared.zel", "changed"],
    ]) {
      await visit.choose("My programs", name);
      assert.equal(await visit.program(), `print "${text}"`);
    }
  }),
);

test(
  "Share puts the program in the fragment",
  visiting(async (visit) => {
    await visit.write('print "ěščř"');
    await visit.press("Share");
    const [start, code] = (await visit.page.locator("#link:visible").inputValue()).split("#v1=");
    assert.equal(start, address);
    assert.equal(String(inflateRawSync(Buffer.from(code, "base64url"))), 'print "ěščř"');
  }),
);

test(
  "a link that cannot be opened says why",
  visiting(async (visit) => {
    for (const [link, words] of [
      [PINNED_LINK.slice(0, -6), "damaged"],
      ["#v1", "cut short"],
      ["#v1=", "cut short"],
      ["#v2=abc", "newer Zelva"],
      [linkTo("\n".repeat(1_000_001)), "more than 1 MB"],
      [linkTo("# A line.\n".repeat(100_000)), "came in a link"],
    ]) {
      await visit.open(link);
      await visit.sees("#notice", words);
    }
  }),
);

test(
  "a link opens as mail and chat programs pass it on",
  visiting(async (visit) => {
    for (const link of [
      `${PINNED_LINK}.`,
      `${PINNED_LINK}%3D%3D),`,
      PINNED_LINK.replace("=", "%3D").replace("_", "%5F"),
      PINNED_LINK.replace("Hhw", "H%0D%0Ahw"),
    ]) {
      await visit.open(link);
      assert.equal(await visit.program(), 'print "Želva 🐢", 6 * 7', link);
    }
  }),
);
