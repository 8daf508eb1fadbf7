import type { Chat } from "../../servers/support/chat.js";
import type { Call, Driver } from "./scenario.js";

function routeOf({ by, name, args }: Call): string {
  if (by !== "host") return `/${by === "agent" ? "tools" : by}/${encodeURIComponent(name)}`;
  if (name === "beginTurn" && args?.review) return "/begin-review";
  if (name === "brief" && args?.turn) return "/brief?turn=true";
  return `/${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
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
