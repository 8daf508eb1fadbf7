import { once } from "node:events";
import { type ClientRequest, request } from "node:http";
import { json } from "node:stream/consumers";
import { MAX_CALL, MAX_FRAME, MAX_IMPORT, MAX_ITEMS, MAX_NOTE } from "../../web/src/generated/limits.js";
import { type Chat, numbered, titles } from "./support/chat.js";
import { expect, kindsWith, onServers, test } from "./support/fixtures.js";

/** Starts a POST whose body the test sends, or holds back. With no length it is chunked. */
async function startPost(chat: Chat, route: string, length?: number): Promise<ClientRequest> {
  const headers = {
    authorization: `Bearer ${await chat.token()}`,
    ...(length && { "content-length": length }),
  };
  const post = request(chat.url + route, { method: "POST", headers, agent: false }).on("error", () => {});
  post.flushHeaders();
  return post;
}

async function replyTo(post: ClientRequest) {
  const [response] = await once(post, "response");
  const body = await json(response);
  post.destroy();
  return { status: response.statusCode, body };
}

const TOO_LARGE = { status: 413, body: { error: { code: "limit" } } };

onServers(kindsWith("standalone"), () => {
  test("a call of 1 MiB applies, and one byte more does not", async ({ chat }) => {
    const call = (size: number) => '{"group":"Task","title":"Step"}'.padEnd(size);
    expect(await chat.post("/tools/todo_add", call(MAX_CALL))).toMatchObject({ ok: true });
    const post = await startPost(chat, "/tools/todo_add");
    post.write(call(MAX_CALL + 1));
    expect(await replyTo(post), "before the body has ended").toMatchObject(TOO_LARGE);
    expect(titles(await chat.snapshot())).toEqual(["Step"]);
  });

  test("a body announced as too large is refused before any of it is sent", async ({ chat }) => {
    const lengths = {
      "/tools/todo_write": 30e6,
      "/user/add": MAX_CALL + 1,
      "/rewind": 30e6,
      "/activity": 30e6,
      "/import": MAX_IMPORT + 1,
      "/sync": MAX_FRAME + 1,
    };
    for (const [route, length] of Object.entries(lengths)) {
      expect(await replyTo(await startPost(chat, route, length)), route).toMatchObject(TOO_LARGE);
    }
  });

  test("JSON nested 200,000 deep, and bytes that are not UTF-8, are refused", async ({ chat }) => {
    const deep = `{"groups":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;
    expect(await chat.post("/tools/todo_write", deep)).toMatchObject({ error: { code: "limit" } });
    const latin1 = Buffer.from('{"title":"Día"}', "latin1");
    expect(await chat.post("/user/add", latin1)).toMatchObject({ error: { code: "invalid_argument" } });
  });

  test("a plan holds 10,000 items and no more", async ({ chat }) => {
    const items = numbered("Item", MAX_ITEMS);
    expect(await chat.post("/import", items.map((title) => `- [ ] ${title}\n`).join(""))).toMatchObject({
      ok: true,
    });
    expect(await chat.post("/user/add", { title: "One more" })).toMatchObject({ error: { code: "limit" } });
    expect(titles(await chat.snapshot())).toEqual(items);
  });

  test("a plan with nearly 4 MiB of text can be imported, changed and exported", { tag: "@extra" }, async ({
    chat,
  }) => {
    const items = numbered("Item", 1000).map((title) => `- [ ] ${title}\n  ${"é".repeat(MAX_NOTE / 2)}\n`);
    expect(await chat.post("/import", items.join(""))).toMatchObject({ ok: true });
    expect(await chat.post("/user/add", { title: "One more" })).toMatchObject({ ok: true });
    expect((await chat.request("GET", "/export?format=markdown")).text).toContain(items.join(""));
  });

  test("a frame over 6 MiB closes its socket and no other", async ({ chat }) => {
    const [sender, other] = [await chat.socket(), await chat.socket()];
    // Two bytes a character, so a server that counts characters lets it through.
    sender.wire.send(`${"é".repeat(MAX_FRAME / 2)}x`);
    expect(await sender.closed).toBe(1009);
    await chat.write("Task", "Step");
    await other.hear("delta");
  });

  test("a request that stalls in its body holds up nobody", async ({ chat }) => {
    const body = '{"title":"Slow"}';
    const stalled = await startPost(chat, "/user/add", body.length);
    await new Promise((sent) => stalled.write(body.slice(0, 5), sent));
    await chat.post("/user/add", { title: "Quick" });
    expect(await replyTo(stalled.end(body.slice(5)))).toMatchObject({ status: 200 });
    expect(titles(await chat.snapshot())).toEqual(["Quick", "Slow"]);
  });

  test("a socket that does not read holds up nobody, and is dropped", { tag: "@extra" }, async ({ chat }) => {
    const [slow, quick] = [await chat.socket(), await chat.socket()];
    slow.wire.pause();
    // About 16 MB of frames: more than the system's buffers and the server's backlog hold together.
    const ROUNDS = 40;
    for (let round = 1; round <= ROUNDS; round++) {
      const todos = numbered("Step", 100).map((title) => ({
        title,
        note: String(round).padEnd(MAX_NOTE, "x"),
      }));
      expect(await chat.post("/tools/todo_write", { groups: [{ title: "Task", todos }] })).toMatchObject({
        ok: true,
      });
      await expect.poll(() => quick.frames.length, { intervals: [10] }).toBe(round);
    }
    // A larger change would have come as a short `changed`.
    expect(JSON.parse(quick.frames.at(-1)).type).toBe("delta");
    slow.wire.resume();
    // 1006 is for a server that gave up waiting to deliver its close frame.
    expect([1013, 1006]).toContain(await slow.closed);
    expect(slow.frames.length).toBeLessThan(ROUNDS);
  });
});
