import type { Chat } from "../../servers/support/chat.js";
import type { Call, Driver } from "./scenario.js";

const dashed = (name: string) => name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);

function routeOf({ by, name, args }: Call): string {
  if (by === "agent") return `/tools/${encodeURIComponent(name)}`;
  if (by !== "host") return `/${by}/${dashed(name)}`;
  if (name === "beginTurn" && args?.review) return "/begin-review";
  if (name === "brief" && args?.turn) return "/brief?turn=true";
  return `/${dashed(name)}`;
}

export const overHttp = (chat: Chat): Driver => ({
  run: (call) =>
    chat.post(
      (call.as ? `/agents/${encodeURIComponent(call.as)}` : "") + routeOf(call),
      call.name === "brief" ? undefined : call.args,
      call.callId ? { "idempotency-key": encodeURIComponent(call.callId) } : {},
    ),
  snapshot: () => chat.snapshot(),
});
