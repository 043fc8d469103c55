// Files that are dropped on the page or chosen with its button.

import type { Desk } from "./desk";
import { acceptFiles } from "./files";
import { MOST_BYTES } from "./share";

export function startUploads(desk: Desk): void {
  acceptFiles(async (file) => {
    const isProgram = file.name.endsWith(".zel") && file.size <= MOST_BYTES;
    if (isProgram) desk.create(file.name.slice(0, -".zel".length), await file.text());
    else await desk.folder.upload(file);
  });
}
