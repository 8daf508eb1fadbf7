// What remotePlan does when the network fails. tests/servers/remote.spec.ts runs it on the real servers.

import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { decodeJwt } from "jose";
import { ChatplanError } from "../model/error.js";
import { type RemoteOptions, remotePlan, signToken } from "./index.js";

const RESULT = { ok: true, text: "Done.", hints: [] };
const failure = (status: number, code: string) => () =>
  Response.json({ error: { code, message: "Why." } }, { status });
const silence = () => new Promise<never>(() => {});

/** A plan whose requests get these replies in turn, and then the last one again. */
function planAnswered(replies: (() => Response | Promise<Response>)[], options: Partial<RemoteOptions> = {}) {
  const sent: { url: string; init: RequestInit }[] = [];
  const fetch = async (url: string, init: RequestInit) => {
    sent.push({ url, init });
    return (replies[sent.length - 1] ?? replies.at(-1))();
  };
  return {
    sent,
    plan: remotePlan({ url: "https://plans.test/base/", chatId: "a/b", token: "t", fetch, ...options }),
  };
}

async function pass(milliseconds: number) {
  for (let left = milliseconds; left >= 0; left -= 100) {
    await new Promise(setImmediate);
    if (left > 0) mock.timers.tick(100);
  }
}

async function outcomeOf(call: Promise<unknown>) {
  const outcome = call.catch((error) => error);
  await pass(70_000);
  return outcome;
}

/** Only the test's body gets the false clock: in a hook it would take over the runner's own time-out. */
function clockedTest(name: string, body: () => Promise<void>) {
  test(name, () => {
    mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
    return body().finally(() => mock.timers.reset());
  });
}

const FAILURES = [
  ["no answer", silence, "timeout", 5],
  ["a body that never ends", () => new Response(new ReadableStream()), "timeout", 5],
  ["no network", () => Promise.reject(new TypeError("fetch failed")), "unavailable", 5],
  ["a proxy's error page", () => new Response("<h1>Bad gateway</h1>", { status: 502 }), "unavailable", 5],
  ["a rate limit", () => new Response(null, { status: 429 }), "unavailable", 5],
  ["some other site", () => new Response("<h1>Welcome</h1>"), "unavailable", 1],
  ["a redirect", () => new Response(null, { status: 301 }), "unavailable", 1],
  ["an expired token that is text", failure(401, "expired"), "denied", 1],
  ["a route that the server lacks", failure(404, "not_found"), "unavailable", 1],
  ["a newer format", failure(409, "outdated"), "outdated", 1],
  ["a damaged plan", failure(500, "damaged"), "damaged", 1],
  ["a full disk", failure(507, "quota"), "quota", 1],
  ["an overloaded Durable Object", failure(503, "overloaded"), "overloaded", 1],
] as const;

for (const [name, reply, code, attempts] of FAILURES) {
  clockedTest(`${name} gives ${code} after ${attempts} attempt(s), all with one key`, async () => {
    const { plan, sent } = planAnswered([reply]);
    const error = await outcomeOf(plan.call("todo_list"));
    expect(error).toBeInstanceOf(ChatplanError);
    expect(error.code).toBe(code);
    expect(sent.map(({ url }) => url)).toEqual(
      Array(attempts).fill("https://plans.test/base/v1/chats/a%2Fb/tools/todo_list"),
    );
    expect(new Set(sent.map(({ init }) => init.headers["idempotency-key"])).size).toBe(1);
  });
}

clockedTest("an attempt that timed out is aborted, and the retry answers", async () => {
  const { plan, sent } = planAnswered([silence, () => Response.json(RESULT)]);
  expect(await outcomeOf(plan.call("todo_list"))).toEqual(RESULT);
  expect(sent.map(({ init }) => init.signal.aborted)).toEqual([true, false]);
});

test("news and leave to work are never made up for a server that lacks their routes", async () => {
  const { plan } = planAnswered([failure(404, "not_found")]);
  for (const ask of [plan.news, plan.mayWork])
    await expect(ask()).rejects.toMatchObject({ code: "unavailable" });
});

