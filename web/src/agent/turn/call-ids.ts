/** What both Anthropic (these characters) and OpenAI (this length) take. */
const ACCEPTABLE = /^[\w-]{1,40}$/;

/** The ids of a conversation's calls, which must all differ. */
export class CallIds {
  readonly #taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  /** Some providers number each response's calls from zero. */
  distinct(id: string): string {
    let free = id;
    for (let n = 2; this.#taken.has(free); n++) free = `${id}_${n}`;
    this.#taken.add(free);
    return free;
  }

  /**
   * For an earlier call, which another provider may have named. The same calls in the same order always
   * get the same ids, or each request would rewrite the history.
   */
  acceptable(id: string): string {
    const kept = ACCEPTABLE.test(id) && !this.#taken.has(id);
    return this.distinct(kept ? id : `call_${hashOf(id)}`);
  }
}

/** FNV-1a. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
