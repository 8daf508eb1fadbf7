// What only chatplan/cloudflare has. The suites of every server run on it too, in `make test-all`.

import { once } from "node:events";
import { join } from "node:path";
import WebSocket from "ws";
import { storeTests } from "../../web/dist/server.js";
import { ROOT } from "../support/site.js";
import { Chat } from "./support/chat.js";
import { expect, test } from "./support/fixtures.js";
import { helloFrame, Socket } from "./support/socket.js";

test.describe("a PlanObject", () => {
  test.use({ kind: "plan-objects" });

  test("is called by RPC, and tells the page's socket", async ({ chat }) => {
    const socket = await chat.socket(["user"]);
    socket.wire.send(await helloFrame());
    await socket.hear("state");
    await chat.write("Task", "By RPC");
    expect(JSON.stringify(await socket.hear("delta"))).toContain("By RPC");
  });

  test("gets no socket that has no role, or comes from another origin", async ({ chat }) => {
    const url = `${chat.url}/sync`;
    expect(await (await Socket.open(url)).closed).toBe(4403);
    const subprotocols = ["chatplan.v1", `bearer.${await chat.token()}`];
    const foreign = new WebSocket(url.replace(/^http/, "ws"), subprotocols, {
      origin: "https://evil.example",
    });
    expect(String(await once(foreign, "error"))).toContain("403");
  });

  test("opens no socket for a visitor's request that reaches it, whatever that claims", async ({
    chat,
    server,
  }) => {
    const grant = encodeURIComponent(
      JSON.stringify({ chat: chat.id, roles: ["user"], expires: Date.now() + 60_000 }),
    );
    const routed = new WebSocket(`${server.url.replace(/^http/, "ws")}/?routed=${chat.id}`, "chatplan.v1", {
      headers: { "chatplan-grant": grant, "chatplan-ticket": grant },
    });
    expect(String(await once(routed, "error"))).toContain("403");
  });

  test("ends a socket when its time is up, so that the app is asked again", async ({ chat }) => {
    const socket = await Socket.open(`${chat.url}/sync?lifetime=200`, await chat.token());
    socket.wire.send("ping");
    expect(await socket.closed).toBe(4408);
  });

  test("calls a subclass when the user edits", async ({ server }) => {
    const chat = new Chat(server, `waking ${crypto.randomUUID()}`);
    await chat.post("/user/add", { title: "Mine" });
    await expect.poll(() => chat.outline()).toBe("Woken (pending)\n  [ ] user_added\n[ ] Mine");
  });

  test("keeps what a subclass stored when the last socket of an empty chat closes", async ({
    chat,
    server,
  }) => {
    const visit = async () => (await fetch(`${server.url}/?visit=${chat.id}`)).json();
    await visit();
    const socket = await chat.socket();
    socket.wire.close();
    await socket.closed;
    expect(await visit()).toBe(2);
  });

  test.describe(() => {
    test.use({ alone: true });

    test("shares its stored data with the standalone Worker", async ({ chat, server }) => {
      const [, cut] = await chat.write("Task", "Keep", "Cut");
      await chat.post("/user/remove", { id: cut });
      await server.kill();
      await server.start(join(ROOT, "host/worker/wrangler.jsonc"));
      expect(await chat.post("/tools/todo_add", { group: "Task", title: "Cut" })).toMatchObject({
        error: { code: "removed_by_user" },
      });
    });
  });
});

test.describe("an object that the app already has", () => {
  test.use({ kind: "own-object" });

  test("passes storeTests", async ({ server }) => {
    const verdicts = await (await fetch(`${server.url}/store-tests`)).json();
    expect(verdicts).toEqual(Object.fromEntries(storeTests.map(({ name }) => [name, "passed"])));
  });

  test("may delete all that it stores", async ({ chat, server }) => {
    await chat.write("Task", "Before");
    await fetch(`${server.url}/delete-all`);
    await chat.post("/user/add", { title: "After" });
    expect(await chat.outline()).toBe("[ ] After");
  });
});
