import { ChatplanError, type PlanObject, type PlanServer, planObjects } from "chatplan/cloudflare";
import { runAgent } from "./agent";
import { page } from "./page";
import { newSession, ownsChat, userOf } from "./session";

export { PlanObject } from "chatplan/cloudflare";

interface Env {
  PLANS: DurableObjectNamespace<PlanObject>;
}

export default {
  async fetch(request, env) {
    const plans = planObjects({
      namespace: env.PLANS,
      authorize: async (request, chatId) => ((await ownsChat(request, chatId)) ? ["user", "steer"] : []),
    });
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/plans/")) return plans.fetch(request);

    const [, chatId] = /^\/api\/chats\/([\w-]+)$/.exec(pathname) ?? [];
    if (chatId) return serveChat(plans, request, chatId).catch(refuse);
    if (pathname !== "/") return new Response("Not found", { status: 404 });
    const user = await userOf(request);
    return user ? page(user, `${user}-trip`) : newSession();
  },
} satisfies ExportedHandler<Env>;

async function serveChat(plans: PlanServer, request: Request, chatId: string): Promise<Response> {
  const plan = await plans.open(request, chatId);
  if (request.method === "POST") return new Response(await runAgent(plan));
  if (request.method !== "DELETE") return new Response("Use POST or DELETE.", { status: 405 });
  await plans.delete(chatId);
  return new Response("Deleted.");
}

function refuse(error: unknown): Response {
  if (error instanceof ChatplanError && error.code === "denied")
    return new Response("Not yours.", { status: 403 });
  throw error;
}
