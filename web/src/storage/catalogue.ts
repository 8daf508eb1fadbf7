import type { PlanSummary } from "../model/types.js";
import { Queue } from "../timing/queue.js";
import type { Store, TabNotice } from "./store.js";
import { readHeads, summarise } from "./summaries.js";

export interface Entry {
  readonly summary: PlanSummary;
  /** As in the head's row. */
  readonly denied?: true;
  /** Its `updatedAt`, in milliseconds. */
  readonly time: number;
}

const lastChangedFirst = (a: Entry, b: Entry) =>
  b.time - a.time || (a.summary.chatId < b.summary.chatId ? -1 : 1);

/** The summaries of all stored plans. It reads again only the heads that a notice has named since. */
export class Catalogue {
  readonly #reads = new Queue();
  #entries: readonly Entry[] = [];
  /** The chats whose entries may be out of date. Absent if any may be. */
  #changed?: Set<string>;

  /** It must hear of every write, this tab's too. */
  hear(notice: TabNotice): void {
    if (notice.type === "written" || notice.type === "deleted") this.#changed?.add(notice.chat);
    else if (notice.type === "cleared" || notice.type === "unsure") this.#changed = undefined;
  }

  /** Last changed first. With `whole`, it reads every head, and so relies on no notice. */
  read(store: Store, whole: boolean): Promise<readonly Entry[]> {
    return this.#reads.run(async () => {
      const changed = whole ? undefined : this.#changed;
      this.#changed = new Set();
      try {
        if (changed?.size !== 0) await this.#update(store, changed);
      } catch (error) {
        this.#changed = undefined;
        throw error;
      }
      return this.#entries;
    });
  }

  async #update(store: Store, changed: ReadonlySet<string> | undefined): Promise<void> {
    const fresh = (await readHeads(store, changed)).flatMap((plan): Entry | [] => {
      const summary = summarise(plan);
      return summary ? { summary, denied: plan.denied, time: Date.parse(summary.updatedAt) } : [];
    });
    const kept = changed ? this.#entries.filter(({ summary }) => !changed.has(summary.chatId)) : [];
    this.#entries = fresh.concat(kept).sort(lastChangedFirst);
  }
}
