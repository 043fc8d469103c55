// The worker: it owns one session, and repeats it from the start whenever a question is answered.

import init, { Engine } from "../../generated/zelva";
import type { Failure, Job, Outcome, Request, Services, StopSignal } from "../protocol";
import { Host, Recording } from "./host";
import * as outbox from "./outbox";
import { listenFor } from "./stop";

interface Step {
  job: Job;
  recording: Recording;
}

/** The engine, and what made it as it is. */
let session: { engine: Engine; seed: bigint; steps: Step[] } | undefined;
let host = new Host(new Map());

function begin(seed: bigint, steps: Step[]) {
  session?.engine.free();
  session = { engine: new Engine(seed), seed, steps };
  return session;
}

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

function perform(engine: Engine, steps: Step[], signal: StopSignal): Outcome {
  const replay = { unanswered: steps.flatMap((step) => step.recording.answers).length };
  const isStopPressed = listenFor(signal);
  let outcome = "";
  outbox.renewAllowance();
  for (const { job, recording } of steps) {
    host = new Host(job.files, recording, replay, isStopPressed);
    outcome = carryOut(engine, job);
  }
  const prompt = host.question;
  return prompt === undefined ? JSON.parse(outcome) : { ending: "question", prompt };
}

function withSpareEngine<T>(work: (engine: Engine) => T): T {
  const engine = new Engine(0n);
  const result = work(engine);
  engine.free();
  return result;
}

function withAnyEngine<T>(work: (engine: Engine) => T): T {
  return session ? work(session.engine) : withSpareEngine(work);
}

const services: Services = {
  run(job, seed, signal) {
    const step = { job, recording: new Recording() };
    const { engine, steps } = job.kind === "entry" && session ? session : begin(seed, []);
    steps.push(step);
    return perform(engine, [step], signal);
  },

  answer(line, signal) {
    if (!session) throw new Error("An answer came with no question.");
    const { engine, steps } = begin(session.seed, session.steps);
    steps.at(-1)?.recording.answers.push(line);
    return perform(engine, steps, signal);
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
    ready = init({ module_or_path: data.module });
    return;
  }
  try {
    await ready;
    const result = Reflect.apply(services[data.service], undefined, data.inputs);
    outbox.flush();
    outbox.reply({ id: data.id, result });
  } catch (error) {
    outbox.flush();
    outbox.reply({ failure: failureOf(error), detail: host.fault || String(error) });
  }
});
