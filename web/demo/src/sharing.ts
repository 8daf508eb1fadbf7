import { keptStore } from "./preferences.js";

/** How long the page waits to hear whether there is a sync server, before it starts all the same. */
const PATIENCE_MS = 2000;

/** The last answer of the page's server: whether it has a sync server behind it. */
export const sharing = keptStore("sharing", (on) => (typeof on === "boolean" ? on : undefined));

/** A sync server may hold plans of this browser's, even if it is not running now. */
export const everShared = keptStore("everShared", (ever) => ever === true);

/**
 * Whether this page syncs. Without an answer it does, unless the last answer was no: sync copes with a
 * server that is away, but cannot be turned on later.
 */
export async function decideOnSync(): Promise<boolean> {
  await Promise.race([askServer(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return sharing.get() !== false;
}

async function askServer(): Promise<void> {
  try {
    const response = await fetch("api/sharing");
    if (response.status >= 500) return;
    sharing.set((await response.text()) === "on");
    if (sharing.get()) everShared.set(true);
  } catch {
    // Offline, the last answer stands.
  }
}

export async function fetchToken(chat: string, as: "owner" | "guest"): Promise<string> {
  const response = await fetch(`api/token?${new URLSearchParams({ chat, as })}`, { method: "POST" });
  if (!response.ok) throw new Error(`The token route answered ${response.status}.`);
  return response.text();
}
