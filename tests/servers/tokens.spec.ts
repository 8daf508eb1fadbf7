import { SignJWT, UnsecuredJWT } from "jose";
import type { Role } from "../../web/src/remote/index.js";
import type { Chat } from "./support/chat.js";
import { expect, kindsWith, onServers, test } from "./support/fixtures.js";
import type { Kind } from "./support/server.js";
import { Socket } from "./support/socket.js";

/** Each route, with a body that would change something and all the roles that it needs. */
function routes(kind: Kind, id = "none"): [method: string, route: string, needs: Role[], body?: unknown][] {
  return [
    ["GET", "", []],
    ["GET", "/export", []],
    ["GET", "/sync", []],
    ["POST", "/tools/todo_list", ["agent"]],
    ["POST", "/tools/todo_add", ["agent"], { title: "Intruder", group: "Task" }],
    ["POST", "/tools/todo_update", ["agent"], { id, status: "done" }],
    ["POST", "/tools/todo_remove", ["agent"], { id }],
    ["POST", "/tools/todo_write", ["agent"], { groups: [] }],
    ["POST", "/brief", ["agent"]],
    ["POST", "/begin-turn", ["agent"], { key: "start" }],
    ["POST", "/checkpoint", ["agent"], { key: "start" }],
    ["POST", "/rewind", ["agent"], { key: "start" }],
    ["POST", "/activity", ["agent"], { activity: "working" }],
    ["POST", "/user/add", ["user"], { title: "Intruder" }],
    ["POST", "/user/update", ["user"], { id, status: "done" }],
    ["POST", "/user/move", ["user"], { id }],
    ["POST", "/user/remove", ["user"], { id }],
    ["POST", "/user/restore", ["user"], { id }],
    ["POST", "/user/clear-finished", ["user"]],
    ["POST", "/user/paste", ["user"], { text: "Intruder" }],
    ["POST", "/user/undo-paste", ["user"], { ids: [id] }],
    ["POST", "/steer/rename", ["steer"], { id, title: "Intruder" }],
    ["POST", "/steer/insert", ["steer"], { title: "Intruder", after: id }],
    ["POST", "/steer/move", ["steer"], { id }],
    ["POST", "/steer/comment", ["steer"], { id, text: "Intruder" }],
    ["POST", "/steer/hold", ["steer"], { id }],
    ["POST", "/steer/approve", ["steer"], { id }],
    ["POST", "/news", ["agent"]],
    ["POST", "/may-work", ["agent"]],
    ["POST", "/attach", ["agent"], { title: "Intruder", to: id }],
    ["POST", "/begin-review", ["agent"], { key: "start" }],
    ["POST", "/agents/scout/tools/todo_update", ["agent"], { id, status: "done" }],
    ["POST", "/agents/scout/release", ["agent"]],
    ["POST", "/sync", [], { type: "activity", format: 3, activity: "idle" }],
    ["POST", "/delete", ["agent", "user"]],
    ["POST", "/import", ["agent", "user"], "- [ ] Intruder"],
    ["DELETE", "", ["agent", "user"]],
    ...(kind !== "worker" ? [["POST", "/mcp", ["agent"], {}] as [string, string, Role[], unknown]] : []),
  ];
}

const inAnHour = () => Math.floor(Date.now() / 1000) + 3600;
const claimsFor = (chat: Chat) => ({ chat: chat.id, roles: ["agent", "user", "read"], exp: inAnHour() });

const forge = (chat: Chat, changes: object, { alg = "HS256", secret = chat.server.secret } = {}) =>
  new SignJWT({ ...claimsFor(chat), ...changes }).setProtectedHeader({ alg }).sign(Buffer.from(secret));

type BadToken = [
  name: string,
  make: (chat: Chat) => Promise<string> | string | null,
  status: number,
  close: number,
];

const BAD_TOKENS: BadToken[] = [
  ["no token", () => null, 401, 4401],
  ["text that is no token", () => "open.sesame", 401, 4401],
  ["a wrong key", (chat) => forge(chat, {}, { secret: "w".repeat(64) }), 401, 4401],
  ["the algorithm HS512", (chat) => forge(chat, {}, { alg: "HS512" }), 401, 4401],
  ["the algorithm none", (chat) => new UnsecuredJWT(claimsFor(chat)).encode(), 401, 4401],
  ["a token with no expiry", (chat) => forge(chat, { exp: undefined }), 401, 4401],
  ["a token for the next hour", (chat) => forge(chat, { nbf: inAnHour() - 60 }), 401, 4401],
  ["an expired token", (chat) => forge(chat, { exp: inAnHour() - 3602 }), 401, 4408],
  ["another chat's token", (chat) => forge(chat, { chat: `${chat.id}2` }), 403, 4403],
  ["a token with no known role", (chat) => forge(chat, { roles: ["admin"] }), 403, 4403],
];

