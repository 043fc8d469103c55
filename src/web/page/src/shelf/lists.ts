// The lists of examples and lessons.

import type { Desk } from "../desk";
import { button, make, prose } from "../dom";
import type { Catalogue } from "../protocol";
import * as store from "../store";

export class Lists {
  constructor(
    private readonly desk: Desk,
    private readonly catalogue: Catalogue,
    private readonly onChosen: () => void,
  ) {}

  examples(): Node[] {
    const { examples } = this.catalogue;
    return [...new Set(examples.map(({ topic }) => topic))].flatMap((topic) => {
      const items = examples
        .filter((example) => example.topic === topic)
        .map(({ name, summary }) => {
          const label = [make("b", "", name), make("small", "", ...prose(summary))];
          return make("li", "", this.choice("example", name, ...label));
        });
      return [make("h3", "", topic), make("ul", "choices", ...items)];
    });
  }

  lessons(): Node[] {
    const { lessons } = this.catalogue;
    const isDone = (name: string) => store.read(`done/${name}`) !== null;
    const items = lessons.map(({ name, title }, at) => {
      const badge = make("span", "badge", String(at + 1));
      if (isDone(name)) {
        badge.replaceChildren("✓");
        Object.assign(badge, { className: "badge done", role: "img", ariaLabel: "done" });
      }
      return make("li", "", this.choice("lesson", name, badge, make("span", "", ...prose(title))));
    });
    const done = lessons.filter(({ name }) => isDone(name)).length;
    return [
      make("p", "faint", `${done} of ${lessons.length} done`),
      make("ul", "choices lessons", ...items),
    ];
  }

  private choice(kind: store.Kind, name: string, ...label: Node[]): HTMLElement {
    const open = () => {
      this.desk.open(kind, name);
      this.onChosen();
    };
    const element = button(label, open, "choice");
    if (this.desk.kind === kind && this.desk.name === name) element.ariaCurrent = "true";
    return element;
  }
}
