// The row under the stage: the turtles' speed, what is shown, and the downloads.

import { button, make } from "../dom";
import * as store from "../store";
import { say } from "../words";
import { type Handlers, ZOOM_STEP } from "./gestures";

/** Steps a second at each notch of the slider. */
const PACES = [25, 50, 100, 200, 400, 1000, 4000, Infinity];
/** From this notch up, a turtle gathers speed in a long drawing, so that it ends within seconds. */
const USUAL = 4;
/** In seconds of walking. */
const STEADY_TIME = 4;
const FASTEST_WALK = 3e7;

export class Controls {
  readonly element: HTMLElement;
  private readonly slider = make("input");
  private readonly grid = this.toggle(say("Grid"), false);
  private readonly turtles = this.toggle(say("Turtles"), true);

  constructor(
    on: Pick<Handlers, "zoom" | "fit">,
    download: (format: "svg" | "png") => void,
    private readonly onChange: () => void,
  ) {
    const { slider } = this;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const value = store.read("speed") ?? (isCalm ? PACES.length - 1 : USUAL);
    Object.assign(slider, { type: "range", min: 0, max: PACES.length - 1, value });
    const describe = () => {
      const speed = slider.valueAsNumber + 1;
      slider.title = speed === PACES.length ? say("At once") : say("Speed {speed}", { speed });
      slider.ariaValueText = slider.title;
    };
    describe();
    slider.oninput = () => {
      store.write("speed", slider.value);
      describe();
      onChange();
    };
    const named = (sign: string, name: string, action: () => void) =>
      Object.assign(button(sign, action), { ariaLabel: name, title: name });
    this.element = make(
      "div",
      "controls",
      make("label", "", say("Speed"), slider),
      this.grid,
      this.turtles,
      named("−", say("Zoom out"), () => on.zoom(1 / ZOOM_STEP)),
      named("+", say("Zoom in"), () => on.zoom(ZOOM_STEP)),
      button(say("Fit"), () => on.fit()),
      named("SVG", say("Download the drawing as SVG"), () => download("svg")),
      named("PNG", say("Download the drawing as PNG"), () => download("png")),
    );
  }

  get hasGrid(): boolean {
    return this.grid.ariaPressed === "true";
  }

  get hasTurtles(): boolean {
    return this.turtles.ariaPressed === "true";
  }

  /** In steps a second, after so many seconds of walking. */
  pace(walked: number): number {
    const notch = this.slider.valueAsNumber;
    const hurry = notch < USUAL ? 0 : Math.max(walked - STEADY_TIME, 0);
    const pace = (PACES[notch] ?? Infinity) * Math.exp((hurry * hurry) / 3);
    return pace < FASTEST_WALK ? pace : Infinity;
  }

  private toggle(label: string, isOn: boolean): HTMLElement {
    const element = button(label, () => {
      element.ariaPressed = String(element.ariaPressed !== "true");
      this.onChange();
    });
    return Object.assign(element, { ariaPressed: String(isOn) });
  }
}
