// Finding things: the reference and its search, the keyboard's focus, and what axe-core sees.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { root } from "../tools/places.mjs";
import { visiting } from "./browser.mjs";

const hasFocus = ({ page }, selector) => page.locator(`${selector}:focus`).waitFor();

test(
  "the page finds first what help finds first",
  visiting(async (visit) => {
    await visit.press("Reference");
    const field = visit.page.getByRole("searchbox");
    const lines = readFileSync(join(root, "tests/suite/searches.txt"), "utf8").trim().split("\n");
    for (const line of lines.slice(1)) {
      const [name, searches] = line.split(": ");
      const firstFor = (input, all) =>
        all.map((value) => {
          Object.assign(input, { value }).dispatchEvent(new Event("input"));
          return [value, document.querySelector(".reference summary")?.textContent];
        });
      const [[, wanted], ...found] = await field.evaluate(firstFor, [
        name,
        ...searches.split(", "),
      ]);
      assert.ok(wanted, name);
      for (const [typed, first] of found) assert.equal(first, wanted, typed);
    }
    await field.fill("foward");
    await visit.sees("details[open] summary", "forward(distance)");
    await field.fill("xyzzy");
    await visit.sees("#shelf [role=status]", "Nothing matches");
  }),
);

test(
  "every example that the reference offers to run does",
  visiting(async (visit) => {
    await visit.press("Reference");
    const closed = visit.page.locator(".reference details:not([open])");
    // The topics, and then the entries in them.
    for (const inside of [".inside", ".inside .inside"]) {
      await closed.evaluateAll((all) => all.map((it) => it.toggleAttribute("open")));
      await visit.page.locator(inside).first().waitFor();
    }
    const { count, faults } = await visit.page.evaluate(async () => {
      const find = (selector) => document.querySelector(selector);
      const until = async (isSo) => {
        do await new Promise((done) => setTimeout(done, 5));
        while (!isSo());
      };
      const offers = [...document.querySelectorAll(".reference .sample button")];
      find("#close-shelf").click();
      const faults = [];
      for (const offer of offers) {
        offer.click();
        await until(() => find("#state").textContent === "Ready");
        find("#run").click();
        await until(() => !/Ready|Running/.test(find("#state").textContent));
        const isFine = /Finished|Waiting/.test(find("#state").textContent);
        if (!isFine || find(".message.error")) faults.push(offer.parentElement.textContent);
      }
      return { count: offers.length, faults };
    });
    assert.deepEqual(faults, []);
    assert.ok(count > 250, `only ${count}`);
  }),
);

test(
  "F1 looks the word at the cursor up, and Esc leads back",
  visiting(async (visit) => {
    await visit.write("x = sqrt");
    await visit.page.keyboard.press("F1");
    await visit.sees("details[open] summary", "sqrt(");
    await visit.page.keyboard.type("input");
    await visit.sees("details[open] summary", "ask(");
    await visit.page.keyboard.press("Escape");
    await hasFocus(visit, "#editor .cm-content");
    await visit.page.locator("#look-up").click();
    await visit.sees("details[open] summary", "sqrt(");
  }),
);

test(
  "the open list of lessons does not lie between the editor and Reference",
  visiting(async (visit) => {
    await visit.press("Lessons");
    await visit.page.locator(".choice").first().click();
    await visit.editor.press("Escape");
    let presses = 0;
    const isThere = () => visit.page.locator("[value=reference]:focus").count();
    while (presses++ < 60 && !(await isThere())) await visit.page.keyboard.press("Shift+Tab");
    assert.ok(presses <= 12, `${presses} presses`);
  }),
);

test(
  "the focus has somewhere to go after Next, a solution and a deletion",
  visiting(async (visit) => {
    visit.page.on("dialog", (dialog) => dialog.accept("extra"));
    await visit.choose("Lessons", "Meet the turtle");
    for (const label of ["Hint", "Another hint", "Show a solution"]) await visit.press(label);
    await hasFocus(visit, "#hints > :last-child");
    await visit.run(await visit.page.locator("#hints > :last-child").textContent());
    await visit.press("Next: Do it again");
    await hasFocus(visit, "#lesson-title");

    await visit.press("My programs");
    await visit.press("New program");
    await visit.press("Delete extra.zel");
    await hasFocus(visit, "#shelf .choice");

    await visit.upload("t.csv", "a\n1\n");
    await visit.page.locator("#file-list .remove").click();
    await hasFocus(visit, "#files button");
  }),
);

for (const theme of ["light", "dark"]) {
  test(
    `axe-core finds nothing serious in the ${theme} theme`,
    visiting(async (visit) => {
      const { page } = visit;
      const faults = [];
      const look = async (state) => {
        const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
        for (const { impact, id, nodes } of violations) {
          if (!["serious", "critical"].includes(impact)) continue;
          faults.push(...nodes.map((node) => `${state}: ${id} at ${node.target}`));
        }
      };
      await page.emulateMedia({ colorScheme: theme });
      await page.evaluate(axe.source);
      await visit.upload("t.csv", "a,b\n1,x\n");
      await visit.press("My programs");
      await visit.run(
        'show load("t.csv"); show d6; circle 50 # ring\nrepeat 60 { print 1 }\n[][1]',
      );
      await look("results");
      await visit.press("Examples");
      await visit.run(`repeat 99 { print "a  b" * 60 }\n${"\n".repeat(60)}`);
      await look("long text");
      await visit.press("Reference");
      await page.getByRole("searchbox").fill("circle");
      await visit.start('ask "Who?"');
      await visit.isAsking();
      await look("a question");
      await visit.press("Lessons");
      await page.locator(".choice", { hasText: "A red triangle" }).click();
      while (await page.locator("#hint").isEnabled()) await page.locator("#hint").click();
      await visit.run();
      await look("a failed lesson");
      await visit.run(await page.locator("#hints > :last-child").textContent());
      await look("a finished lesson");
      await visit.write("xs = [1, 2]\nforward 50\nprint xs");
      await page.locator("#step").click();
      await visit.sees("#stepper", "runs next");
      await page.keyboard.press("F10");
      await visit.sees("#stepper dt", "xs");
      await look("stepping");
      await visit.press("Stop");
      await page.locator("#close-shelf").click();
      await visit.press("Share");
      await page.locator("#sharing").waitFor();
      await look("sharing");
      await visit.press("Close");
      await page.setViewportSize({ width: 390, height: 720 });
      await look("a phone");
      assert.deepEqual(faults, []);
    }),
  );
}
