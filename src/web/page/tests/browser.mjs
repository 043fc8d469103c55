// Headless Chromium on the built site. CHROMIUM names the browser, and ZELVA the native program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";
import { site } from "../tools/places.mjs";

// The tests read English, whatever the language of the machine.
process.env.ZELVA_LANGUAGE = "en";

const server = await context({});
const { port } = await server.serve({ servedir: site, host: "127.0.0.1", port: 0 });
export const address = `http://127.0.0.1:${port}/`;

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--accept-lang=en-US"],
});
after(() => Promise.all([browser.close(), server.dispose()]));

/** The page as a user works it. */
export class Visit {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Program" });
    this.line = page.getByRole("textbox", { name: "Command" });
  }

  async open(suffix = "") {
    await this.page.goto("about:blank");
    await this.page.goto(address + suffix);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  ready() {
    return this.page.locator("#run:enabled").waitFor({ state: "attached" });
  }

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async choose(list, name) {
    await this.press(list);
    await this.page.locator(".choice", { has: this.page.getByText(name, { exact: true }) }).click();
    if (await this.page.locator("#shelf").isVisible()) await this.page.click("#close-shelf");
  }

  async write(program) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(program);
  }

  async program() {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async start(program) {
    if (program !== undefined) await this.write(program);
    await this.editor.press("ControlOrMeta+Enter");
  }

  async ended() {
    await this.page.locator("#stop:disabled").waitFor();
    return this.page.locator("#blocks").textContent();
  }

  async run(program) {
    await this.start(program);
    return this.ended();
  }

  /** Gives the last block of the output. */
  async enter(entry) {
    await this.line.focus();
    await this.page.keyboard.insertText(entry);
    await this.line.press("Enter");
    await this.isAsking();
    return this.page.locator("#blocks > :last-child").textContent();
  }

  /** Waits until the program has either ended or asked something. */
  async isAsking() {
    await this.page.locator("#stop:disabled, #question.asking:visible").waitFor();
    return this.page.locator("#question.asking").isVisible();
  }

  async answer(line) {
    await this.page.locator(".asking #answer:visible").fill(line);
    await this.page.keyboard.press("Enter");
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path());
  }

  upload(name, content) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    return this.page.locator("#file-chooser").setInputFiles(file);
  }
}

/** A test in a browser that has never seen the page. It may not fail or reach another site. */
export function visiting(work, suffix = "", settings = {}) {
  return async () => {
    const profile = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      serviceWorkers: "block",
      ...settings,
    });
    const faults = [];
    profile.setDefaultTimeout(30_000);
    profile.on("weberror", (event) => faults.push(event.error()));
    profile.on("request", (request) => {
      const url = request.url();
      if (!url.replace(/^blob:/, "").startsWith(address)) faults.push(url);
    });
    try {
      const visit = new Visit(await profile.newPage());
      await visit.open(suffix);
      await work(visit);
      assert.deepEqual(faults, []);
    } finally {
      await profile.close();
    }
  };
}
