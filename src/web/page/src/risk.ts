// Asking the browser to keep the work, and saying plainly when it may not.

import { byId, notify } from "./dom";
import { say } from "./words";

const unsaved = new Set<string>();
let isPromised = false;
let hasAsked = false;

void navigator.storage?.persisted?.().then((answer) => {
  isPromised ||= answer;
});

/** Every browser on an iPad is Safari inside. A page on the Home Screen is spared. */
function erasesAfterAWeek(): boolean {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return navigator.vendor.startsWith("Apple") && !isInstalled && !isPromised;
}

/** How safe the saved work is. */
export function outlook(): string {
  if (erasesAfterAWeek()) {
    return say(
      "This browser erases your work if you stay away for seven days. To keep a copy, press Download everything in My programs.",
    );
  }
  return isPromised
    ? say("Your work is kept in this browser only. A school computer may wipe it when you log out.")
    : say(
        "Your work is kept in this browser only, which may erase it when space runs short. A school computer may wipe it when you log out.",
      );
}

/** Firefox puts the request to the user, so it waits until there is something to keep. */
export async function noteWork(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  isPromised = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  if (erasesAfterAWeek() && byId("notice").hidden) notify(outlook());
}

function holdBack(event: Event): void {
  event.preventDefault();
}

/** While any `part` of the work is only in memory, a warning stays up and leaving needs a yes. */
export function setUnsaved(part: "texts" | "files", isUnsaved: boolean): void {
  if (isUnsaved) unsaved.add(part);
  else unsaved.delete(part);
  byId("unsaved").hidden = unsaved.size === 0;
  if (unsaved.size > 0) addEventListener("beforeunload", holdBack);
  else removeEventListener("beforeunload", holdBack);
}
