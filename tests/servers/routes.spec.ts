import { instructions, toolDefinitions } from "../../web/src/agent/tools.js";
import { Chat, request, titles } from "./support/chat.js";
import { expect, kindsWith, onServers, test } from "./support/fixtures.js";

const ODD_IDS = [
  "a/b",
  "a%2Fb",
  "A/b",
  "../x",
  "...",
  "a b+c",
  "a,b;c",
  "?#&=",
  "a\\b|",
  "\0\n",
  " ",
  "sync",
  "é",
  "e\u0301",
];

onServers(kindsWith("standalone"), () => {
  test("the health route and the tools need no token", async ({ server }) => {
    expect((await request("GET", `${server.url}/healthz`)).json).toEqual({ ok: true });
    const options = { locale: "es", dialect: "openai-strict" } as const;
    expect((await request("GET", `${server.url}/v1/tools?${new URLSearchParams(options)}`)).json).toEqual({
      instructions: instructions(options),
      tools: toolDefinitions(options),
    });
  });

  test("a wrong path or method gets an error in JSON", async ({ chat }) => {
    expect(await chat.request("GET", "/nothing")).toMatchObject({
      status: 404,
      json: { error: { code: "not_found" } },
    });
    expect((await chat.request("PUT", "", { body: {} })).status).toBe(405);
    expect((await chat.request("GET", "/export?format=pdf")).status).toBe(400);
    expect((await chat.request("POST", "/activity", { body: { activity: "asleep" } })).status).toBe(400);
  });

  test("the ETag holds until the plan changes", async ({ chat }) => {
    await chat.write("Task", "Step");
    const etag = (await chat.request("GET")).headers.get("etag");
    const headers = { "if-none-match": `"other", ${etag}` };
    await chat.post("/tools/todo_list");
    expect((await chat.request("GET", "", { headers })).status).toBe(304);
    expect(await chat.request("HEAD")).toMatchObject({ status: 200, text: "" });
    await chat.post("/user/add", { title: "Mine" });
    expect((await chat.request("GET", "", { headers })).status).toBe(200);
  });

  test("both exports import into another chat, also as UTF-16", async ({ chat, server }) => {
    await chat.write("Día 1", "Привет, 世界 🌍", "<b>Bold</b>");
    await chat.post("/user/add", { title: "Mine", note: "Two\nlines" });
    const json = (await chat.request("GET", "/export?format=json")).text;
    const markdown = (await chat.request("GET", "/export?format=markdown")).text;
    for (const file of [json, markdown, Buffer.from(`\uFEFF${markdown}`, "utf16le")]) {
      const copy = new Chat(server);
      expect(await copy.post("/import", file)).toMatchObject({ ok: true });
      expect(await copy.outline()).toBe(await chat.outline());
    }
    expect(await chat.post("/import", json)).toMatchObject({ error: { code: "exists" } });
  });

  test("deleting empties the chat, which can then start again", async ({ chat }) => {
    await chat.write("Task", "Old step");
    for (const _ of [1, 2]) expect((await chat.request("DELETE")).status).toBe(204);
    expect(await chat.outline()).toBe("");
    await chat.write("Task", "New step");
    expect(titles(await chat.snapshot())).toEqual(["New step"]);
  });

  test("odd chat ids name chats of their own", async ({ server }) => {
    const chats = [...ODD_IDS, "🌍".repeat(256)].map((id) => new Chat(server, id));
    for (const [index, chat] of chats.entries()) {
      await chat.request("DELETE");
      const socket = await chat.socket();
      await chat.agent().call("todo_add", { group: "Task", title: `Step ${index}` });
      await socket.hear("delta");
      socket.wire.close();
    }
    for (const [index, chat] of chats.entries()) {
      expect(titles(await chat.snapshot()), JSON.stringify(chat.id)).toEqual([`Step ${index}`]);
    }
  });

  test("a byte order mark at the start of a chat id makes it another chat", async ({ chat, server }) => {
    const marked = new Chat(server, `\uFEFF${chat.id}`);
    await chat.post("/user/add", { title: "Private" });
    expect(titles(await marked.snapshot())).toEqual([]);

    const socket = await marked.socket();
    await marked.post("/user/add", { title: "Planted" });
    await marked.request("POST", "/activity", { body: { activity: "working" } });
    await socket.hear("delta");
    await socket.hear("activity");
    socket.wire.close();
    await marked.request("DELETE");
    expect(titles(await chat.snapshot())).toEqual(["Private"]);
  });

  test("a chat id that is too long, or not UTF-8, is refused", async ({ server }) => {
    const codeFor = async (id: string) =>
      (await request("GET", `${server.url}/v1/chats/${id}`)).json.error.code;
    expect(await codeFor("x".repeat(257))).toBe("limit");
    expect(await codeFor("%FF")).toBe("invalid_argument");
  });

  test("calls made at once all apply, and one key applies once", async ({ chat }) => {
    const add = (index: number) =>
      chat.post(
        "/tools/todo_add",
        { group: "Task", title: `Step ${index}` },
        { "idempotency-key": `a,${index}` },
      );
    const results = await Promise.all(Array.from({ length: 30 }, (_, index) => add(index % 15)));
    expect(results.slice(15)).toEqual(results.slice(0, 15));
    expect(titles(await chat.snapshot())).toHaveLength(15);
  });

  test("a page of another origin can call, and read the ETag", async ({ chat, page }) => {
    await page.goto("/");
    const etag = await page.evaluate(
      async ([url, token]) => {
        const headers = {
          authorization: `Bearer ${token}`,
          "content-type": "application/json",
          "idempotency-key": "1",
        };
        await fetch(`${url}/user/add`, { method: "POST", headers, body: '{"title":"From a page"}' });
        return (await fetch(url, { headers })).headers.get("etag");
      },
      [chat.url, await chat.token()] as const,
    );
    expect(etag).toMatch(/^".+"$/);
    expect(titles(await chat.snapshot())).toEqual(["From a page"]);
  });
});
