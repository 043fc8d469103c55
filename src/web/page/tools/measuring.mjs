// The built site, open in headless Chromium, for the tools that measure it.

import { context } from "esbuild";
import { chromium } from "playwright-core";
import { site } from "./places.mjs";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});

/** @type {import("esbuild").BuildContext[]} */
const servers = [];

/** Serves a folder to this computer alone, and opens it. @param {string} folder */
export async function open(folder) {
  const server = await context({});
  servers.push(server);
  const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
  const tab = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    locale: "en-GB",
  });
  tab.setDefaultTimeout(300_000);
  await tab.goto(`http://127.0.0.1:${port}/`);
  return tab;
}

export const page = await open(site);
await page.locator("#run:enabled").waitFor();

/** @param {string} box @param {string} code */
export async function type(box, code) {
  await page.getByRole("textbox", { name: box }).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

export function finish() {
  return Promise.all([browser.close(), ...servers.map((server) => server.dispose())]);
}
