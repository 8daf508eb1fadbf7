// An app's own Worker, with each plan in a PlanObject that it calls by RPC.

import { PlanObject, planObjects } from "../../../web/dist/cloudflare.js";
import { authorizeWith, route, tokenLifetime } from "./routes.js";

export class Chat extends PlanObject {
  /** Counts in storage of the subclass's own. */
  visit() {
    const visits = (this.ctx.storage.kv.get("visits") ?? 0) + 1;
    this.ctx.storage.kv.put("visits", visits);
    return visits;
  }

  /** Wakes an agent, which says so in the plan itself. */
  async onUserEdit(chatId) {
    if (!chatId.startsWith("waking")) return;
    const plan = planObjects({ namespace: this.env.CHATS }).get(chatId);
    const { hints } = await plan.news();
    await plan.call("todo_add", { group: "Woken", title: hints.map(({ code }) => code).join() });
  }
}

export default {
  async fetch(request, env) {
    const query = new URL(request.url).searchParams;
    if (query.has("visit")) return Response.json(await env.CHATS.getByName(query.get("visit")).visit());
    // As a router does that passes a visitor's request to any object by its name.
    if (query.has("routed")) return env.CHATS.getByName(query.get("routed")).fetch(request);
    const origin = request.headers.get("origin");
    const server = planObjects({
      namespace: env.CHATS,
      authorize: authorizeWith(env.CHATPLAN_SECRET),
      origins:
        origin?.startsWith("http://127.0.0.1:") || origin?.startsWith("http://localhost:") ? [origin] : [],
      socketLifetimeMs: Number(query.get("lifetime")) || tokenLifetime(request),
    });
    return route(server, request);
  },
};
