// The Share button, and opening the link that it makes.

import type { Desk } from "./desk";
import { byId, notify } from "./dom";
import { fragmentFor, LinkError, programIn } from "./share";
import { say } from "./words";

function explain(error: unknown): void {
  if (!(error instanceof LinkError)) throw error;
  notify(error.message);
}

export function startSharing(program: () => string): void {
  const [field, copy] = [byId<HTMLInputElement>("link"), byId("copy-link")];
  byId("share").onclick = () =>
    fragmentFor(program()).then((fragment) => {
      field.value = new URL(fragment, location.href).href;
      copy.textContent = say("Copy");
      // Browsers offer the clipboard only to pages that came over HTTPS.
      copy.hidden = !navigator.clipboard;
      byId<HTMLDialogElement>("sharing").showModal();
      field.select();
    }, explain);
  copy.onclick = () =>
    navigator.clipboard.writeText(field.value).then(
      () => copy.replaceChildren(say("Copied")),
      () => field.select(),
    );
}

/** Opens the program in the address, or else the one that was open last. It runs nothing. */
export async function openAddress(desk: Desk): Promise<void> {
  try {
    const shared = await programIn(location.hash);
    if (shared === undefined) return desk.openLast();
    desk.visit("shared", shared);
    notify(say("This program came in a link. If you change it, it is saved beside your own."));
  } catch (error) {
    desk.openLast();
    explain(error);
  }
}
