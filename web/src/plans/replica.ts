import { type Engine, toCommand } from "../engine/engine.js";
import type { Command, Intent, Outcome } from "../engine/protocol.js";
import type { Head, StoredRecord } from "../generated/records.js";
import { ChatplanError } from "../model/error.js";
import { Mirror, SHOWN } from "../snapshot/mirror.js";
import type { Transaction } from "../storage/store.js";
import { type Changes, type HeadRow, parseHeadRow, StoredPlan } from "../storage/stored-plan.js";
import { Queue } from "../timing/queue.js";
import type { Context } from "./context.js";

/** No item has that id, so the engine loads the plan and refuses. */
const NO_CHANGE: Intent = { kind: "update", args: '{"id":"0","status":"done"}' };

/** Aborts a transaction whose guess was wrong. No caller sees it. */
const WRONG_GUESS = new ChatplanError("guess", "The stored plan is not the one expected.");

interface Run {
  readonly outcome?: Outcome;
  readonly written?: Changes;
  /** The head to expect next time. */
  readonly row?: HeadRow;
}

/**
 * One chat's plan on this device. Each method is one transaction, and keeps the mirror equal to what is
 * committed. Nothing is undone after a failure: the engine's stamp then differs, and it loads again.
 */
export class Replica {
  readonly mirror = new Mirror();
  readonly #chat: string;
  readonly #context: Context;
  /** So that the mirror takes changes in the order of their commits. */
  readonly #turns = new Queue();
  #nextLook?: Promise<void>;
  /** The head as the last call or warming left it, unless another tab has been writing too. */
  #expected?: HeadRow;

  constructor(chat: string, context: Context) {
    this.#chat = chat;
    this.#context = context;
  }

