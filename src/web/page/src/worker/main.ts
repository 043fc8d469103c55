// The worker: it owns one session, and sees a run through its turns and waits.

import init, { Engine, speak } from "../../generated/zelva";
import type { Failure, Halt, Job, Outcome, Request, Services } from "../protocol";
import { Host } from "./host";
import * as outbox from "./outbox";
import * as stage from "./stage";
import * as stepping from "./stepping";
import { Stop } from "./stop";

let session: Engine | undefined;
let host = new Host(new Map());
/** Until the first `wait` or question of a script that has questions. */
let mayAsk = false;

function carryOut(engine: Engine, job: Job): string {
  switch (job.kind) {
    case "script":
      return engine.run_script(job.name, job.text);
    case "entry":
      return engine.run_entry(job.name, job.text);
    case "lesson":
      return engine.run_lesson(job.lesson, job.name, job.text);
  }
}

/** Resumes a run until it ends or has a question for the user. */
async function follow(engine: Engine, first: string): Promise<Outcome> {
  let halt: Halt = JSON.parse(first);
  for (;;) {
    if (mayAsk && halt.kind === "wait") outbox.send({ kind: "mayAsk" });
    mayAsk &&= halt.kind !== "wait" && halt.kind !== "question";
    await stage.keepInStep(halt);
    if (halt.kind === "end") stepping.show(engine);
    if (halt.kind === "end" || (halt.kind === "question" && !stepping.knowsInput())) return halt;
    if (halt.kind === "step") await stepping.halt(engine);
    if (halt.kind === "wait") outbox.flush();
    else outbox.flushIfDue();
    const isStopped = await host.stop?.comesWithin(stepping.secondsFor(halt));
    const input = isStopped ? undefined : stepping.inputFor(halt);
    halt = JSON.parse(isStopped ? engine.stop() : engine.resume(input));
  }
}

function withSpareEngine<T>(work: (engine: Engine) => T): T {
  const engine = new Engine(0n);
  const result = work(engine);
  engine.free();
  return result;
}

function withAnyEngine<T>(work: (engine: Engine) => T): T {
  return session ? work(session) : withSpareEngine(work);
}

const services: Services = {
  run(wanted, newSeed, signal) {
    const [job, seed] = stepping.prepare(wanted, newSeed);
    host = new Host(job.files, new Stop(signal));
    if (job.kind !== "entry" || !session) {
      session?.free();
      session = new Engine(seed);
    }
    outbox.renewAllowance();
    stage.begin();
    stepping.begin(session, job);
    const first = carryOut(session, job);
    // A key that is pressed before the program first looks for one is the program's too.
    for (const input of ["key", "click"] as const) {
      if (job.kind === "script" && session.calls(`next_${input}`)) stage.next(input);
    }
    const asks = session.calls("ask") || session.calls("ask_number");
    mayAsk = asks && job.kind === "script" && !job.stepping;
    return follow(session, first);
  },

  async answer(line) {
    if (!session) throw new Error("An answer came with no question.");
    const isStopped = (await host.stop?.comesWithin(0)) || line === undefined;
    outbox.renewAllowance();
    return follow(session, isStopped ? session.stop() : session.resume(stepping.answer(line)));
  },

  stop() {
    host.stop?.press();
    stage.letGo();
    stepping.letGo();
  },

  move: (move, breakpoints) => session && stepping.move(session, move, breakpoints),
  canRunAgain: () => stepping.canRunAgain(session),

  goOn: stage.goOn,
  feed: stage.feed,

  drawing(format) {
    try {
      return session && new Blob([session.drawing(format === "png") as BlobPart]);
    } catch (refusal) {
      if (typeof refusal === "string") return refusal;
      throw refusal;
    }
  },

  lint({ name, text, files }) {
    host = new Host(files);
    return JSON.parse(withSpareEngine((engine) => engine.lint(name, text)));
  },

  complete(before, files) {
    host = new Host(files);
    return JSON.parse(withAnyEngine((engine) => engine.complete(before)));
  },

  usageHint: (before) => withAnyEngine((engine) => engine.usage_hint(before)),
};

function failureOf(error: unknown): Failure {
  if (/call stack|too much recursion/i.test(String(error))) return "stack";
  // Rust's allocator gives up with no word, whereas a panic leaves one.
  const isSilentTrap = /unreachable/i.test(String(error)) && host.fault === "";
  return isSilentTrap || error instanceof RangeError ? "memory" : "fault";
}

let ready: Promise<unknown> | undefined;

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if ("module" in data) {
    Host.spoken = data.spoken;
    ready = init({ module_or_path: data.module }).then(() => speak(data.spoken.code));
    return;
  }
  try {
    await ready;
    const result = await Reflect.apply(services[data.service], undefined, data.inputs);
    outbox.flush();
    outbox.reply({ id: data.id, result });
  } catch (error) {
    outbox.flush();
    outbox.reply({ failure: failureOf(error), detail: host.fault || String(error) });
  }
});
