import { expect, test } from "@playwright/test";
import { settle, withClock } from "../../../tests/support/clock.js";
import { ChatplanError } from "../model/error.js";
import { Link } from "./link.js";

/** A started link, between a scripted engine and sockets that the test answers. */
async function rig(overrides = {}) {
  const world = { unsent: 0, tokens: 0, sockets: [], heard: [], output: undefined, failure: undefined };
  const open = () => {
    const socket = {
      sent: [],
      send: (frame) => socket.sent.push(frame),
      close: () => Object.assign(socket, { closed: true }),
    };
    world.sockets.push(socket);
    return socket;
  };
  const peer = {
    async prepare() {
      world.tokens++;
      return open;
    },
    async run(kind, frame) {
      if (world.failure) throw world.failure;
      if (kind !== "receive") return kind === "hello" ? "hello" : `push ${world.unsent}`;
      world.unsent -= JSON.parse(frame).taken ?? 0;
      return world.output;
    },
    inquire: async () => world.finding,
    admitted() {},
    unsent: () => world.unsent,
    hearActivity: (word) => world.heard.push(word),
    ...overrides,
  };
  const link = new Link(peer, () => {});
  const socket = () => world.sockets.at(-1);
  const fire = (handler, event?) => {
    socket()[handler](event);
    return settle();
  };
  const server = {
    accept: () => fire("onopen"),
    say: (frame) => fire("onmessage", { data: frame === "pong" ? frame : JSON.stringify(frame) }),
    close: (code, reason?) => fire("onclose", { code, reason }),
    fail: () => fire("onerror"),
    greet: () => server.accept().then(() => server.say({ type: "state" })),
  };
  const write = () => {
    world.unsent++;
    link.start();
    return settle();
  };
  link.start();
  await settle();
  return { world, link, socket, server, write };
}

const timed = (name, body, overrides?) =>
  test(
    name,
    withClock(async (pass) => body({ pass, ...(await rig(overrides)) })),
  );

timed(
  "changes made while a push is unanswered travel in the next",
  async ({ link, server, socket, write }) => {
    await write();
    await server.accept();
    expect([link.state, socket().sent]).toEqual(["connecting", ["hello"]]);
    await server.say({ type: "state" });
    await write();
    await write();
    await server.say({ type: "delta" });
    expect([link.state, socket().sent]).toEqual(["live", ["hello", "push 1"]]);
    await server.say({ type: "ack", taken: 1 });
    await server.say({ type: "ack", taken: 2 });
    expect(socket().sent).toEqual(["hello", "push 1", "push 2"]);
  },
);

timed("a gap makes it greet again, once the push is answered", async ({ world, server, socket, write }) => {
  await server.greet();
  await write();
  world.output = "hello";
  await server.say({ type: "delta" });
  expect(socket().sent).toEqual(["hello", "push 1"]);
  await server.say({ type: "ack" });
  expect(socket().sent).toEqual(["hello", "push 1", "hello"]);
});

timed("it backs off to 30 seconds, with jitter and a fresh token", async ({ world, link, server, pass }) => {
  const shares = new Set();
  const reconnect = async (longest) => {
    const before = world.tokens;
    await server.close(1006);
    expect([link.state, link.error]).toEqual(["offline", undefined]);
    let waited = 0;
    for (; world.tokens === before && waited <= longest; waited += 50) await pass(50);
    expect(waited).toBeGreaterThanOrEqual(longest / 2);
    expect(waited).toBeLessThanOrEqual(longest);
    shares.add(waited / longest);
  };
  for (const longest of [500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]) await reconnect(longest);
  expect(shares.size).toBeGreaterThan(1);
  await server.greet();
  await reconnect(500);
});

timed("a server that closes on every push is not hammered", async ({ world, link, server, pass, write }) => {
  await write();
  for (const longest of [500, 1000, 2000]) {
    await server.greet();
    await server.close(4403);
    expect([link.state, link.error.code]).toEqual(["denied", "denied"]);
    await pass(longest);
  }
  await server.greet();
  await server.close(4403);
  await pass(1950);
  expect(world.tokens).toBe(4);
});

timed("an expired token is replaced at once, but only once", async ({ world, link, server }) => {
  await server.greet();
  await server.close(4408);
  expect([link.state, world.tokens]).toEqual(["connecting", 2]);
  await server.greet();
  await server.close(4408);
  await server.close(4408);
  expect([link.state, world.tokens]).toEqual(["denied", 3]);
});