test("a call that failed does not stop the next, which has its arguments as they were", async () => {
  const { plan, sent } = planAnswered([failure(403, "forbidden"), () => Response.json(RESULT)]);
  const args = { title: "Before" };
  const calls = Promise.allSettled([plan.call("todo_list"), plan.call("todo_add", args)]);
  args.title = "After";
  expect(await calls).toMatchObject([{ status: "rejected" }, { value: RESULT }]);
  expect(await new Response(sent[1].init.body).json()).toEqual({ title: "Before" });
});

clockedTest(
  "a token function that hangs, throws or gives no JWT sends nothing, and no token is quoted",
  async () => {
    const cases = [
      [silence, "timeout"],
      [() => Promise.reject(new Error("Signed out.")), "denied"],
      [() => "top\nsecret", "denied"],
    ] as const;
    for (const [token, code] of cases) {
      const { plan, sent } = planAnswered([() => Response.json(RESULT)], { token });
      expect(await outcomeOf(plan.brief())).toMatchObject({
        code,
        message: expect.not.stringContaining("secret"),
      });
      expect(sent).toEqual([]);
    }
  },
);

test("arguments past a limit, or not JSON, are refused without a request", async () => {
  const { plan, sent } = planAnswered([silence]);
  const loop: unknown[] = [];
  loop.push(loop);
  for (const args of ["x".repeat(30e6), "é".repeat(2 ** 19 + 1), loop]) {
    expect(await plan.call("todo_add", args)).toMatchObject({ ok: false, error: { code: "limit" } });
  }
  expect(await plan.call("todo_add", { title: 1n })).toMatchObject({ error: { code: "invalid_argument" } });
  expect(sent).toEqual([]);
});

clockedTest("activity is renewed every 10 seconds until it is idle, whatever the replies", async () => {
  const { plan, sent } = planAnswered([() => Promise.reject(new TypeError("fetch failed"))]);
  plan.setActivity("working");
  await pass(25_000);
  plan.setActivity("waiting");
  plan.setActivity("working");
  plan.setActivity("idle");
  await pass(60_000);
  const reports = sent.map(({ init }) => JSON.parse(init.body).activity);
  expect(reports).toEqual(["working", "working", "working", "idle"]);
});

clockedTest("a later plan of the same chat takes over the activity, and waiting ends by itself", async () => {
  const [first, second] = [planAnswered([() => new Response()]), planAnswered([() => new Response()])];
  first.plan.setActivity("working");
  second.plan.setActivity("waiting");
  await pass(400_000);
  expect([first.sent.length, second.sent.length]).toEqual([1, 31]);
});

clockedTest("a wait that the server keeps is said once, and each agent has a lease of its own", async () => {
  const { plan, sent } = planAnswered([() => Response.json({ ttl: 86_400_000 }), () => new Response()]);
  plan.setActivity("waiting");
  await pass(100);
  plan.agent("a/b").setActivity("working");
  await pass(15_000);
  plan.agent("a/b").setActivity("idle");
  await pass(30_000);
  expect(sent.map(({ url, init }) => [url.split("a%2Fb/").slice(1).join("NAME/"), init.body])).toEqual([
    ["activity", '{"activity":"waiting","ttl":86400000}'],
    ...["working", "working", "idle"].map((word) => ["agents/NAME/activity", `{"activity":"${word}"}`]),
  ]);
});

test("bad options throw a RangeError at once", () => {
  for (const bad of [{ url: "/plans" }, { url: undefined }, { chatId: ".." }, { timeoutMs: Infinity }]) {
    expect(() => planAnswered([], bad)).toThrow(RangeError);
  }
  const good = { secret: "s".repeat(32), chat: "a", roles: ["read"] };
  const secrets = [{ secret: "s".repeat(31) }, { secret: undefined }];
  for (const bad of [...secrets, { chat: "" }, { roles: [] }, { roles: ["admin"] }, { ttlSeconds: 0 }]) {
    expect(() => signToken({ ...good, ...bad })).toThrow(RangeError);
  }
});

test("a token lasts an hour unless told otherwise", async () => {
  const { exp, ...claims } = decodeJwt(
    await signToken({ secret: "s".repeat(32), chat: "a", roles: ["read"] }),
  );
  expect(claims).toEqual({ chat: "a", roles: ["read"] });
  expect(exp - Date.now() / 1000).toBeCloseTo(3600, -2);
});
