// Cloudflare's AIChatAgent, with the plan stored in the agent's own Durable Object. Its page is page.tsx.

import { routeAgentRequest } from "agents";
import type { Env } from "./model";
import { ownsChat, signIn } from "./session";

export { ChatAgent } from "./agent";

/** Whoever reaches an agent has its messages, and can send it more. */
async function ownerOnly(request: Request, { name }: { name: string }): Promise<Response | undefined> {
  return (await ownsChat(request, name)) ? undefined : new Response("Not yours.", { status: 403 });
}

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    if (new URL(request.url).pathname === "/api/me") return signIn(request);
    const answer = await routeAgentRequest(request, env, {
      onBeforeConnect: ownerOnly,
      onBeforeRequest: ownerOnly,
    });
    return answer ?? new Response("Not found", { status: 404 });
  },
};
