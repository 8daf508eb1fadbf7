// Who gets a plan from `server.open`.

import { expect, test } from "@playwright/test";
import { titles } from "../support/chat.js";
import { embed, SITE } from "./rig.js";

const request = (init: RequestInit = {}) => new Request(`${SITE}/api/chat`, { method: "POST", ...init });
const outcome = (promise: Promise<unknown>) =>
  promise.then(
    () => "opened",
    ({ code, message }) => (message.includes("secret") ? "leaked" : code),
  );

test("only a caller who may edit gets the plan", async () => {
  const cases = [
    [() => ["user"], "opened"],
    [async () => ["agent"], "opened"],
    [async () => true, "opened"],
    [() => false, "denied"],
    [() => ({ id: "a user" }), "denied"],
    [() => ["read"], "denied"],
    [() => ["admin"], "denied"],
    [() => "user", "denied"],
    [() => [], "denied"],
    [undefined, "denied"],
    [() => JSON.parse("secret"), "unavailable"],
  ];
  for (const [authorize, expected] of cases) {
    expect(await outcome(embed({ authorize }).server.open(request(), "c")), String(authorize)).toBe(expected);
  }
});

test("a mistake in authorize is named, to the route and to the page", async () => {
  const cases = [
    [undefined, /has no authorize/],
    [() => ["owner"], /must give true, false or a list of the roles agent, user, steer, read/],
    [() => "user", /must give true/],
  ];
  for (const [authorize, words] of cases) {
    const { server, post } = embed({ authorize });
    await expect(server.open(request(), "c")).rejects.toThrow(words);
    const response = await post("c/sync", "{}");
    expect([response.status, (await response.json()).error.message]).toEqual([
      403,
      expect.stringMatching(words),
    ]);
  }
});

test("the owner, for whom authorize gives true, cannot act as the agent", async () => {
  const { post } = embed({ authorize: () => true });
  expect((await post("c/delete")).status).toBe(403);
});

test("an id that is no chat's is denied before the app is asked", async () => {
  const { server } = embed({ authorize: () => Promise.reject(new Error("asked")) });
  for (const id of [undefined, "", 7, { $ne: null }, "x".repeat(257)]) {
    expect(await outcome(server.open(request(), id))).toBe("denied");
  }
});

test("another site cannot act with the user's cookies, but can link to a page", async () => {
  const { server } = embed({ origins: ["https://listed.example"] });
  const from = (origin: string, method: string) =>
    outcome(server.open(request({ method, headers: { origin, "sec-fetch-site": "cross-site" } }), "c"));
  expect(await from("https://other.example", "POST")).toBe("denied");
  expect(await from("https://other.example", "GET")).toBe("opened");
  expect(await from("https://listed.example", "POST")).toBe("opened");
});

test("a visitor's plan is forked only into a chat of theirs", async () => {
  const { server } = embed({ authorize: (_, chatId) => (chatId.startsWith("mine") ? ["user"] : []) });
  const plan = await server.open(request(), "mine");
  await plan.user.add({ title: "Item" });
  expect([await outcome(plan.fork("theirs")), await outcome(plan.fork("mine too"))]).toEqual([
    "denied",
    "opened",
  ]);
  const copies = await Promise.all(["theirs", "mine too"].map((id) => server.get(id).snapshot()));
  expect(copies.map(titles)).toEqual([[], ["Item"]]);
});
