// Joins the engine to a store: reads a chat, runs a command on it, and saves what changed.

import { type Engine, toCommand } from "../engine/engine.js";
import type { FileArgument, Intent, Outcome, Request } from "../engine/protocol.js";
import { RECORD_FORMAT } from "../generated/formats.js";
import type { Head, StoredRecord } from "../generated/records.js";
import { ChatplanError } from "../model/error.js";
import { damaged, outdated } from "./failures.js";
import { HEAD, type PlanStore } from "./store.js";

export interface EngineSource {
  load(): Promise<Engine>;
  /** Makes the next `load` start a new engine. */
  drop(): void;
}

/** Idle plans that the engine may keep. A Worker's isolate has 128 MB for everything. */
const CACHE_BYTES = 8 << 20;
/** Wasm memory never shrinks, so an engine that has read more than this at once is replaced. */
const LARGE_INPUT = 2 << 20;
/** A chat whose head is forgotten costs one more query. */
const KEPT_HEADS = 10_000;
/** Ends the wait for a chat that other processes never leave alone. */
const CONTENTION_MS = 30_000;
const LONGEST_PAUSE_MS = 50;

/** A stored head: its text, which a store compares, and its stamp, which the engine does. */
interface KnownHead {
  text: string;
  stamp: string;
}

interface Asked {
  outcome: Outcome;
  head?: KnownHead;
}

export class Runner {
  readonly #engines: EngineSource;
  readonly #store: PlanStore;
  /** The last head seen of each chat, least recently used first. It is only a guess. */
  readonly #heads = new Map<string, KnownHead>();

  constructor(engines: EngineSource, store: PlanStore) {
    this.#engines = engines;
    this.#store = store;
  }

  /** Resolves once the command's changes are stored. The caller runs one command of a chat at a time. */
  async run(chat: string, intent: Intent): Promise<Outcome> {
    const deadline = Date.now() + CONTENTION_MS;
    for (let conflicts = 0; Date.now() < deadline; conflicts++) {
      // The first conflict mostly says that the guess was old, and not that another process is at work.
      if (conflicts > 1) await pause(Math.random() * Math.min(conflicts, LONGEST_PAUSE_MS));
      const outcome = await this.#attempt(chat, intent);
      if (outcome) return outcome;
    }
    throw new ChatplanError("timeout", "Other processes kept changing this plan. Nothing was changed.");
  }

  /** Runs a command that needs no plan. No chat has the id that it goes under. */
  async runAlone(intent: Intent): Promise<Outcome> {
    const request = { chat: "", stamp: "", cache: CACHE_BYTES, command: toCommand(intent) };
    return (await this.#engineFor(intent)).ask(request) as Outcome;
  }

  async #engineFor(intent: Intent): Promise<Engine> {
    const engine = await this.#engines.load();
    const { bytes, args } = intent as FileArgument;
    if ((bytes ?? args ?? "").length > LARGE_INPUT) this.#engines.drop();
    return engine;
  }

  /** Gives nothing if another process came first. There is nothing to undo: the engine goes by stamps. */
  async #attempt(chat: string, intent: Intent): Promise<Outcome | undefined> {
    const engine = await this.#engineFor(intent);
    const request = { chat, cache: CACHE_BYTES, command: toCommand(intent, "server") };
    const { outcome, head } =
      (await this.#askHeld(engine, request)) ?? (await this.#askLoaded(engine, request));

    const [written, ...others] = outcome.put ?? [];
    if (!written) {
      if (head) this.#remember(chat, head);
      return outcome;
    }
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
    this.#remember(chat, { text: newHead, stamp: (written as Head).stamp });
    return outcome;
  }

  /** Runs the command on the plan that the engine holds. A change then reads nothing, since `save` compares. */
  async #askHeld(engine: Engine, request: Omit<Request, "v" | "stamp">): Promise<Asked | undefined> {
    const guess = this.#heads.get(request.chat);
    this.#heads.delete(request.chat);
    const head = guess ?? readHead(await this.#store.head(request.chat));
    if (!head) return undefined;
    const outcome = engine.ask({ ...request, stamp: head.stamp });
    if ("stale" in outcome) return undefined;
    if (guess && !outcome.put && (await this.#store.head(request.chat)) !== guess.text) return undefined;
    return { outcome, head };
  }

  async #askLoaded(engine: Engine, request: Omit<Request, "v" | "stamp">): Promise<Asked> {
    const stored = await this.#store.load(request.chat);
    const head = readHead(stored.find(({ key }) => key === HEAD)?.value);
    if (!head && stored.length > 0) throw damaged("it has no head");
    const records = stored.map(({ value }) => parse(value));
    const outcome = engine.ask({ ...request, stamp: head?.stamp ?? "", load: { records } });
    if ("stale" in outcome) throw damaged("its records do not match its head");
    return { outcome, head };
  }

  #remember(chat: string, head: KnownHead): void {
    this.#heads.set(chat, head);
    if (this.#heads.size <= KEPT_HEADS) return;
    const [oldest = ""] = this.#heads.keys();
    this.#heads.delete(oldest);
  }
}

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function readHead(text: string | undefined): KnownHead | undefined {
  if (text === undefined) return undefined;
  const head = parse(text) as Partial<Head> | null;
  // A newer format may keep its stamp elsewhere.
  if ((head?.format ?? 0) > RECORD_FORMAT) throw outdated();
  if (typeof head?.stamp !== "string" || !head.stamp) throw damaged("its head has no stamp");
  return { text, stamp: head.stamp };
}

function parse(value: string): StoredRecord {
  try {
    return JSON.parse(value);
  } catch {
    // The parser's message would quote the plan.
    throw damaged("a record is not JSON");
  }
}
