// The strip below a lesson, with its hints, and what is said when its checks pass.

import type { Desk } from "./desk";
import { button, byId, make, prose } from "./dom";
import { colouredCode } from "./editor/colours";
import type { Item } from "./output/log";
import type { Lesson } from "./protocol";
import * as store from "./store";

export function startLessonStrip(desk: Desk, lessons: Lesson[]): void {
  const [hints, more] = [byId("hints"), byId<HTMLButtonElement>("hint")];
  let current: Lesson | undefined;
  let given = 0;

  function label(lesson: Lesson): void {
    const hasHint = given < lesson.hints.length;
    more.textContent = hasHint ? (given === 0 ? "Hint" : "Another hint") : "Show a solution";
    more.disabled = given >= lesson.hints.length + Number(lesson.solution !== null);
  }

  more.onclick = () => {
    if (!current) return;
    const hint = current.hints[given++];
    const help = hint ? make("p", "", ...prose(hint)) : colouredCode(current.solution ?? "");
    hints.appendChild(help).scrollIntoView({ block: "nearest" });
    label(current);
  };

  desk.onChange(() => {
    const { lesson } = desk;
    if (lesson !== current) {
      [current, given] = [lesson, 0];
      hints.replaceChildren();
    }
    byId("lesson").hidden = !lesson;
    if (!lesson) return;
    const state = store.read(`done/${lesson.name}`) === null ? "Run checks your work." : "Done ✓";
    const place = `Lesson ${lessons.indexOf(lesson) + 1} of ${lessons.length}.`;
    byId("lesson-state").textContent = `${place} ${state}`;
    label(lesson);
  });
}

/** Records that a lesson is done, and gives the words for it. */
export function finishLesson(desk: Desk, lessons: Lesson[], lesson: Lesson): Item {
  store.write(`done/${lesson.name}`, "");
  desk.announce();
  const next = lessons[lessons.indexOf(lesson) + 1];
  const action = next && button(`Next: ${next.title}`, () => desk.open("lesson", next.name));
  return { kind: "remark", words: "Well done! Every check passes.", isGood: true, action };
}
