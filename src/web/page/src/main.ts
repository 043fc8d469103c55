// Fetches the engine and starts the page.

import engineAddress from "engine-file";
import init, { catalogue, speak } from "../generated/zelva";
import { App } from "./app";
import { byId, notify } from "./dom";
import { startSigns } from "./editor/signs";
import { loadLanguage, spoken, wantedLanguage } from "./languages/choice";
import { languageFile } from "./languages/files";
import { startLooks } from "./looks";
import { startPanes } from "./panes";
import { say, translateWithin } from "./words";

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(engineAddress);
  if (!response.ok)
    throw new Error(say("The server answered {status}.", { status: response.status }));
  // Not every server names this type, and compiling during the download needs it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

async function translate(): Promise<void> {
  await loadLanguage(wantedLanguage());
  document.documentElement.lang = spoken.code;
  translateWithin(document);
  document.body.classList.remove("untranslated");
}

async function start(): Promise<void> {
  const compiled = compile();
  // Its failure is told below, once there are words for it.
  compiled.catch(() => {});
  await translate();
  startLooks();
  startPanes();
  startSigns();
  const module = await compiled;
  await init({ module_or_path: module });
  const zelvaHost = { language_file: (code: string) => languageFile(code, spoken) };
  Object.assign(globalThis, { zelvaHost });
  speak(spoken.code);
  await new App(module, JSON.parse(catalogue())).start();
  // Only a page that came over HTTPS can have one. Without it, the page just needs the network.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error: unknown) => {
  byId("state").textContent = say("Not started");
  if (!byId("too-old").hidden) return;
  notify(
    location.protocol === "file:"
      ? say("This page must come from a web server. It cannot be opened as a file.")
      : say("Zelva could not start. Reload the page, or try a newer browser. ({reason})", {
          reason: String(error),
        }),
  );
});
