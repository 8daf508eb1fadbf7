import type { Outcome } from "../engine/protocol.js";
import { RECORD_FORMAT } from "../generated/formats.js";
import type { Head, StoredRecord } from "../generated/records.js";
import { ChatplanError } from "../model/error.js";
import { extendJournal, type Journal, keysSince } from "./journal.js";
import type { Span, Transaction } from "./store.js";

export const NODE = "node/";
export const REFUSED = "refused/";

/** All ids, in parts of about one size. */
const NODE_SPANS: readonly Span[] = [
  ["", "h"],
  ["h", "n"],
  ["n", "t"],
  ["t", "\x7f"],
];

const joined = (parts: StoredRecord[][]) => ([] as StoredRecord[]).concat(...parts);

/** How a plan differs from what it was at the stamp `since`; without `since`, the whole of it. */
export interface Changes {
  /** Absent when nothing is stored. */
  readonly head?: Head;
  readonly since?: string;
  readonly records: readonly StoredRecord[];
  readonly deleted?: readonly string[];
}

export interface HeadRow {
  /** As it is stored. */
  readonly text: string;
  readonly head: Head;
  readonly journal: Journal;
  /** The server's last word was that this account has no access to the plan. */
  readonly denied?: true;
}

const rowOf = (head: Head, journal: Journal, denied?: true): HeadRow => ({
  text: JSON.stringify({ head, journal, denied }),
  head,
  journal,
  denied,
});

export const damaged = (fault: string): ChatplanError =>
  new ChatplanError("damaged", `The stored plan is damaged, and was left as it is: ${fault}.`);

function parse(text: unknown) {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Takes a head of any format up to the newest, as it is stored. Throws `outdated` or `damaged`. */
export function parseHeadRow(text: unknown): HeadRow {
  const row = parse(text);
  const { format, stamp } = row?.head ?? {};
  if (format > RECORD_FORMAT) {
    throw new ChatplanError("outdated", `The stored plan has format ${format}, and needs a newer chatplan.`);
  }
  const readable =
    Number.isInteger(format) &&
    format >= 1 &&
    stamp &&
    Array.isArray(row.journal) &&
    row.journal.every(Array.isArray);
  if (!readable) throw damaged("its head cannot be read");
  return { text: text as string, head: row.head, journal: row.journal, denied: row.denied };
}

function parseRecord(text: unknown): StoredRecord {
  const record = parse(text);
  if (typeof record?.key !== "string") throw damaged("a record cannot be read");
  return record;
}

/** One parse for them all is faster. If it finds a fault, one for each names it. */
function parseRecords(texts: unknown[]): StoredRecord[] {
  const records = parse(`[${texts.join()}]`);
  const sound =
    records?.length === texts.length &&
    records.every((record: StoredRecord | null) => typeof record?.key === "string");
  return sound ? records : texts.map(parseRecord);
}

/** One chat's records, within one transaction. */
export class StoredPlan {
  /** Absent when nothing is stored. A write replaces it. */
  row?: HeadRow;
  /** After `assume`: whether the stored head is the one assumed. */
  isAsAssumed?: Promise<boolean>;
  readonly #transaction: Transaction;
  readonly #chat: string;
  /** Records that were asked for early, by prefix. */
  #ahead?: ReadonlyMap<string, Promise<StoredRecord[]>>;

  private constructor(transaction: Transaction, chat: string) {
    this.#transaction = transaction;
    this.#chat = chat;
  }

  /** The records under `prefixes` are asked for with the head, which saves a later `read` a round trip. */
  static async open(
    transaction: Transaction,
    chat: string,
    prefixes: readonly string[] = [],
  ): Promise<StoredPlan> {
    const stored = new StoredPlan(transaction, chat);
    const reading = transaction.head(chat);
    stored.#ahead = new Map(prefixes.map((prefix) => [prefix, mayGoUnread(stored.#readAll(prefix))]));
    const text = await reading;
    if (text !== undefined) stored.row = parseHeadRow(text);
    else if ((await transaction.records(chat, "")).length > 0) throw damaged("its head is missing");
    return stored;
  }

  /** Does not wait for the head. The caller must abort the transaction unless `isAsAssumed`. */
  static assume(transaction: Transaction, chat: string, row: HeadRow): StoredPlan {
    const stored = new StoredPlan(transaction, chat);
    stored.row = row;
    stored.isAsAssumed = mayGoUnread(transaction.head(chat).then((text) => text === row.text));
    return stored;
  }

  /** Empty when nothing is stored. */
  get stamp(): string {
    return this.row?.head.stamp ?? "";
  }

  /** What changed after `since` if the journal can tell, else all the records under `prefixes`. */
  async read(since: string | undefined, prefixes: readonly string[]): Promise<Changes> {
    if (!this.row) return { records: [] };
    const { head, journal } = this.row;
    const keys = since && keysSince(journal, since)?.filter((key) => prefixes.some((p) => key.startsWith(p)));
    if (!keys) {
      const parts = prefixes.map((prefix) => this.#ahead?.get(prefix) ?? this.#readAll(prefix));
      return { head, records: joined(await Promise.all(parts)) };
    }
    const texts = await Promise.all(keys.map((key) => this.#transaction.record(this.#chat, key)));
    const records = texts.filter((text) => text !== undefined).map(parseRecord);
    return { head, since, records, deleted: keys.filter((_, index) => texts[index] === undefined) };
  }

  /** Writes what the engine changed, if anything. */
  write({ put, delete: deleted = [] }: Pick<Outcome, "put" | "delete">): Changes | undefined {
    if (!put) return undefined;
    const [head, ...records] = put as [Head, ...StoredRecord[]];
    const texts = new Map<string, string | undefined>();
    for (const key of deleted) texts.set(key, undefined);
    for (const record of records) texts.set(record.key, JSON.stringify(record));
    const since = this.stamp;
    const journal = this.row ? extendJournal(this.row.journal, since, texts.keys()) : [];
    this.row = rowOf(head, journal, this.row?.denied);
    this.#transaction.write(this.#chat, this.row.text, texts);
    return { head, since, records, deleted };
  }

  /** Notes the server's word on access, and gives whether that is news. An empty plan has nothing to hide. */
  markDenied(denied: boolean): boolean {
    const { row } = this;
    if (!row || denied === Boolean(row.denied) || (denied && !row.head.updatedAt)) return false;
    this.row = rowOf(row.head, row.journal, denied || undefined);
    this.#transaction.write(this.#chat, this.row.text, new Map());
    return true;
  }

  /** Puts a whole plan from another database in place of this one. */
  replace(head: Head, records: readonly StoredRecord[]): void {
    this.#transaction.erase(this.#chat);
    this.row = undefined;
    this.write({ put: [head, ...records] });
  }

  /** Nodes come in parts, so that each is parsed while the browser reads the next. */
  async #readAll(prefix: string): Promise<StoredRecord[]> {
    const spans = prefix === NODE ? NODE_SPANS : [undefined];
    const read = async (span?: Span) =>
      parseRecords(await this.#transaction.records(this.#chat, prefix, span));
    return joined(await Promise.all(spans.map(read)));
  }
}

/** A read's failure is its transaction's too, and is reported there. */
function mayGoUnread<T>(read: Promise<T>): Promise<T> {
  read.catch(() => {});
  return read;
}
