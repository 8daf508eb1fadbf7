// The Worker's entry. The Go handler answers every request; this only makes the upgrades that it admits.

import { refuseSocket } from "../../../web/src/server/cloudflare/sockets.js";
import { openSocket } from "../../../web/src/server/cloudflare/stub.js";
import { explain, logFailure, storeFailure } from "../../../web/src/server/failures.js";
import type { Env } from "./env.js";
import { handle } from "./handlers.js";
import { type Admission, readAdmission, seamTo } from "./seam.js";
import { readWebhook } from "./webhook.js";

export { Chat } from "./chat.js";

export default {
  async fetch(request, env) {
    const fault = faultOfSettings(env);
    if (fault) {
      const headers = { "access-control-allow-origin": "*" };
      return Response.json({ error: { code: "unavailable", message: fault } }, { status: 503, headers });
    }
    const response = await handle(request, {
      CHATPLAN_SECRET: env.CHATPLAN_SECRET,
      CHATS: seamTo(env.CHATS),
    });
    const admission = readAdmission(response.headers);
    return admission ? upgrade(env, admission) : response;
  },
} satisfies ExportedHandler<Env>;

/** A Worker cannot refuse to start, so with a wrong setting it refuses every request. */
function faultOfSettings(env: Env): string | undefined {
  if (!env.CHATS) return "The Worker lacks the binding CHATS.";
  try {
    readWebhook(env);
    return undefined;
  } catch (error) {
    return `The Worker's setting ${(error as RangeError).message}`;
  }
}

async function upgrade(env: Env, admission: Admission): Promise<Response> {
  if ("closeCode" in admission) return refuseSocket(admission.closeCode, admission.reason);
  try {
    return await openSocket(env.CHATS, admission);
  } catch (cause) {
    const error = storeFailure(cause);
    logFailure(error);
    const { close, code } = explain(error);
    return refuseSocket(close, code);
  }
}
