// Fetches the engine and starts the page.

import engineAddress from "engine-file";
import init, { catalogue } from "../generated/zelva";
import { App } from "./app";
import { byId, notify } from "./dom";
import { startSigns } from "./editor/signs";
import { startLooks } from "./looks";
import { startPanes } from "./panes";
import { say } from "./words";

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(engineAddress);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Not every server names this type, and compiling during the download needs it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

async function start(): Promise<void> {
  startLooks();
  startPanes();
  startSigns();
  const module = await compile();
  await init({ module_or_path: module });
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
