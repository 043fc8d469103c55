// Firefox and WebKit as Debian packs them, behind the few commands that their tests need.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

/** What Safari gives a worker. WebKit on Linux would give more. */
const SAFARI_STACK = 512 * 1024;

/** Tries until `attempt` gives something true. */
export async function eventually(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`This never came true: ${attempt}`);
    } catch (error) {
      if (tries === 600) throw error;
    }
    await sleep(100);
  }
}

export async function firefox() {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 120_000,
    extraPrefsFirefox: { "intl.accept_languages": "en-US" },
  });
  const page = await browser.newPage();
  await page.setViewport({ width: 1366, height: 768 });
  return {
    open: (address) => page.goto(address),
    reload: () => page.reload(),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    evaluate: (work, input) => page.evaluate(work, input),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function webkit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env: {
      ...process.env,
      LC_ALL: "C.UTF-8",
      LANGUAGE: "en",
      JSC_maxPerThreadStackUsage: String(SAFARI_STACK),
    },
    stdio: "ignore",
    detached: true,
  });
  await once(driver, "spawn");
  const end = () => process.kill(-driver.pid);
  let base = `http://127.0.0.1:${port}`;

  async function send(path, inputs, method = "POST") {
    const response = await fetch(base + path, { method, body: JSON.stringify(inputs) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  async function element(value) {
    const found = await send("/element", { using: "css selector", value });
    return `/element/${Object.values(found)[0]}`;
  }

  try {
    await eventually(() => send("/status", undefined, "GET"));
    base += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  } catch (error) {
    end();
    throw error;
  }
  return {
    open: (url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    click: async (selector) => send(`${await element(selector)}/click`, {}),
    type: async (selector, text) => send(`${await element(selector)}/value`, { text }),
    evaluate: (work, input) =>
      send("/execute/sync", { script: `return (${work})(arguments[0])`, args: [input ?? null] }),
    close: () => send("", undefined, "DELETE").finally(end),
  };
}
