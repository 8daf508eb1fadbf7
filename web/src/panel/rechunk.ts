export interface Keyed {
  readonly id: string;
}

export interface Chunk<T> {
  readonly key: object;
  readonly entries: readonly T[];
}

/** A chunk that grows in the middle is split only at this many times its size, since that redraws rows. */
const SLACK = 3;

/**
 * Splits a list so that entries stay in the chunks that they were in, and so keep their elements.
 * A chunk whose entries are all the same objects is itself the same object.
 */
export function rechunk<T extends Keyed>(old: readonly Chunk<T>[], entries: readonly T[], size: number) {
  return inPlace(old, entries) ?? regroup(old, entries, size);
}

/** The usual change: the same ids in the same order. */
function inPlace<T extends Keyed>(old: readonly Chunk<T>[], entries: readonly T[]) {
  const chunks: Chunk<T>[] = [];
  let at = 0;
  for (const chunk of old) {
    const start = at;
    let changed = false;
    for (const entry of chunk.entries) {
      const now = entries[at++];
      if (now === entry) continue;
      if (now?.id !== entry.id) return undefined;
      changed = true;
    }
    chunks.push(changed ? { key: chunk.key, entries: entries.slice(start, at) } : chunk);
  }
  return at === entries.length ? chunks : undefined;
}

/** Each old chunk begins again at its first entry that is left. What follows the old entries fills new ones. */
function regroup<T extends Keyed>(old: readonly Chunk<T>[], entries: readonly T[], size: number) {
  const places = new Map(entries.map(({ id }, place) => [id, place]));
  const starts = new Map<number, Chunk<T>>();
  let lastOld = -1;
  for (const chunk of old) {
    const left = chunk.entries.flatMap(({ id }) => places.get(id) ?? []);
    if (left[0] !== undefined) starts.set(left[0], chunk);
    lastOld = Math.max(lastOld, ...left);
  }
  // A few entries put before the first chunk join it, so that a short list stays one chunk.
  const [first, head] = [...starts][0] ?? [];
  if (head && first && first < size && !starts.has(0) && starts.delete(first)) starts.set(0, head);

  const chunks: Chunk<T>[] = [];
  let start = 0;
  for (let end = 1; end <= entries.length; end++) {
    const full = end - start >= (end > lastOld ? size : size * SLACK);
    if (!full && !starts.has(end) && end < entries.length) continue;
    chunks.push(reuse(starts.get(start), entries.slice(start, end)));
    start = end;
  }
  return chunks;
}

function reuse<T>(old: Chunk<T> | undefined, entries: readonly T[]): Chunk<T> {
  const same = old?.entries.length === entries.length && old.entries.every((e, i) => e === entries[i]);
  return same ? old : { key: old?.key ?? {}, entries };
}
