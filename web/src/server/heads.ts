import { RECORD_FORMAT } from "../generated/formats.js";
import type { Head, StoredRecord } from "../generated/records.js";
import { damaged, outdated } from "./failures.js";

/** A chat whose head is forgotten costs one more query. */
const KEPT_HEADS = 10_000;

/** A stored head: its text, which a store compares, and its stamp, which the engine does. */
export interface KnownHead {
  text: string;
  stamp: string;
}

/** The last head seen of the chats that were used lately. Each is only a guess. */
export class Heads {
  /** Least recently used first. */
  readonly #byChat = new Map<string, KnownHead>();

  /** It also forgets the head, so a command that fails leaves none for the next. */
  take(chat: string): KnownHead | undefined {
    const head = this.#byChat.get(chat);
    this.#byChat.delete(chat);
    return head;
  }

  keep(chat: string, head: KnownHead): void {
    this.#byChat.set(chat, head);
    if (this.#byChat.size <= KEPT_HEADS) return;
    const [oldest = ""] = this.#byChat.keys();
    this.#byChat.delete(oldest);
  }
}

export function readHead(text: string | undefined): KnownHead | undefined {
  if (text === undefined) return undefined;
  const head = parseRecord(text) as Partial<Head> | null;
  // A newer format may keep its stamp elsewhere.
  if ((head?.format ?? 0) > RECORD_FORMAT) throw outdated();
  if (typeof head?.stamp !== "string" || !head.stamp) throw damaged("its head has no stamp");
  return { text, stamp: head.stamp };
}

export function parseRecord(value: string): StoredRecord {
  try {
    return JSON.parse(value);
  } catch {
    // The parser's message would quote the plan.
    throw damaged("a record is not JSON");
  }
}