timed("so is one that an app denies, if it lets a fresh one in", async ({ world, link, server }) => {
  world.finding = "admitted";
  await server.greet();
  await server.close(4403);
  expect([link.state, world.tokens]).toEqual(["connecting", 2]);
  await server.close(4403);
  expect([link.state, world.tokens]).toEqual(["denied", 2]);
});

timed("a server of another version is tried until it has been updated", async ({ link, server, pass }) => {
  await server.close(4426);
  await pass(500);
  expect([link.state, link.error.code]).toEqual(["outdated", "outdated"]);
  await server.greet();
  expect(link.state).toBe("live");
});

timed("a frame that cannot be saved is fetched again", async ({ world, link, server, socket, pass }) => {
  await server.greet();
  world.failure = new ChatplanError("quota", "full");
  await server.say({ type: "delta" });
  expect([link.state, link.error, socket().closed]).toEqual(["offline", world.failure, true]);
  world.failure = undefined;
  await pass(500);
  await server.greet();
  expect([link.state, link.error]).toEqual(["live", undefined]);
});

timed("a quiet socket is pinged, and a silent one dropped", async ({ link, server, socket, pass }) => {
  await server.greet();
  await pass(25_000);
  await server.say("pong");
  await pass(25_000 + 9950);
  expect([link.state, socket().sent]).toEqual(["live", ["hello", "ping", "ping"]]);
  await pass(50);
  expect([link.state, socket().closed]).toEqual(["offline", true]);
});

