// The card of a lesson, with its task and hints, and what is said when its checks pass.

import { wanted_picture } from "../generated/zelva";
import type { Desk } from "./desk";
import { button, byId, make, prose } from "./dom";
import { colouredCode } from "./editor/colours";
import { lessonStarts } from "./editor/notes";
import { explanation, formatted, leadInOf } from "./explanation";
import type { Item } from "./output/log";
import { bringForward } from "./panes";
import type { Lesson } from "./protocol";
import * as store from "./store";
import { say } from "./words";

export const isDone = (lesson: Lesson) => store.read(`done/${lesson.name}`) !== null;

function wantedPicture(lesson: Lesson): HTMLElement | undefined {
  const svg = wanted_picture(lesson.name);
  if (svg === undefined) return undefined;
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = Object.assign(make("img"), { src, alt: say("The picture to draw") });
  return make("figure", "wanted", image);
}

function startHints(desk: Desk): () => void {
  const [hints, more] = [byId("hints"), byId<HTMLButtonElement>("hint")];

  function label(): void {
    const { lesson } = desk;
    const [given, all] = [hints.childElementCount, lesson?.hints.length ?? 0];
    if (given >= all) more.textContent = say("Show a solution");
    else more.textContent = given === 0 ? say("Hint") : say("Another hint");
    more.disabled = given >= all + Number(lesson?.solution !== null);
    byId("help").hidden = given === 0;
  }

  function close(): void {
    hints.replaceChildren();
    label();
  }

  more.onclick = () => {
    const hint = desk.lesson?.hints[hints.childElementCount];
    const content = hint ? formatted(hint) : [colouredCode(desk.lesson?.solution ?? "")];
    const help = hints.appendChild(Object.assign(make("div", "", ...content), { tabIndex: -1 }));
    label();
    bringForward("task");
    // So it is read out, and the focus is not left on a button that has nothing more to give.
    if (more.disabled) help.focus({ preventScroll: true });
    help.scrollIntoView({ block: "nearest" });
  };
  byId("close-hints").onclick = () => {
    close();
    more.focus();
  };
  return close;
}

function nextButton(desk: Desk, lessons: Lesson[], lesson: Lesson): HTMLElement | undefined {
  const next = lessons[lessons.indexOf(lesson) + 1];
  if (!next) return undefined;
  const open = () => {
    desk.open("lesson", next.name);
    byId("lesson-title").focus();
  };
  const offer = button(say("Next: {title}", { title: next.title }), open, "small next");
  // When the editor loses the focus, the row of signs goes, and this would move from under the finger.
  offer.onmousedown = (event) => event.preventDefault();
  return offer;
}

export function startLessonCard(desk: Desk, lessons: Lesson[]): void {
  for (const { name, start } of lessons) lessonStarts.set(`${name}.zel`, start);
  const closeHints = startHints(desk);
  const leadIn = leadInOf(lessons[0]?.explanation ?? "");
  let current: Lesson | undefined;

  desk.onChange(() => {
    const { lesson } = desk;
    const isNew = lesson !== current;
    current = lesson;
    byId("lesson").hidden = !lesson;
    byId("panes").classList.toggle("with-lesson", !!lesson);
    if (!lesson) return;
    const place = { number: lessons.indexOf(lesson) + 1, all: lessons.length };
    byId("lesson-state").textContent = isDone(lesson)
      ? say("Lesson {number} of {all}. Done ✓", place)
      : say("Lesson {number} of {all}. Run checks your work.", place);
    byId("lesson").classList.toggle("done", isDone(lesson));
    if (!isNew) return;
    byId("lesson-title").replaceChildren(make("span", "", ...prose(lesson.title)));
    const blocks = explanation(lesson.explanation, leadIn, wantedPicture(lesson));
    byId("explanation").replaceChildren(...blocks);
    closeHints();
    bringForward("task");
    byId("task").scrollTop = 0;
  });
}

/** Records that a lesson is done, and gives the words for it. */
export function finishLesson(desk: Desk, lessons: Lesson[], lesson: Lesson): Item {
  store.write(`done/${lesson.name}`, "");
  desk.announce();
  const action = nextButton(desk, lessons, lesson);
  return { kind: "remark", words: say("Well done! Every check passes."), isGood: true, action };
}