onServers(kindsWith("standalone"), (kind) => {
  for (const [name, make, status, close] of BAD_TOKENS) {
    test(`${name} is refused on every route and on the socket`, async ({ chat }) => {
      await chat.post("/checkpoint", { key: "start" });
      const [id] = await chat.write("Task", "Private step");
      const before = await chat.snapshot();
      const token = await make(chat);

      for (const [method, route, , body] of routes(kind, id)) {
        const reply = await chat.request(method, route, { token, body });
        expect(reply.status, `${method} ${route}`).toBe(status);
        expect(reply.json.error.message).toMatch(/token/);
      }
      const socket = await Socket.open(`${chat.url}/sync`, token ?? undefined);
      expect(await socket.closed).toBe(close);
      expect(socket.frames).toEqual([]);
      expect(await chat.snapshot()).toEqual(before);
    });
  }

  for (const role of ["read", "user", "steer", "agent"] as const) {
    test(`the role ${role} opens its own routes and no others`, async ({ chat }) => {
      const token = await chat.token([role]);
      for (const [method, route, needs, body] of routes(kind)) {
        if (route === "/mcp" && role === "agent") continue; // mcp.spec.ts does this with a real client.
        const { status } = await chat.request(method, route, { token, body });
        const opened = { "GET /sync": 426, "POST /activity": 204 }[`${method} ${route}`] ?? 200;
        expect(status, `${method} ${route}`).toBe(needs.every((need) => need === role) ? opened : 403);
      }
    });
  }

  test("a token for another audience is refused", async ({ chat }) => {
    const { status, json } = await chat.request("GET", "", { token: await forge(chat, { aud: "billing" }) });
    expect([status, json.error.message]).toEqual([401, expect.stringContaining("aud")]);
  });

  test("a signer's clock may be a little ahead, and other claims are ignored", async ({ chat }) => {
    const soon = inAnHour() - 3600 + 45;
    const token = await forge(chat, {
      nbf: soon,
      iat: soon,
      sub: 42,
      iss: { any: "thing" },
      aud: ["billing", "chatplan"],
    });
    expect((await chat.request("GET", "", { token })).status).toBe(200);
    const early = await chat.request("GET", "", { token: await forge(chat, { nbf: soon + 600 }) });
    expect(early.json.error.message).toContain("nbf");
  });

  test("a frame steers only with the role steer", async ({ chat }) => {
    const [id] = await chat.write("Task", "Step");
    const push = async (roles: Role[], actor: string) => {
      const token = await chat.token(roles);
      const send = async (frame: object) => {
        const body = { format: 3, client: `${actor}${roles.length}`, secret: "hidden", ...frame };
        const { text } = await chat.request("POST", "/sync", { token, body });
        return JSON.parse(text.trimEnd().split("\n").at(-1) ?? "");
      };
      const { epoch, version, tag } = await send({ type: "hello" });
      const changes = [{ seq: 1, actor, at: new Date().toISOString(), ops: [{ op: "hold", id }] }];
      await send({ type: "push", epoch, version, tag, changes });
      return (await chat.snapshot()).groups[0]?.todos[0]?.held;
    };
    for (const actor of ["steer", "user", "agent"]) {
      expect(await push(["agent", "user", "read"], actor), actor).toBeUndefined();
    }
    expect(await push(["steer"], "steer")).toBe(true);
  });

  test("each socket ends with its own token", async ({ chat }) => {
    const lasting = await chat.socket();
    const [later, sooner] = [await chat.socket(["read"], 3), await chat.socket(["read"], 1)];
    expect([await sooner.closed, await later.closed]).toEqual([4408, 4408]);
    await chat.write("Task", "Step");
    await lasting.hear("delta");
  });

  test("a file that holds steering is imported only by a token that may steer", async ({ chat }) => {
    const todos = [{ title: "Deploy", userNote: "The user said so", pinned: true }];
    const body = { format: 2, groups: [{ title: "Ship it", todos }] };
    const refused = await chat.request("POST", "/import", {
      token: await chat.token(["agent", "user"]),
      body,
    });
    expect(refused.json).toMatchObject({ ok: false, error: { code: "forbidden" } });
    expect(await chat.outline()).toBe("");
    expect(await chat.post("/import", body)).toMatchObject({ ok: true });
  });

  test("the log holds no token and no plan text", async ({ chat, server }) => {
    const token = await chat.token();
    await chat.request("POST", "/user/add", { token, body: { title: "Confidential title" } });
    await chat.request("POST", "/user/add", { token: `${token}x`, body: { title: "Confidential title" } });
    const socket = await Socket.open(`${chat.url}/sync`, token);
    socket.wire.send("Confidential frame");
    await socket.closed;
    await chat.snapshot();
    expect(server.log).not.toContain("Confidential");
    expect(server.log).not.toContain(token.split(".")[2]);
  });
});
