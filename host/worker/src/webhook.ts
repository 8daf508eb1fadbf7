// Tells the operator's address that the user edited a plan, as "Webhook" in docs/server.md has it.

import { ChatplanError } from "../../../web/src/model/error.js";
import { logFailure } from "../../../web/src/server/failures.js";
import type { Env } from "./env.js";

const SECRET = /^whsec_((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)$/;
const MIN_KEY_BYTES = 24;
const TRY_MS = 5000;
const PAUSES_MS = [1000, 4000];

export interface Webhook {
  url: string;
  key: Uint8Array;
}

/** Gives nothing if neither setting is there, and throws a `RangeError` that names a wrong one. */
export function readWebhook({ CHATPLAN_WEBHOOK_URL: url, CHATPLAN_WEBHOOK_SECRET: secret }: Env) {
  if (!url && !secret) return undefined;
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new RangeError("CHATPLAN_WEBHOOK_URL must be an http or https address.");
  }
  const key = Uint8Array.from(atob(SECRET.exec(secret ?? "")?.[1] ?? ""), (byte) => byte.charCodeAt(0));
  if (key.length < MIN_KEY_BYTES) {
    throw new RangeError(
      `CHATPLAN_WEBHOOK_SECRET must be whsec_ and the base64 of ${MIN_KEY_BYTES} bytes or more.`,
    );
  }
  return { url, key } satisfies Webhook;
}

/** One chat's messages. One is on its way at a time, and all the edits meanwhile make one more. */
export class WebhookSender {
  #sending = false;
  #due = false;

  async announce(webhook: Webhook, chat: string): Promise<void> {
    this.#due = true;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#due) {
      this.#due = false;
      await deliver(webhook, chat);
    }
    this.#sending = false;
  }
}

async function deliver(webhook: Webhook, chat: string): Promise<void> {
  const id = `msg_${crypto.randomUUID()}`;
  const body = JSON.stringify({ type: "plan.edited", timestamp: new Date().toISOString(), data: { chat } });
  let failure = await post(webhook, id, body);
  for (const pause of PAUSES_MS) {
    if (!failure) return;
    await scheduler.wait(pause);
    failure = await post(webhook, id, body);
  }
  if (failure) logFailure(new ChatplanError("webhook", `The webhook was not delivered: ${failure}.`));
}

/** Says what went wrong, in words of its own: the runtime's may quote the address, which can hold a secret. */
async function post({ url, key }: Webhook, id: string, body: string): Promise<string | undefined> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${await sign(key, `${id}.${timestamp}.${body}`)}`,
  };
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TRY_MS);
  try {
    // A redirect would send it to an address that the operator never chose.
    const init = { method: "POST", headers, body, redirect: "manual", signal: controller.signal };
    const response = await fetch(url, init);
    await response.body?.cancel();
    return response.ok ? undefined : `its receiver answered ${response.status}`;
  } catch {
    return "its receiver did not answer";
  } finally {
    clearTimeout(timer);
  }
}

async function sign(key: Uint8Array, text: string): Promise<string> {
  const hmac = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", hmac, new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}
