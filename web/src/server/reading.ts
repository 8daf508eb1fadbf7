// Runs a command on the stored plan, and reads no more of that than the engine needs.

import type { Engine } from "../engine/engine.js";
import type { Outcome, Request } from "../engine/protocol.js";
import { ChatplanError } from "../model/error.js";
import { damaged } from "./failures.js";
import { type KnownHead, parseRecord, readHead } from "./heads.js";
import { HEAD, type PlanStore, type StoreRecord } from "./store.js";

/** Two reads catch up, unless the chat changes between them. Loading all of it works however busy it is. */
const MOST_READS = 5;

/** A command's outcome, and the head that it ran on. */
export interface Ran {
  outcome: Outcome;
  head?: KnownHead;
}

export class Reading {
  readonly #engine: Engine;
  readonly #store: PlanStore;
  readonly #request: Omit<Request, "v" | "stamp">;

  constructor(engine: Engine, store: PlanStore, request: Omit<Request, "v" | "stamp">) {
    this.#engine = engine;
    this.#store = store;
    this.#request = request;
  }

  /** If the engine holds the plan with the guessed head, a change reads nothing, since `save` compares. */
  async run(guess: KnownHead | undefined): Promise<Ran> {
    const reply = guess && this.#engine.ask({ ...this.#request, stamp: guess.stamp });
    const guessed = reply && !("stale" in reply) ? { outcome: reply, head: guess } : undefined;
    if (guessed?.outcome.put) return guessed;
    const head = await this.#store.head(this.#request.chat);
    if (guessed && head === guess?.text) return guessed;
    return (await this.#runOnSome(head)) ?? (await this.#runOnAll());
  }

  /** Runs a delete. It reads no record but the head, and does without one that is damaged. */
  async erase(): Promise<Ran> {
    const { chat } = this.#request;
    const text = await this.#store.head(chat);
    const keys = (await this.#store.keys?.(chat)) ?? (await this.#store.load(chat)).map(({ key }) => key);
    const records = text !== undefined && isSound(text) ? [parseRecord(text)] : [];
    const load = keys.length > 0 ? { keys: [HEAD], records } : undefined;
    const outcome = this.#engine.ask({ ...this.#request, stamp: "", load }) as Outcome;
    const head = text === undefined ? undefined : { text, stamp: "" };
    return { outcome: { ...outcome, delete: keys.filter((key) => key !== HEAD) }, head };
  }

  /** Starts with the head, which may be enough, and goes on with the records that the engine asks for. */
  async #runOnSome(head: string | undefined): Promise<Ran | undefined> {
    if (head === undefined) return undefined;
    let keys: readonly string[] = [HEAD];
    let records: readonly StoreRecord[] = [{ key: HEAD, value: head }];
    for (let reads = 0; ; reads++) {
      const { reply, head } = this.#ask(records, keys);
      if (!("stale" in reply)) return { outcome: reply, head };
      if (!reply.need || !this.#store.read || reads === MOST_READS) return undefined;
      keys = reply.need;
      records = await this.#store.read(this.#request.chat, keys);
    }
  }

  async #runOnAll(): Promise<Ran> {
    const { reply, head } = this.#ask(await this.#store.load(this.#request.chat));
    if ("stale" in reply) throw damaged("its records do not match its head");
    return { outcome: reply, head };
  }

  /** Without `keys`, the records are all that there are. */
  #ask(stored: readonly StoreRecord[], keys?: readonly string[]) {
    const head = readHead(stored.find(({ key }) => key === HEAD)?.value);
    if (!head && stored.length > 0) throw damaged("it has no head");
    const load = { keys, records: stored.map(({ value }) => parseRecord(value)) };
    return { reply: this.#engine.ask({ ...this.#request, stamp: head?.stamp ?? "", load }), head };
  }
}

/** Throws for the head of a newer version. */
function isSound(head: string): boolean {
  try {
    return readHead(head) !== undefined;
  } catch (error) {
    if (error instanceof ChatplanError && error.code === "damaged") return false;
    throw error;
  }
}
