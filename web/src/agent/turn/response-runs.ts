import type { TurnRun } from "../../model/turn.js";
import type { Turn } from "./turn.js";

/** Whether a tool's output, or its JSON, is MCP's result of a failed call, which a client returns and does not throw. */
export function saysError(output: unknown): boolean {
  try {
    const mayBeJson = typeof output === "string" && output.includes('"isError"');
    return Object(mayBeJson ? JSON.parse(output) : output).isError === true;
  } catch {
    return false;
  }
}

/** Takes what a call came to: a run, or nothing if it was none. It never rejects. */
export type Finish = (run?: TurnRun) => Promise<void>;

/**
 * The runs of one response, for a framework that starts each call by itself. They finish in any order, and the
 * engine must hear of them in the model's, after the response's plan calls. So they wait for the last call.
 */
export class ResponseRuns {
  readonly #send: (runs: TurnRun[]) => unknown;
  readonly #stop: AbortSignal | undefined;
  #finished: { place: number; run: TurnRun }[] = [];
  #running = 0;

  /** On `stop` the runs that have finished are sent at once, since the turn is about to end. */
  constructor(send: (runs: TurnRun[]) => unknown, stop?: AbortSignal) {
    this.#send = send;
    this.#stop = stop;
  }

  static of(turn: Turn): ResponseRuns {
    return new ResponseRuns((runs) => {
      for (const run of runs) turn.ran(run);
    }, turn.signal);
  }

  /** For every call, the plan's too. `place` is where it stands in the response. */
  start(place: number): Finish {
    this.#running++;
    this.#stop?.addEventListener("abort", this.#flush);
    return async (run) => {
      if (run) {
        this.#finished.push({ place, run });
        // A quick tool can finish before the framework has started the calls beside it.
        await new Promise((resolve) => setTimeout(resolve));
      }
      if (--this.#running === 0) await this.#flush();
    };
  }

  readonly #flush = async (): Promise<void> => {
    this.#stop?.removeEventListener("abort", this.#flush);
    const finished = this.#finished.splice(0).sort((a, b) => a.place - b.place);
    if (finished.length > 0) await this.#send(finished.map(({ run }) => run));
  };
}
