// The least that a call which is stored can cost: a Worker, and an object that writes one row.

import { DurableObject } from "cloudflare:workers";

export class Chat extends DurableObject {
  table = this.ctx.storage.sql.exec(
    "CREATE TABLE IF NOT EXISTS rows (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID",
  );

  write(value) {
    this.ctx.storage.sql.exec("INSERT OR REPLACE INTO rows VALUES ('key', ?)", value);
    return { ok: true };
  }
}

export default {
  fetch: async (request, env) =>
    Response.json(await env.CHATS.getByName("bench").write(await request.text())),
};
