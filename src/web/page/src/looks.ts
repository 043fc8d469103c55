// Light or dark, and the size of the letters.

import { byId } from "./dom";
import * as store from "./store";
import { say } from "./words";

/** In per cent. The largest suits the back row of a classroom. */
const SIZES = [85, 100, 115, 130, 150, 175];

export function startLooks(): void {
  const root = document.documentElement;
  const size = () => SIZES.find((it) => String(it) === store.read("size")) ?? 100;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const theme = () => store.read("theme") ?? (system.matches ? "dark" : "light");

  function apply(): void {
    root.style.fontSize = `${size()}%`;
    root.dataset.theme = theme();
    byId("theme").textContent = theme() === "dark" ? say("Light") : say("Dark");
  }

  function set(key: store.Key, value: string): void {
    store.write(key, value);
    apply();
  }

  const resize = (step: number) => () =>
    set("size", String(SIZES[SIZES.indexOf(size()) + step] ?? size()));
  byId("smaller").onclick = resize(-1);
  byId("larger").onclick = resize(1);
  byId("theme").onclick = () => set("theme", theme() === "dark" ? "light" : "dark");
  system.addEventListener("change", apply);
  apply();
}