timed(
  "an answer that never comes ends the socket, and the next gets longer",
  async ({ world, server, pass }) => {
    await server.accept();
    await pass(10_500);
    await server.accept();
    await pass(19_000);
    expect(world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
  },
);

/** How many seconds pass until the socket is given up on. The link is then on its next. */
async function secondsWaited({ socket, pass, link }) {
  const waiting = socket();
  let seconds = 0;
  for (; !waiting.closed && seconds < 300; seconds++) await pass(1000);
  if (socket() === waiting) link.nudge();
  await settle();
  return seconds;
}

timed("connections that fail at once add no patience", async (rig) => {
  for (let failures = 0; failures < 6; failures++) {
    await rig.server.fail();
    rig.link.nudge();
    await settle();
  }
  await rig.write();
  await rig.server.greet();
  expect(await secondsWaited(rig)).toBe(10);
});

timed("patience grows while the server can be reached, and shrinks once it answers", async (rig) => {
  rig.world.finding = "admitted";
  for (const seconds of [10, 20, 40, 80, 160, 160]) {
    await rig.server.accept();
    expect(await secondsWaited(rig)).toBe(seconds);
  }
  await rig.server.greet();
  expect(await secondsWaited(rig)).toBe(25 + 10);
});

timed("patience stays short while the network swallows everything", async (rig) => {
  for (const seconds of [10, 20, 20, 20]) expect(await secondsWaited(rig)).toBe(seconds);
});

timed("a large push gets its time though each hello is quick, and the next push does not", async (rig) => {
  rig.world.finding = "admitted";
  await rig.write();
  for (const seconds of [10, 20, 40]) {
    await rig.server.greet();
    expect(await secondsWaited(rig)).toBe(seconds);
  }
  await rig.server.greet();
  await rig.pass(70_000);
  await rig.server.say({ type: "ack", taken: 1 });
  await rig.write();
  expect(await secondsWaited(rig)).toBe(10);
});

timed("each part of a large state may take as long as the last", async (rig) => {
  Object.assign(rig.world, { finding: "admitted", output: "hello" });
  await secondsWaited(rig);
  await rig.server.accept();
  for (let part = 0; part < 3; part++) {
    await rig.pass(18_000);
    await rig.server.say({ type: "state" });
  }
  expect(rig.world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
});

timed("a new change waits two seconds behind a hello, and a slow server then gets its time", async (rig) => {
  await rig.server.accept();
  await rig.write();
  expect(await secondsWaited(rig)).toBe(2);
  expect(rig.link.state).toBe("connecting");
  await rig.server.accept();
  await rig.write();
  await rig.pass(9000);
  await rig.server.say({ type: "state" });
  expect(rig.socket().sent).toEqual(["hello", "push 2"]);
});

timed("a hello that is answered in time keeps its socket", async ({ world, server, pass, write }) => {
  await server.accept();
  await write();
  await pass(1900);
  await server.say({ type: "state" });
  await pass(5000);
  expect(world.sockets).toMatchObject([{ sent: ["hello", "push 1"] }]);
});

timed(
  "a token that never comes is given up on",
  async ({ link, pass }) => {
    await pass(10_000);
    expect(link.state).toBe("offline");
  },
  { prepare: () => new Promise(() => {}) },
);

timed("the network's events cut the waits short", async ({ world, link, server }) => {
  await server.greet();
  link.drop();
  expect(link.state).toBe("offline");
  link.nudge();
  await settle();
  expect(world.sockets.map(({ closed }) => closed)).toEqual([true, undefined]);
});

timed("after a deletion it greets as a new replica", async ({ link, server, socket, pass }) => {
  await server.greet();
  await server.say({ type: "deleted" });
  await pass(500);
  await server.accept();
  expect([link.deleted, socket().sent]).toEqual([true, ["hello"]]);
});

timed("once stopped it hears and retries nothing", async ({ world, link, server, pass }) => {
  await server.accept();
  link.stop();
  await server.say({ type: "state", taken: 1 });
  await server.close(1006);
  await pass(31_000);
  expect([link.state, world.tokens, world.unsent]).toEqual(["off", 1, 0]);
});

timed(
  "activity waits for the socket, and outranks the server's old lease",
  async ({ world, link, server, socket }) => {
    link.announce({ activity: "working" });
    link.announce({ activity: "idle" });
    await server.accept();
    await server.say({ type: "activity", activity: "working", ttl: 9000 });
    await server.say({ type: "state" });
    await server.say({ type: "activity", activity: "dancing" });
    await server.say({ type: "activity", activity: "waiting", ttl: 500 });
    expect(socket().sent).toEqual(['{"type":"activity","format":3,"activity":"idle","n":1}', "hello"]);
    expect(world.heard).toMatchObject([{ activity: "idle" }, { activity: "waiting", ttl: 500 }]);
  },
);

timed("a socket's error ends it, though no close follows", async ({ world, link, server, pass }) => {
  await server.fail();
  expect([link.state, link.error]).toEqual(["offline", undefined]);
  await pass(500);
  expect(world.tokens).toBe(2);
});

timed(
  "a plan that is damaged on the server says so, and is tried again",
  async ({ world, link, server, pass }) => {
    await server.close(4500, "A record is missing.");
    expect(link.error).toMatchObject({ code: "damaged_on_server", message: /A record is missing/ });
    await pass(500);
    expect(world.tokens).toBe(2);
  },
);

timed("a wait is renewed only until the server has answered it", async ({ link, server, socket }) => {
  await server.greet();
  const [waiting, working] = [{ activity: "waiting" }, { activity: "working", agent: "scout" }];
  link.announce(waiting);
  link.announce(waiting);
  await server.say({ type: "activity", activity: "waiting", n: 2 });
  for (const report of [waiting, working, waiting, working]) link.announce(report);
  expect(socket().sent.slice(1).map(JSON.parse)).toEqual([
    ...[1, 2].map((n) => ({ type: "activity", format: 3, ...waiting, ttl: 86_400_000, n })),
    ...[3, 4].map((n) => ({ type: "activity", format: 3, ...working, n })),
  ]);
});

timed("a word that crossed a report is not believed", async ({ world, link, server }) => {
  await server.greet();
  link.announce({ activity: "working" });
  await server.say({ type: "activity", activity: "working", n: 1 });
  link.announce({ activity: "idle" });
  await server.say({ type: "activity", activity: "working" });
  await server.say({ type: "activity", activity: "idle", n: 2 });
  expect(world.heard.map(({ activity }) => activity)).toEqual(["idle", "working", "idle"]);
});

timed(
  "a broken socket is a denial or a deletion if the server says so",
  async ({ link, server, world, pass }) => {
    world.finding = "denied";
    await server.fail();
    expect([link.state, link.error.code]).toEqual(["denied", "denied"]);
    world.finding = "deleted";
    await pass(500);
    await server.close(4403);
    expect([link.state, link.deleted]).toEqual(["connecting", true]);
  },
);

timed(
  "while the server is asked why, the link is not live, and the network's return does not wait",
  async ({ link, server, world }) => {
    await server.greet();
    await server.fail();
    expect(link.state).toBe("connecting");
    link.nudge();
    await settle();
    expect(world.sockets).toHaveLength(2);
  },
  { inquire: () => new Promise(() => {}) },
);
