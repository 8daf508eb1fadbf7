import { FRAME_FORMAT } from "../../web/src/generated/formats.js";
import { Chat } from "./support/chat.js";
import { expect, kindsWith, onServers, test } from "./support/fixtures.js";
import { helloFrame } from "./support/socket.js";

const activity = (name: string) => JSON.stringify({ type: "activity", format: 3, activity: name });

let hello: string;
test.beforeAll(async () => {
  hello = await helloFrame();
});

onServers(kindsWith("sockets"), () => {
  test("a socket is greeted, ponged, and hears only its own chat", async ({ chat, server }) => {
    const socket = await chat.socket(["read"]);
    expect(socket.wire.protocol).toBe("chatplan.v1");
    socket.wire.send(hello);
    await socket.hear("state");
    await new Chat(server).write("Another chat", "Step");
    await chat.write("This chat", "Step");
    expect(JSON.stringify(await socket.hear("delta"))).toContain("This chat");
    socket.wire.send("ping");
    await expect.poll(() => socket.frames.at(-1)).toBe("pong");
    expect(socket.frames.join()).not.toContain("Another chat");
  });

  test("a frame that cannot be read closes the socket with its code", async ({ chat }) => {
    const newer = JSON.stringify({ ...JSON.parse(hello), format: FRAME_FORMAT + 1 });
    const unreadable = [
      "",
      "{",
      JSON.stringify({ type: "other", format: FRAME_FORMAT }),
      "[".repeat(200_000),
      Buffer.from(hello),
      activity("asleep"),
    ];
    for (const [frame, code] of [
      ...unreadable.map((frame) => [frame, 4400] as const),
      [newer, 4426] as const,
    ]) {
      const socket = await chat.socket();
      socket.wire.send(frame);
      expect(await socket.closed, String(frame).slice(0, 40)).toBe(code);
    }
  });

  test("a client that closes its socket is answered", async ({ chat }) => {
    const socket = await chat.socket();
    socket.wire.close(1000);
    expect(await socket.closed).toBe(1000);
  });

  test("activity needs the role agent, and a new socket gets what is left of the lease", async ({ chat }) => {
    const [agent, user] = [await chat.socket(["agent"]), await chat.socket(["user"])];
    for (const frame of [activity("waiting"), activity("asleep"), hello]) user.wire.send(frame);
    await user.hear("state");
    agent.wire.send(activity("working"));
    expect(await user.hear("activity")).toMatchObject([{ activity: "working" }]);

    const [greeting] = await (await chat.socket()).hear("activity");
    expect(greeting.activity).toBe("working");
    expect(greeting.ttl).toBeLessThanOrEqual(30_000);

    await chat.request("POST", "/activity", { body: { activity: "idle" } });
    expect(await agent.hear("activity"), "neither the user's nor its own").toMatchObject([
      { activity: "idle" },
    ]);
    const late = await chat.socket();
    late.wire.send(hello);
    await late.hear("state");
    expect(late.ofType("activity")).toEqual([]);
  });
});
