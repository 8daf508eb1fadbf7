import { PlanObject } from "../../../web/src/server/cloudflare/object.js";
import type { Env } from "./env.js";
import { readWebhook, WebhookSender } from "./webhook.js";

/** One chat. The class's name is part of where its plans are stored. */
export class Chat extends PlanObject<Env> {
  readonly #sender = new WebhookSender();

  protected override onUserEdit(chatId: string): unknown {
    const webhook = readWebhook(this.env);
    return webhook && this.#sender.announce(webhook, chatId);
  }
}
