// Joins the engine to a store: runs a command on a chat, and saves what changed.

import { type Engine, toCommand } from "../engine/engine.js";
import type { FileArgument, Intent, Outcome } from "../engine/protocol.js";
import type { Head } from "../generated/records.js";
import { ChatplanError } from "../model/error.js";
import { claim, outlastsClaim, pause } from "./claims.js";
import { Heads } from "./heads.js";
import { Reading } from "./reading.js";
import type { PlanStore } from "./store.js";

export interface EngineSource {
  /** About how many bytes of idle plans the engine may keep. */
  readonly cacheBytes: number;
  load(): Promise<Engine>;
  /** Makes the next `load` start a new engine. */
  drop(): void;
}

/** Wasm memory never shrinks, so an engine that has read more than this at once is replaced. */
const LARGE_INPUT = 2 << 20;
/** The first try mostly fails on an old guess, and only the second shows that another process is at work. */
const TRIES_WITHOUT_CLAIM = 2;
/** Ends the wait for a chat that other processes never leave alone. */
const CONTENTION_MS = 30_000;

export class Runner {
  readonly #engines: EngineSource;
  readonly #store: PlanStore;
  readonly #heads = new Heads();

  constructor(engines: EngineSource, store: PlanStore) {
    this.#engines = engines;
    this.#store = store;
  }

  /** Resolves once the command's changes are stored. The caller runs one command of a chat at a time. */
  async run(chat: string, intent: Intent): Promise<Outcome> {
    const deadline = Date.now() + CONTENTION_MS;
    for (let tries = 0; Date.now() < deadline; tries++) {
      const mustClaim = tries >= TRIES_WITHOUT_CLAIM;
      const claimed = mustClaim ? await claim(this.#store, chat) : undefined;
      if (mustClaim && !claimed) await pause();
      else {
        const outcome = await this.#attempt(chat, intent, claimed);
        if (outcome) return outcome;
      }
    }
    throw new ChatplanError("timeout", "Other processes kept changing this plan. Nothing was changed.");
  }

  /** Runs a command that needs no plan. No chat has the id that it goes under. */
  async runAlone(intent: Intent): Promise<Outcome> {
    const request = { chat: "", stamp: "", cache: this.#engines.cacheBytes, command: toCommand(intent) };
    return (await this.#engineFor(intent)).ask(request) as Outcome;
  }

  async #engineFor(intent: Intent): Promise<Engine> {
    const engine = await this.#engines.load();
    const { bytes, args } = intent as FileArgument;
    if ((bytes ?? args ?? "").length > LARGE_INPUT) this.#engines.drop();
    return engine;
  }

  /**
   * Gives nothing if another process came first. There is nothing to undo: the engine goes by stamps.
   * `claimed` is the head with this command's own claim, if it has one.
   */
  async #attempt(chat: string, intent: Intent, claimed?: string): Promise<Outcome | undefined> {
    const request = { chat, cache: this.#engines.cacheBytes, command: toCommand(intent, "server") };
    const reading = new Reading(await this.#engineFor(intent), this.#store, request);
    const guess = this.#heads.take(chat);
    const { outcome, head } = await (intent.kind === "delete" ? reading.erase() : reading.run(guess));

    const [written, ...others] = outcome.put ?? [];
    if (!written) {
      if (head) this.#heads.keep(chat, head);
      return outcome;
    }
    if (head && head.text !== claimed && !(await outlastsClaim(this.#store, chat, head.text)))
      return undefined;
    const newHead = JSON.stringify(written);
    const put = others.map((record) => ({ key: record.key, value: JSON.stringify(record) }));
    const change = {
      oldHead: head?.text,
      newHead,
      put,
      delete: outcome.delete ?? [],
      erases: outcome.erased,
    };
    if (!(await this.#store.save(chat, change))) return undefined;
    this.#heads.keep(chat, { text: newHead, stamp: (written as Head).stamp });
    return outcome;
  }
}
