import { type PlanObject, planObjects } from "chatplan/cloudflare";
import { runAgent } from "./agent";
import { page } from "./page";
import { chatOf, newSession } from "./session";

export { PlanObject } from "chatplan/cloudflare";

interface Env {
  PLANS: DurableObjectNamespace<PlanObject>;
}

export default {
  async fetch(request, env) {
    const plans = planObjects({
      namespace: env.PLANS,
      authorize: async (request, chatId) => (chatId === (await chatOf(request)) ? ["user", "steer"] : []),
    });
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/plans/")) return plans.fetch(request);

    const chatId = await chatOf(request);
    if (pathname === "/") return chatId ? page(chatId) : newSession();
    if (pathname === "/api/agent" && request.method === "POST" && chatId) {
      return new Response(await runAgent(plans.get(chatId)));
    }
    return new Response("Not found", { status: 404 });
  },
} satisfies ExportedHandler<Env>;