  /** Reads what others have written. Callers share a look that has not begun, so a burst costs two. */
  look(): Promise<void> {
    if (this.#nextLook) return this.#nextLook;
    const begin = () => {
      if (this.#nextLook === look) this.#nextLook = undefined;
    };
    const look = this.#turns.run(() => {
      begin();
      return this.#context.store().transact("readonly", async (transaction) => {
        const ahead = this.mirror.stamp === undefined ? SHOWN : [];
        await this.#catchUp(await StoredPlan.open(transaction, this.#chat, ahead));
      });
    });
    look.catch(begin);
    this.#nextLook = look;
    return look;
  }

  /** Gives nothing, having run nothing, if another plan's call stopped the engine meanwhile. */
  run(engine: Engine, intent: Intent): Promise<Outcome | undefined> {
    return this.#turns.run(async () => {
      const command = toCommand(intent, this.#context.sync ? "client" : undefined);
      const { outcome, written, row } =
        (await this.#runAhead(engine, command)) ?? (await this.#runAfterReading(engine, command));
      this.#expected = row;
      if (written) {
        const revised = written.head?.revision !== this.mirror.head?.revision;
        this.#context.post({ type: "written", chat: this.#chat, revised });
        this.mirror.apply(written);
        if (revised) this.#context.revised();
      }
      return outcome;
    });
  }

  /** Puts the plan into the engine's memory, and writes nothing. */
  warm(engine: Engine): Promise<void> {
    return this.#turns.run(() =>
      this.#context.store().transact("readonly", async (transaction) => {
        const stored = await StoredPlan.open(transaction, this.#chat);
        await this.#ask(engine, stored, toCommand(NO_CHANGE));
        this.#expected = stored.row;
      }),
    );
  }

  /** Stores the server's word on access, for `list()`, the other tabs and the next visit. */
  markDenied(denied: boolean): Promise<void> {
    return this.#turns.run(async () => {
      if (this.mirror.stamp !== undefined && this.mirror.denied === denied) return;
      const changed = await this.#context.store().transact("readwrite", async (transaction) => {
        const stored = await StoredPlan.open(transaction, this.#chat);
        return stored.markDenied(denied);
      });
      if (changed || !denied) this.mirror.denied = denied;
      if (changed) this.#wroteAside();
    });
  }

  /** Puts another copy of the plan in place of this one, unless this has unsent or refused changes. */
  takeOver(head: Head, records: readonly StoredRecord[]): Promise<boolean> {
    return this.#turns.run(async () => {
      const replaced = await this.#context.store().transact("readwrite", async (transaction) => {
        const stored = await StoredPlan.open(transaction, this.#chat);
        await this.#catchUp(stored);
        if (stored.row?.head.unsent || this.mirror.refused.length > 0) return false;
        stored.replace(head, records);
        return true;
      });
      if (replaced) this.#wroteAside();
      return replaced;
    });
  }

  /** Something was stored that did not come from the engine. */
  #wroteAside(): void {
    this.doubt();
    this.#context.post({ type: "written", chat: this.#chat, revised: true });
    this.#context.revised();
  }

  /** Another tab may have written. */
  doubt(): void {
    this.#expected = undefined;
  }

  /** Deletes the plan, even a damaged one, but not one of a newer format. A dry run only checks that. */
  erase({ dryRun = false } = {}): Promise<void> {
    return this.#turns.run(async () => {
      await this.#context.store().transact("readwrite", async (transaction) => {
        refuseNewer(await transaction.head(this.#chat));
        if (!dryRun) transaction.erase(this.#chat);
      });
      if (!dryRun) this.mirror.apply({ records: [] });
    });
  }

  /**
   * Runs the command and writes its result while the browser is still reading the head, and commits only if
   * that is the one expected. A wrong guess gives nothing, and costs the engine a whole load.
   */
  async #runAhead(engine: Engine, command: Command): Promise<Run | undefined> {
    const expected = this.#expected;
    this.#expected = undefined;
    if (!expected || expected.head.stamp !== this.mirror.stamp) return undefined;
    const work = async (transaction: Transaction): Promise<Run> => {
      const stored = StoredPlan.assume(transaction, this.#chat, expected);
      const outcome = engine.alive && engine.ask({ chat: this.#chat, stamp: stored.stamp, command });
      if (!outcome || "stale" in outcome) throw WRONG_GUESS;
      const written = stored.write(outcome);
      if (!(await stored.isAsAssumed)) throw WRONG_GUESS;
      return { outcome, written, row: stored.row };
    };
    try {
      return await this.#context.store().transact("readwrite", work);
    } catch (error) {
      if (error !== WRONG_GUESS) throw error;
    }
  }

  #runAfterReading(engine: Engine, command: Command): Promise<Run> {
    return this.#context.store().transact("readwrite", async (transaction) => {
      const stored = await StoredPlan.open(transaction, this.#chat);
      const undisturbed = stored.stamp === this.mirror.stamp;
      const outcome = await this.#ask(engine, stored, command);
      return {
        outcome,
        written: outcome && stored.write(outcome),
        row: undisturbed ? stored.row : undefined,
      };
    });
  }

  async #ask(engine: Engine, stored: StoredPlan, command: Command): Promise<Outcome | undefined> {
    const request = { chat: this.#chat, stamp: stored.stamp, command };
    await this.#catchUp(stored);
    if (!engine.alive) return undefined;
    const first = engine.ask(request);
    if (!("stale" in first)) return first;
    const changes = await stored.read(first.have, [""]);
    if (!engine.alive) return undefined;
    const second = engine.ask({ ...request, load: toLoad(changes) });
    if (!("stale" in second)) return second;
    // While the records were read, the engine dropped the plan that they were to be laid over.
    const third = engine.ask({ ...request, load: toLoad(await stored.read(undefined, [""])) });
    if ("stale" in third) throw new ChatplanError("engine", "The engine did not take the stored plan.");
    return third;
  }

  async #catchUp(stored: StoredPlan): Promise<void> {
    this.mirror.denied = Boolean(stored.row?.denied);
    if (this.mirror.stamp !== stored.stamp) this.mirror.apply(await stored.read(this.mirror.stamp, SHOWN));
  }
}

const toLoad = ({ head, since, records, deleted }: Changes) => ({
  since,
  records: head ? [head, ...records] : records,
  deleted,
});

function refuseNewer(head: unknown): void {
  try {
    parseHeadRow(head);
  } catch (error) {
    if ((error as ChatplanError).code === "outdated") throw error;
  }
}
