// Tells the operator's address that the user edited a plan, as "Webhook" in docs/hosting.md has it.

import { Webhook as Signer } from "standardwebhooks";
import { ChatplanError } from "../../../web/src/model/error.js";
import { logFailure } from "../../../web/src/server/failures.js";
import type { Env } from "./env.js";

/** Eight groups of base64 are 24 bytes. */
const SECRET = /^whsec_(?:[A-Za-z\d+/]{4}){8,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const TRY_MS = 5000;
const PAUSES_MS = [1000, 4000];

export interface Webhook {
  url: string;
  secret: string;
}

/** Gives nothing if neither setting is there, and throws a `RangeError` that names a wrong one. */
export function readWebhook({ CHATPLAN_WEBHOOK_URL: url, CHATPLAN_WEBHOOK_SECRET: secret }: Env) {
  if (!url && !secret) return undefined;
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new RangeError("CHATPLAN_WEBHOOK_URL must be an http or https address.");
  }
  if (!secret || !SECRET.test(secret)) {
    throw new RangeError("CHATPLAN_WEBHOOK_SECRET must be whsec_ and the base64 of 24 bytes or more.");
  }
  return { url, secret } satisfies Webhook;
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
async function post({ url, secret }: Webhook, id: string, body: string): Promise<string | undefined> {
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Signer(secret).sign(id, now, body),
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
