// What the page's origin remembers beside its plans. Where there is no localStorage, as in Node or a worker,
// or where it is blocked, it remembers nothing.

function withNotes<T>(use: (notes: Storage) => T): T | undefined {
  try {
    return globalThis.document && use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * A browser has one set of cookies for a server, so they are those of the account that was opened last. This
 * notes that it is this one, and gives the function that tells whether another has taken over since.
 */
export function signIn(account: string, server: string): () => boolean {
  const key = `chatplan:account:${server}`;
  const noted = withNotes((notes) => {
    notes.setItem(key, account);
    return true;
  });
  return () => Boolean(noted) && (withNotes((notes) => notes.getItem(key)) ?? account) !== account;
}

const ASKED = "chatplan:asked-to-persist";

/** Asks the browser not to evict the origin's data. Firefox passes the question on to the user, so only once. */
export function askToPersist(): void {
  withNotes((notes) => {
    if (notes.getItem(ASKED)) return;
    notes.setItem(ASKED, "true");
    navigator.storage.persist().catch(() => {});
  });
}
