// An app that embeds a plan server. It gives the methods of `server.get` the routes of the standalone servers, so
// that one suite tests them all, and leaves sync, the probe and delete to `server.fetch`.

import { decodeJwt, jwtVerify } from "jose";

const PATH = /^\/v1\/chats\/([^/]+)(?:\/agents\/([^/]+))?(.*)$/;

const CALLS = {
  "POST /brief": (plan, _, query) => plan.brief({ turn: query.has("turn") }),
  "POST /begin-turn": (plan, { key }) => plan.beginTurn(key),
  "POST /begin-review": (plan, { key }) => plan.beginTurn(key, { review: true }),
  "POST /checkpoint": (plan, { key }) => plan.checkpoint(key),
  "POST /rewind": (plan, { key }) => plan.rewind(key),
  "POST /may-work": (plan) => plan.mayWork(),
  "POST /release": (plan) => plan.release(),
  "POST /attach": (plan, { to, ...link }) => plan.attach(link, { to }),
  "POST /user/add": (plan, item) => plan.user.add(item),
  "POST /user/update": (plan, { id, ...edit }) => plan.user.update(id, edit),
  "POST /user/move": (plan, { id, ...to }) => plan.user.move(id, to),
  "POST /user/remove": (plan, { id }) => plan.user.remove(id),
  "POST /user/restore": (plan, { id }) => plan.user.restore(id),
  "POST /user/clear-finished": (plan) => plan.user.clearFinished(),
  "POST /user/paste": (plan, { text }) => plan.user.paste(text),
  "POST /user/undo-paste": (plan, { ids }) => plan.user.undoPaste(ids),
  "POST /steer/rename": (plan, { id, title }) => plan.steer.rename(id, title),
  "POST /steer/insert": (plan, step) => plan.steer.insert(step),
  "POST /steer/move": (plan, { id, ...to }) => plan.steer.move(id, to),
  "POST /steer/comment": (plan, { id, text }) => plan.steer.comment(id, text),
  "POST /steer/send-back": (plan, { id, text }) => plan.steer.sendBack(id, text),
  "POST /steer/hold": (plan, { id }) => plan.steer.hold(id),
  "POST /steer/approve": (plan, { id }) => plan.steer.approve(id),
  "POST /activity": (plan, { activity }) => plan.setActivity(activity),
  "GET ": (plan) => plan.snapshot(),
  "GET /export": async (plan) => JSON.parse(await plan.export("json")),
};

/** The roles of a token of the standalone servers. */
export const authorizeWith = (secret) => async (request, chatId) => {
  const token = request.headers.get("authorization")?.replace("Bearer ", "");
  const verified = await jwtVerify(token, new TextEncoder().encode(secret)).catch(() => undefined);
  return verified?.payload.chat === chatId ? verified.payload.roles : [];
};

/** How long the token of a socket's upgrade has left, if it has any time. */
export function tokenLifetime(request) {
  const [, token] =
    /bearer\.([\w-]+\.[\w-]+\.[\w-]+)/.exec(request.headers.get("sec-websocket-protocol")) ?? [];
  return token && Math.max(1, decodeJwt(token).exp * 1000 - Date.now());
}

/** A test's pages come from a port that the system picks, so their origin is listed when it is first seen. */
export function listingOrigins(create) {
  const servers = new Map();
  return (request) => {
    const origin = request.headers.get("origin");
    if (!servers.has(origin)) servers.set(origin, create(origin ? [origin] : []));
    return servers.get(origin);
  };
}

export async function route(server, request) {
  const url = new URL(request.url);
  const [, chat, agent, rest] = PATH.exec(url.pathname) ?? [];
  if (!chat || /^\/(sync|probe|delete)$/.test(rest) || /DELETE|OPTIONS/.test(request.method)) {
    return server.fetch(request);
  }
  const lead = server.get(decodeURIComponent(chat));
  const plan = agent ? lead.agent(decodeURIComponent(agent)) : lead;
  try {
    const answer = await call(plan, request, rest, url.searchParams);
    return answer ? Response.json(answer) : new Response(null, { status: 204 });
  } catch ({ code, message }) {
    return Response.json({ error: { code, message } }, { status: 500 });
  }
}

async function call(plan, request, path, query) {
  if (path === "/import") return plan.import(await request.arrayBuffer());
  const body = await request.text();
  const key = request.headers.get("idempotency-key");
  const callId = key ? decodeURIComponent(key) : undefined;
  if (path.startsWith("/tools/")) return plan.call(decodeURIComponent(path.slice(7)), body, { callId });
  if (path.startsWith("/turn/")) return plan.turn(path.slice(6), JSON.parse(body));
  if (path === "/news") return plan.news({ callId });
  return CALLS[`${request.method} ${path}`](plan, JSON.parse(body || "{}"), query);
}

/** Answers with each test's name, and its failure or "passed". */
export async function runStoreTests(storeTests, store) {
  const verdicts = {};
  for (const { name, run } of storeTests) verdicts[name] = await run(store).then(() => "passed", String);
  return Response.json(verdicts);
}
