// Who gets through `server.fetch`, and what a page is told when nothing does.

import { expect, test } from "@playwright/test";
import { FRAME_FORMAT } from "../../../web/src/generated/formats.js";
import { MAX_FRAME } from "../../../web/src/generated/limits.js";
import { titles } from "../support/chat.js";
import { helloFrame } from "../support/socket.js";
import { memoryStore } from "./memory-store.js";
import { embed, failureOf, SITE } from "./rig.js";

let hello: string;
test.beforeAll(async () => {
  hello = await helloFrame();
});

const REFUSALS = {
  "gives no role": [() => [], 403],
  "gives nothing": [() => undefined, 403],
  "gives false": [() => false, 403],
  "gives an object": [() => ({ id: "a user" }), 403],
  "gives text that holds roles": [() => "not an agent or a user", 403],
  "gives only unknown roles": [async () => ["admin"], 403],
  "is left out": [undefined, 403],
  throws: [() => JSON.parse("secret"), 503],
  "rejects with nothing": [() => Promise.reject(), 503],
} as const;

for (const [name, [authorize, status]] of Object.entries(REFUSALS)) {
  test(`authorize that ${name} lets nothing through`, async () => {
    const { plan, post, send, errors } = embed({ authorize: authorize as never });
    await plan.user.add({ title: "A secret" });
    for (const response of [
      await post("c/sync", hello),
      await post("c/delete"),
      await send("c", { method: "DELETE" }),
    ]) {
      expect(response.status).toBe(status);
      expect(await response.text()).not.toContain("secret");
    }
    expect(titles(await plan.snapshot())).toEqual(["A secret"]);
    expect(errors).toHaveLength(status === 503 ? 3 : 0);
  });
}

test("authorize is asked about the very chat that is served", async () => {
  const asked: string[] = [];
  const { server, post } = embed({ authorize: (_, chatId) => (asked.push(chatId) ? ["read"] : []) });
  const ids = ["a/b", "a%2Fb", "\ufeffa", "a", "a/v1/chats/b", "é ?#\0"];
  for (const [index, id] of ids.entries()) {
    await server.get(id).user.add({ title: `Item ${index}` });
    const answer = await (await post(`${encodeURIComponent(id)}/sync`, hello)).text();
    expect(answer.match(/Item \d/g)).toEqual([`Item ${index}`]);
  }
  expect(asked).toEqual(ids);
  for (const id of ["%ff", "x".repeat(257)]) {
    expect(await failureOf(await post(`${id}/sync`, hello))).toEqual([400, "invalid_argument"]);
  }
});

test("it serves only sync and delete, and deleting needs both roles", async () => {
  const { post, send } = embed({ authorize: () => ["user", "steer"] });
  expect(await failureOf(await post("c/tools/todo_list"))).toEqual([404, "not_found"]);
  for (const route of ["c", "c/sync", "c/delete"]) {
    expect(await failureOf(await send(route, { method: "GET" }))).toEqual([405, "method_not_allowed"]);
  }
  expect(await failureOf(await post("c/delete"))).toEqual([403, "forbidden"]);

  const owner = embed();
  await owner.plan.user.add({ title: "Item" });
  expect((await owner.post("c/delete")).status).toBe(204);
  expect(titles(await owner.plan.snapshot())).toEqual([]);
});

test("a request from another origin is refused before the app is asked, unless the app lists it", async () => {
  const LISTED = "https://other.example";
  let asked = 0;
  const { post, send } = embed({ origins: [LISTED], authorize: () => (++asked ? ["read"] : []) });
  const refused = [
    { origin: "https://evil.example" },
    { origin: "null" },
    { origin: `${SITE}:8443` },
    { origin: `${LISTED}.evil.example` },
    { origin: SITE, "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { origin: "https://evil.example", authorization: "Bearer token" },
  ];
  for (const headers of refused) {
    for (const response of [
      await post("c/sync", hello, headers),
      await send("c/sync", { method: "OPTIONS", headers }),
    ]) {
      expect(await failureOf(response), JSON.stringify(headers)).toEqual([403, "forbidden"]);
      expect(response.headers.has("access-control-allow-origin")).toBe(false);
    }
  }
  expect(asked).toBe(0);

  const behindProxy = [
    { origin: "https://shop.example", host: "shop.example" },
    { origin: "https://shop.example", "sec-fetch-site": "same-origin" },
  ];
  for (const headers of [{}, { origin: SITE }, ...behindProxy]) {
    expect((await post("c/sync", hello, headers)).status, JSON.stringify(headers)).toBe(200);
  }
  const headers = { origin: LISTED, "sec-fetch-site": "cross-site" };
  for (const response of [
    await send("c/sync", { method: "OPTIONS", headers }),
    await post("c/sync", "{", headers),
  ]) {
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "access-control-allow-origin": LISTED,
      "access-control-allow-credentials": "true",
      vary: "Origin",
    });
  }
  for (const origin of ["*", "null", `${LISTED}/`, "other.example"]) {
    expect(() => embed({ origins: [origin] })).toThrow(RangeError);
  }
});

test("an oversized body is refused at once", async () => {
  const { post } = embed();
  const silent = new ReadableStream();
  const announced = await post("c/sync", silent, { "content-length": String(MAX_FRAME + 1) });
  expect(await failureOf(announced)).toEqual([413, "limit"]);

  const piece = new Uint8Array(1 << 20).fill(32);
  let sent = 0;
  const endless = new ReadableStream({
    pull(controller) {
      sent += piece.length;
      controller.enqueue(piece);
    },
  });
  expect(await failureOf(await post("c/sync", endless))).toEqual([413, "limit"]);
  expect(sent).toBeLessThanOrEqual(MAX_FRAME + 2 * piece.length);
});

test("a frame that cannot be read is refused with its cause, and is not logged", async () => {
  const { post, errors } = embed();
  const report = (members: object) =>
    JSON.stringify({ type: "activity", format: 3, activity: "waiting", ...members });
  const reports = [
    { activity: "asleep" },
    { ttl: 0 },
    { ttl: 1.5 },
    { agent: "" },
    { agent: "x".repeat(65) },
    { n: "1" },
  ];
  for (const frame of ["", "{", "[".repeat(200_000), new Uint8Array([255]), ...reports.map(report)]) {
    expect(await failureOf(await post("c/sync", frame))).toEqual([400, "invalid_argument"]);
  }
  expect(errors).toEqual([]);
  const newer = JSON.stringify({ ...JSON.parse(hello), format: FRAME_FORMAT + 1 });
  expect(await failureOf(await post("c/sync", newer))).toEqual([409, "outdated"]);
});

test("the page is not told what the database said, but the app is", async () => {
  const load = () => Promise.reject(new Error("no route to db.internal"));
  const { post, errors } = embed({ store: { ...memoryStore(), load } });
  const response = await post("c/sync", hello);
  expect(response.status).toBe(503);
  expect(await response.text()).not.toContain("db.internal");
  expect(errors).toMatchObject([{ code: "unavailable", cause: { message: "no route to db.internal" } }]);
});
