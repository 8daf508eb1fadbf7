import { whenSent } from "../model/when.js";
import { type Listed, readHeads } from "../storage/summaries.js";
import { Timer } from "../timing/timer.js";
import type { Chat } from "./chat.js";
import type { Context } from "./context.js";
import type { Leftovers } from "./leftovers.js";

/** How many plans are asked about at random. A chat that was deleted elsewhere is never opened here again. */
const SAMPLE = 10;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 300_000;

/**
 * What a page does, once a visit, for the stored plans that nobody may open: it sends their unsent changes,
 * claims the leftovers, and asks the server about some of the rest. It takes one chat at a time.
 */
export class Round {
  readonly #context: Context;
  readonly #chatOf: (chatId: string) => Chat;
  readonly #leftovers?: Leftovers;
  readonly #retry = new Timer();
  #tries = 0;

  constructor(context: Context, chatOf: (chatId: string) => Chat, leftovers?: Leftovers) {
    this.#context = context;
    this.#chatOf = chatOf;
    this.#leftovers = leftovers;
  }

  /** It is made again while something has to wait. Storage that fails ends it, and shows in each plan's status. */
  async make(): Promise<void> {
    this.#retry.clear();
    if (await this.#visitAll().catch(() => true)) return;
    this.#retry.set(Math.min(FIRST_RETRY_MS * 2 ** this.#tries++, LAST_RETRY_MS), () => this.make());
  }

  /** The network is back. */
  nudge(): void {
    if (this.#retry.pending) this.make();
  }

  async #visitAll(): Promise<boolean> {
    const leftovers = this.#leftovers;
    const plans = await this.#context.admit(() => readHeads(this.#context.store()));
    for (const { chatId, head } of plans) if (head?.unsent) await send(this.#chatOf(chatId));

    let finished = true;
    for (const chatId of (await leftovers?.chatIds()) ?? []) {
      const chat = this.#chatOf(chatId);
      const claim = await leftovers?.claim(chat);
      if (claim === "unanswered") return false;
      if (claim === "busy") finished = false;
      if (claim === "moved") await send(chat);
    }
    for (const { chatId, head } of worthAsking(plans)) {
      const { sync } = this.#chatOf(chatId);
      if (this.#context.closed || sync?.running) continue;
      if (!(await sync?.access.ask(head))) return false;
    }
    return finished;
  }
}

/** Having seen its unsent changes, the chat connects by itself. A failure shows in its status. */
async function send(chat: Chat): Promise<void> {
  await chat.look().catch(() => {});
  await whenSent(chat);
}

/** Those that the server denied, which it may let in now, and a few of the others that it has seen. */
function worthAsking(plans: readonly Listed[]): Listed[] {
  const held = plans.filter(({ head }) => head?.updatedAt);
  const synced = held.filter(({ head, denied }) => head?.epoch && !denied);
  const start = Math.floor(Math.random() * synced.length);
  const sample = [...synced.slice(start), ...synced.slice(0, start)].slice(0, SAMPLE);
  return [...held.filter(({ denied }) => denied), ...sample];
}
