// The header's list of languages. A change reloads the page, which opens the same program again.

import { type Desk, welcome } from "../desk";
import { byId, notify } from "../dom";
import { fragmentFor } from "../share";
import * as store from "../store";
import { say } from "../words";
import { CODES, loadLanguage, spoken, wantedLanguage } from "./choice";

function ownName(code: string): string {
  const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  return name.replace(/^./u, (first) => first.toLocaleUpperCase(code));
}

function tellOfFailure(code: string): void {
  const language = ownName(code);
  notify(say("This language could not be fetched: {language}. Check the network.", { language }));
}

export function startLanguageSwitch(desk: Desk, program: () => string): void {
  const list = byId<HTMLSelectElement>("language");
  const { code: current } = spoken;
  list.append(
    ...CODES.map((code) => Object.assign(new Option(ownName(code), code), { lang: code })),
  );
  list.value = current;
  list.hidden = CODES.length === 1;
  if (wantedLanguage() !== current) tellOfFailure(wantedLanguage());

  list.onchange = async () => {
    const code = list.value;
    const oldWelcome = welcome();
    const isLoaded = await loadLanguage(code);
    if (list.value !== code) return;
    // The reload may yet be refused, if there is work that could not be saved.
    list.value = current;
    if (!isLoaded) return tellOfFailure(code);
    if (store.read("program/program") === oldWelcome) store.write("program/program", welcome());
    store.write("language", code);
    const link = desk.kind === "visitor" ? await fragmentFor(program()) : undefined;
    history.replaceState({ language: code }, "", link);
    location.reload();
  };
}
