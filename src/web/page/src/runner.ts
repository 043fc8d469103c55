// Running one job at a time: its questions, Stop, and what to say when the engine is lost.

import { type Client, EngineLost } from "./client";
import type { Log } from "./output/log";
import type { Failure, Job, Outcome } from "./protocol";
import { say } from "./words";

/** In milliseconds. A program that has not stopped by then is inside one very long operation. */
const PATIENCE = 2500;

const failures = (): Record<Failure, string> => ({
  unresponsive: say("Stopped. The program did not respond, so Zelva was started afresh."),
  stack: say(
    "The program is nested too deeply for this browser, so Zelva was started afresh. Split a very long calculation into steps, or put fewer things inside one another.",
  ),
  memory: say("The browser has no more memory for the program, so Zelva was started afresh."),
  fault: say("Zelva itself went wrong, and was started afresh. This is not your mistake."),
});

export type Ending = Extract<Outcome, { kind: "end" }> | { ending: "lost" };

/** Gives the line that the user types, or nothing if `cancelled` comes first. */
export type Ask = (prompt: string, cancelled: AbortSignal) => Promise<string | undefined>;

/** `?seed=7` in the address does what `--seed 7` does. */
function seed(): bigint {
  const given = new URLSearchParams(location.search).get("seed") ?? "";
  if (/^\d+$/.test(given)) return BigInt.asUintN(64, BigInt(given));
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

export class Runner {
  private current?: { stop: AbortController; ended: Promise<Ending> };

  constructor(
    private readonly client: Client,
    private readonly log: Log,
    private readonly ask: Ask,
  ) {}

  get isRunning(): boolean {
    return this.current !== undefined;
  }

  run(job: Job): Promise<Ending> {
    const stop = new AbortController();
    const ended = this.converse(job, stop.signal).finally(() => {
      this.current = undefined;
    });
    this.current = { stop, ended };
    return ended;
  }

  async stop(): Promise<void> {
    while (this.current) {
      this.current.stop.abort();
      await this.current.ended;
    }
  }

  private async converse(job: Job, stop: AbortSignal): Promise<Ending> {
    const address = () => URL.createObjectURL(new Blob());
    const signal = { running: address(), control: address() };
    let timer: number | undefined;
    stop.onabort = () => {
      // If the engine is lost meanwhile, the run itself reports it.
      this.client.call("stop").catch(() => {});
      URL.revokeObjectURL(signal.running);
      const giveUp = () => this.client.abandon(new EngineLost("unresponsive"));
      timer = window.setTimeout(giveUp, PATIENCE);
    };
    try {
      let outcome = await this.client.call("run", job, seed(), signal);
      while (outcome.kind === "question") {
        const line = stop.aborted ? undefined : await this.ask(outcome.prompt, stop);
        if (line !== undefined) this.log.add({ kind: "answer", prompt: outcome.prompt, line });
        outcome = await this.client.call("answer", line);
      }
      return outcome;
    } catch (error) {
      if (!(error instanceof EngineLost)) throw error;
      const detail = error.failure === "fault" ? ` (${error.message})` : "";
      const loss = say("Your program and its output are kept, but its variables are gone.");
      this.log.add({ kind: "remark", words: `${failures()[error.failure]} ${loss}${detail}` });
      return { ending: "lost" };
    } finally {
      stop.onabort = null;
      clearTimeout(timer);
      for (const used of Object.values(signal)) URL.revokeObjectURL(used);
    }
  }
}
