// A link over HTTP, against scripted answers. tests/servers runs it on the real servers.

import { expect, test } from "@playwright/test";
import { settle, withClock } from "../../../tests/support/clock.js";
import { HttpWire } from "./http.js";
import { Link } from "./link.js";
import { pauseFor } from "./pace.js";

const IDLE = '{"type":"activity","activity":"idle"}\n';
const frames = ({ type }) => new Response(type === "activity" ? IDLE : `${IDLE}{"type":"state"}\n`);
const failure = (status, code) => () => Response.json({ error: { code, message: "Why." } }, { status });

async function rig(answer = frames) {
  const world = { answer, pause: 800, sent: [], tokens: 0 };
  const post = async ({ body, signal, keepalive }) => {
    signal.throwIfAborted();
    world.sent.push({ ...JSON.parse(body), keepalive });
    return world.answer(JSON.parse(body));
  };
  const peer = {
    async prepare() {
      world.tokens++;
      return () => new HttpWire(post);
    },
    run: async (kind) => (kind === "hello" ? '{"type":"hello"}' : undefined),
    inquire: async () => undefined,
    admitted() {},
    unsent: () => 0,
    hearActivity() {},
    pause: () => world.pause,
  };
  const link = new Link(peer, () => {});
  link.start();
  await settle();
  return { world, link };
}

test(
  "it asks again after each pause, never while the pause is endless, and at once when that ends",
  withClock(async (pass) => {
    const { world, link } = await rig();
    await pass(1600);
    expect([link.state, world.sent.length, world.tokens]).toEqual(["live", 3, 1]);
    world.pause = Infinity;
    await pass(120_000);
    expect([link.state, world.sent.length]).toEqual(["live", 4]);
    world.pause = 800;
    link.start();
    await pass(50);
    expect(world.sent).toHaveLength(5);
  }),
);

test(
  "hurried while an answer is on its way, it asks again once that has come",
  withClock(async () => {
    const answers = [];
    const { world, link } = await rig(
      (frame) => new Promise((give) => answers.push(() => give(frames(frame)))),
    );
    link.hurry();
    link.hurry();
    for (const sent of [2, 2]) {
      answers.shift()();
      await settle();
      expect(world.sent).toHaveLength(sent);
    }
  }),
);

test(
  "hurried too early after a long denial, it retries within half a second",
  withClock(async (pass) => {
    const { world, link } = await rig(failure(403, "forbidden"));
    await pass(120_000);
    link.hurry();
    await settle();
    expect(link.state).toBe("denied");
    world.answer = frames;
    await pass(500);
    expect(link.state).toBe("live");
  }),
);

for (const [name, answer, state, code] of [
  ["no network", () => Promise.reject(new TypeError("fetch failed")), "offline", undefined],
  ["the app's own page", () => new Response("<h1>Sign in</h1>"), "offline", "unavailable"],
  ["a proxy's error page", () => new Response("Bad gateway", { status: 502 }), "offline", "unavailable"],
  ["an overloaded server", failure(503, "overloaded"), "offline", "unavailable"],
  ["a damaged plan", failure(500, "damaged"), "offline", "damaged_on_server"],
  ["the app's own middleware", () => new Response("null", { status: 401 }), "denied", "denied"],
  ["another origin", failure(403, "forbidden"), "denied", "denied"],
  ["tokens that have all expired", failure(401, "expired"), "denied", "denied"],
  ["another version", failure(409, "outdated"), "outdated", "outdated"],
  ["a route that takes no POST", failure(405, "method_not_allowed"), "offline", "unavailable"],
]) {
  test(
    `${name} shows as ${state}`,
    withClock(async (pass) => {
      const { world, link } = await rig(answer);
      await pass(15_000);
      expect([link.state, link.error?.code]).toEqual([state, code]);
      expect(world.sent.length).toBeLessThanOrEqual(8);
      world.answer = frames;
      await pass(30_000);
      expect(link.state).toBe("live");
    }),
  );
}

test(
  "one request is open at a time, and an agent's last word goes out after the link has stopped",
  withClock(async (pass) => {
    const { world, link } = await rig();
    let answer = () => {};
    world.answer = (frame) =>
      new Promise((resolve) => {
        answer = () => resolve(frames(frame));
      });
    link.announce({ activity: "working" });
    link.announce({ activity: "idle" });
    await pass(1000);
    link.stop();
    expect(world.sent).toHaveLength(2);
    for (const _ of [1, 2]) {
      answer();
      await pass(1000);
    }
    expect(world.sent.slice(1)).toMatchObject([
      { activity: "working" },
      { activity: "idle", keepalive: true },
    ]);
  }),
);

test("the pace is close while it matters, and falls to one request a minute, or none", () => {
  const pause = (circumstances) =>
    pauseFor({
      worksHere: false,
      activity: "idle",
      hidden: false,
      watched: true,
      quietMs: 3_600_000,
      ...circumstances,
    });
  const close = [
    { quietMs: 59_000 },
    { activity: "working" },
    { worksHere: true, hidden: true, watched: false },
  ];
  for (const circumstances of close) expect(pause(circumstances)).toBeLessThan(1000);
  expect([{ quietMs: 120_000 }, {}, { activity: "waiting" }].map(pause)).toEqual([12_000, 60_000, 60_000]);
  expect(pause({ quietMs: 0, watched: false })).toBe(5000);
  expect(pause({ quietMs: 0, activity: "working", hidden: true })).toBe(Infinity);
});
