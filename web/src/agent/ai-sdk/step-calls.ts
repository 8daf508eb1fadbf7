import type { Result } from "../../model/types.js";

/**
 * How long a guarded call waits for the SDK to start the plan calls beside it. The SDK starts a response's calls
 * together, so this runs out only if one awaits approval, or if the app has them run one at a time.
 */
const START_MS = 2_000;

/** The SDK gives every tool of one step the same array of messages, and nothing else that they share. */
const byStep = new WeakMap<object, StepCalls>();

/** The plan calls of one response, as the SDK announces and then runs them. */
export class StepCalls {
  /** One of them has no plan to run against, so it will not apply before the step is over. */
  unbound = false;
  readonly #results = new Map<string, Promise<Result | undefined>>();
  readonly #starts = new Map<string, (result: Promise<Result | undefined> | undefined) => void>();

  static of(messages: object): StepCalls {
    const calls = byStep.get(messages) ?? new StepCalls();
    byStep.set(messages, calls);
    return calls;
  }

  announce(id: string): void {
    this.#results.set(id, new Promise((start) => this.#starts.set(id, start)));
  }

  /** An approved call starts in a later request, unannounced. */
  start(id: string, result: Promise<Result>): void {
    if (!this.#results.has(id)) this.announce(id);
    this.#starts.get(id)?.(result.catch(() => undefined));
  }

  /** Each call's result, or `undefined` for one that failed or did not start. */
  async applied(): Promise<(Result | undefined)[]> {
    // Lets the SDK start calls that were approved together with the guarded one.
    await new Promise((resolve) => setTimeout(resolve));
    const timer = setTimeout(() => {
      for (const start of this.#starts.values()) start(undefined);
    }, START_MS);
    return Promise.all(this.#results.values()).finally(() => clearTimeout(timer));
  }
}
