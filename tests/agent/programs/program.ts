// An agent in another language, as a process that reads and writes a line of JSON at a time.
//
//   to it:    {id, words, key, after, …}  answer these words, going on from the answer `after`
//             {call, result | error}      what that call gave or threw
//             {stop}                      stop that answer
//   from it:  {id, call, name, item?}     that answer calls a tool, or `check` for an item
//             {id, error?}                that answer has ended

import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Controls, Setup } from "../stories/stack.js";

const RECONCILE = { turn: "turn", true: "all", false: "off" };

export class Program {
  /** What it printed beside its lines, and the errors that its answers ended with. */
  log = "";
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #listeners = new Map<string, (line: { call?: string; name?: string; item?: object }) => void>();

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
    child.stderr.on("data", (chunk) => (this.log += chunk));
    createInterface(child.stdout).on("line", (text) => {
      const line = JSON.parse(text);
      this.log += line.error ? `${line.error}\n` : "";
      this.#listeners.get(line.id)?.(line);
    });
  }

  /** `where` says whose turns they are. `settle` is awaited before and after each answer. */
  controls(setup: Setup, where: () => Promise<object>, settle: () => Promise<void>): Controls {
    const { model, maxSteps = 100, reconcile = "turn" } = setup;
    const options = {
      model: model.url,
      maxSteps,
      reconcile: RECONCILE[`${reconcile}`],
      unguarded: ["search"],
      check: Boolean(setup.check),
    };
    const answers: { id: string; words: string }[] = [];
    const ask = async (at: number, words: string, review = false) => {
      const id = randomUUID();
      answers.splice(at, Infinity, { id, words });
      await settle();
      const order = {
        ...options,
        ...(await where()),
        id,
        words,
        review,
        key: `message-${at}`,
        after: answers[at - 1]?.id,
      };
      await new Promise<void>((resolve) => {
        this.#listeners.set(id, async ({ call, name, item }) => {
          if (!call) return resolve();
          try {
            this.#send({ call, result: await setup[name]({ item }) });
          } catch (error) {
            this.#send({ call, error: error.message });
          }
        });
        this.#send(order);
      });
      await settle();
    };
    return {
      send: (words, sending) => ask(answers.length, words, sending?.review),
      regenerate: () => ask(answers.length - 1, answers.at(-1).words),
      edit: (words) => ask(0, words),
      stop: () => this.#send({ stop: answers.at(-1).id }),
    };
  }

  async end(): Promise<void> {
    if (this.#child.kill("SIGKILL")) await once(this.#child, "close");
  }

  #send(order: object): void {
    this.#child.stdin.write(`${JSON.stringify(order)}\n`);
  }
}
