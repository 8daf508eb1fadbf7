// What a chat's agents are doing, as "Activity" in docs/protocol.md has it. The engine works that out.

import { captureArguments } from "../engine/arguments.js";
import type { LeaseOutcome } from "../engine/protocol.js";
import { refusedFrame } from "./failures.js";
import type { Runner } from "./runner.js";
import type { Lease, LeaseStore } from "./store.js";

/** The text of a report, as a client's frame or as a request's body. */
export type Said = { frame: string } | { report: string };

export const isReport = (frame: string): boolean => frame.startsWith('{"type":"activity"');

/** The caller takes one chat's calls in turn. */
export class Leases {
  readonly #runner: Runner;
  readonly #store: LeaseStore;

  constructor(runner: Runner, store: LeaseStore = memoryLeases()) {
    this.#runner = runner;
    this.#store = store;
  }

  /** Stores a report, if there is one, and gives what the chat's agents are then doing. */
  async settle(chat: string, said?: Said): Promise<LeaseOutcome> {
    const args = captureArguments({ stored: await this.#store.list(chat), ...said });
    const { result, output = "" } = await this.#runner.runAlone({ kind: "leases", ...args });
    if (!result.ok) throw refusedFrame(result.error);
    const outcome: LeaseOutcome = JSON.parse(output);
    for (const lease of outcome.writes) {
      await (lease.expires > 0 ? this.#store.put(chat, lease) : this.#store.remove(chat, lease.agent));
    }
    return outcome;
  }

  /** Gives whether there were any. */
  async endAll(chat: string): Promise<boolean> {
    const leases = await this.#store.list(chat);
    for (const { agent } of leases) await this.#store.remove(chat, agent);
    return leases.length > 0;
  }
}

/** For a store that keeps none. */
export function memoryLeases(): LeaseStore {
  const chats = new Map<string, Lease[]>();
  const others = (chat: string, agent: string) =>
    chats.get(chat)?.filter((held) => held.agent !== agent) ?? [];
  return {
    list: async (chat) => chats.get(chat) ?? [],
    put: async (chat, lease) => void chats.set(chat, [...others(chat, lease.agent), lease]),
    async remove(chat, agent) {
      const left = others(chat, agent);
      if (left.length > 0) chats.set(chat, left);
      else chats.delete(chat);
    },
  };
}
