export interface SyncOptions {
  /** The server's base URL, without `/v1`. Where each chat has its own, `{id}` in its path stands for the chat's id. */
  readonly url: string | URL;
  /**
   * Gives a token for one chat, or `null` when the user may not have one, which shows as `denied`. It is
   * called for every connection, so return a fresh one. Without it, the page's cookies go along.
   */
  readonly token?: (chatId: string) => string | null | Promise<string | null>;
  /** `"socket"` by default. `"http"` is for a server that has no WebSocket. */
  readonly transport?: "socket" | "http";
}

/** A server, as one account of this browser reaches it. */
export interface SyncServer extends SyncOptions {
  /** Whether the page's cookies have become another account's. */
  readonly displaced?: () => boolean;
}
