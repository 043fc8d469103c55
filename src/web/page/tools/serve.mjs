// Serves the site to this computer alone, on the first free port from 8000.

import { existsSync } from "node:fs";
import { context } from "esbuild";
import { site } from "./places.mjs";

if (!existsSync(site)) {
  console.error("There is no site yet. Make it with: npm --prefix src/web/page run build");
  process.exit(1);
}
const server = await context({});
const { port } = await server.serve({ servedir: site, host: "127.0.0.1" });
console.log(`Zelva is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
