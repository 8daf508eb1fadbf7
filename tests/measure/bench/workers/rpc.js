// An app's own Worker, which calls a plan by RPC.

import { planObjects } from "../../../../web/dist/cloudflare.js";

export { PlanObject as Chat } from "../../../../web/dist/cloudflare.js";

export default {
  async fetch(request, env) {
    const plan = planObjects({ namespace: env.CHATS }).get("bench");
    if (request.method === "GET") return Response.json(await plan.snapshot());
    const tool = request.url.slice(request.url.lastIndexOf("/") + 1);
    const callId = request.headers.get("idempotency-key");
    return Response.json(await plan.call(tool, await request.text(), { callId }));
  },
};
