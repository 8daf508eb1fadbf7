// Asks the server whether it lets this account in, and what has become of a copy. It changes nothing there.

import { ChatplanError } from "../model/error.js";
import { within } from "../timing/timer.js";
import type { SyncServer } from "./options.js";
import { chatUrl, fetchToken, request } from "./request.js";
import { typeOf } from "./wire.js";

const PROBE_MS = 5000;

/** The members of a head that name a device's copy of a plan. */
export interface Copy {
  readonly epoch?: string;
  readonly client?: string;
  readonly roles?: readonly string[];
}

/** `known` and `unknown` are said of the copy, to a caller that is let in. `deleted` is said to any. */
export type Verdict =
  | { readonly type: "denied" | "known" | "unknown" }
  | { readonly type: "deleted"; readonly frame: string; readonly empty?: boolean };

const DENIED: Verdict = { type: "denied" };

/** Gives nothing if the server cannot be reached or says none of these. It never rejects. */
export function probe(server: SyncServer, chat: string, copy: Copy = {}): Promise<Verdict | undefined> {
  const { epoch, client, roles } = copy;
  const url = chatUrl(server, chat, "/probe");
  const ask = async (signal: AbortSignal) => {
    const init = { body: JSON.stringify({ epoch, client, roles }), signal };
    try {
      return await send(url, await fetchToken(server, chat), init);
    } catch (error) {
      if (!(error instanceof ChatplanError && error.code === "denied")) throw error;
    }
    // An app has no token for a chat that it has deleted, and of that the server tells a stranger too.
    const holdsCopy = epoch || client;
    const told =
      holdsCopy && (await send(url, undefined, { ...init, credentials: "omit" }).catch(() => undefined));
    return told && told.type === "deleted" ? told : DENIED;
  };
  return within(PROBE_MS, "A probe", ask).catch(() => undefined);
}

/** A redirect that leads to no chatplan server leads to a login page, which another origin may not let us read. */
async function send(url: string, token: string | undefined, init: RequestInit): Promise<Verdict | undefined> {
  const first = await request(url, token, { ...init, redirect: "manual" });
  const isRedirect = first.type === "opaqueredirect" || (first.status >= 300 && first.status < 400);
  if (!isRedirect) return verdictOf(first);
  const followed = await request(url, token, init).catch(() => undefined);
  if (followed && followed.status >= 500) return undefined;
  return (followed && (await verdictOf(followed))) ?? DENIED;
}

async function verdictOf(response: Response): Promise<Verdict | undefined> {
  const frame = await response.text();
  if (response.status === 401 || response.status === 403) return DENIED;
  const type = typeOf(frame);
  if (type === "deleted") return { type, frame, empty: JSON.parse(frame).empty };
  return type === "known" || type === "unknown" ? { type } : undefined;
}
