// Where the tools and the tests find things.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const page = fileURLToPath(new URL("..", import.meta.url));
export const root = resolve(page, "../../..");
export const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const site = join(target, "site");
