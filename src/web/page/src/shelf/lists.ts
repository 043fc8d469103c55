// The lists of examples and lessons.

import type { Desk } from "../desk";
import { button, make, prose } from "../dom";
import { isDone } from "../lesson";
import type { Catalogue } from "../protocol";
import type * as store from "../store";
import { say } from "../words";
import { headingOf } from "./topics";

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
      return [make("h3", "", headingOf(topic)), make("ul", "choices", ...items)];
    });
  }

  lessons(): Node[] {
    const { lessons } = this.catalogue;
    const items = lessons.map((lesson, at) => {
      const { name, title } = lesson;
      const badge = make("span", "badge", String(at + 1));
      if (isDone(lesson)) {
        badge.replaceChildren("✓");
        Object.assign(badge, { className: "badge done", role: "img", ariaLabel: say("Done") });
      }
      return make("li", "", this.choice("lesson", name, badge, make("span", "", ...prose(title))));
    });
    const done = lessons.filter(isDone).length;
    return [
      make("p", "faint", say("Done: {done} of {all}", { done, all: lessons.length })),
      Object.assign(make("progress"), { max: lessons.length, value: done, ariaHidden: "true" }),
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
