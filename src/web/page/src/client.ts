// The page's end of a worker, which is started when needed and replaced after a failure.

import { spoken } from "./languages/choice";
import type { Failure, Output, Reply, Request, Services } from "./protocol";
import { say } from "./words";

export class EngineLost extends Error {
  constructor(
    readonly failure: Failure,
    detail = "",
  ) {
    super(detail);
  }
}

interface Call {
  resolve(result: unknown): void;
  reject(error: EngineLost): void;
}

export class Client {
  private worker?: Worker;
  private readonly calls = new Map<number, Call>();
  private lastId = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onOutput: (output: Output[]) => void = () => {},
  ) {
    this.worker = this.start();
  }

  call<Name extends keyof Services>(
    service: Name,
    ...inputs: Parameters<Services[Name]>
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
    const id = ++this.lastId;
    this.worker ??= this.start();
    this.worker.postMessage({ id, service, inputs } satisfies Request);
    return new Promise((resolve, reject) => this.calls.set(id, { resolve, reject }));
  }

  /** Ends the worker, and with it the variables and every call that is under way. */
  abandon(error: EngineLost): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.calls.values()) call.reject(error);
    this.calls.clear();
  }

  private start(): Worker {
    const worker = new Worker(WORKER_ADDRESS);
    worker.postMessage({ module: this.module, spoken } satisfies Request);
    worker.onerror = () =>
      this.abandon(new EngineLost("fault", say("The worker could not be loaded.")));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("output" in data) this.onOutput(data.output);
      else if ("failure" in data) this.abandon(new EngineLost(data.failure, data.detail));
      else {
        this.calls.get(data.id)?.resolve(data.result);
        this.calls.delete(data.id);
      }
    };
    return worker;
  }
}
