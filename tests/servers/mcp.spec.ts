import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { instructions, toolDefinitions } from "../../web/src/agent/tools.js";
import type { Chat } from "./support/chat.js";
import { expect, test } from "./support/fixtures.js";

async function connect(chat: Chat, { token = chat.token(["agent"]), route = "/mcp", headers = {} } = {}) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${await token}`, ...headers } };
  await client.connect(new StreamableHTTPClientTransport(new URL(chat.url + route), { requestInit }));
  return client;
}

const saying = (piece: string) => [{ type: "text", text: expect.stringContaining(piece) }];

test("the official client gets the instructions and the five tools", async ({ chat }) => {
  const client = await connect(chat);
  expect(client.getInstructions()).toBe(instructions());
  expect((await client.listTools()).tools).toEqual(
    toolDefinitions()
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map(({ name, description, parameters }) =>
        expect.objectContaining({ name, description, inputSchema: parameters }),
      ),
  );
  await client.close();
});

test("it calls each tool, and input that breaks the schema is mended", async ({ chat }) => {
  const client = await connect(chat);
  const call = (name: string, args?: Record<string, unknown>) => client.callTool({ name, arguments: args });
  await call("todo_write", { tasks: '[{"title":"Task","steps":["One","Two"]}]' });
  const [one, two] = (await chat.snapshot()).groups[0]?.todos ?? [];
  await call("todo_update", { id: one?.id, status: "COMPLETED" });
  await call("todo_add", { title: "Three", after: two?.id });
  await call("todo_remove", { id: two?.id });
  await chat.post("/user/add", { title: "Mine" });

  expect(await call("todo_list")).toMatchObject({ content: saying("Mine") });
  expect(await call("todo_remove", { id: "nosuch" })).toMatchObject({
    isError: true,
    content: saying("nosuch"),
  });
  expect(await chat.outline()).toBe("Task (pending)\n  [x] One\n  [ ] Three\n[ ] Mine");
  await client.close();
});

test("the annotations say which tools only read, only add, or can be repeated", async ({ chat }) => {
  const client = await connect(chat);
  const { tools } = await client.listTools();
  const having = (hint: string) =>
    tools.filter(({ annotations }) => annotations?.[hint]).map(({ name }) => name);
  expect(having("readOnlyHint")).toEqual(["todo_list"]);
  expect(having("destructiveHint")).toEqual(["todo_remove", "todo_update", "todo_write"]);
  expect(having("idempotentHint")).toEqual(["todo_list", "todo_remove", "todo_update", "todo_write"]);
  // Where these are absent, a client must take them as true.
  for (const { annotations } of tools) {
    expect(annotations).toMatchObject({ openWorldHint: false, destructiveHint: expect.any(Boolean) });
  }
  await client.close();
});

test("a refusal that is the user's decision is no error, and says whether work must stop", async ({
  chat,
}) => {
  const [first, removed, held] = await chat.write("Task", "One", "Two", "Three");
  await chat.post("/user/remove", { id: removed });
  await chat.request("POST", "/steer/hold", { token: await chat.token(["steer"]), body: { id: held } });
  const client = await connect(chat);
  for (const [name, args, stops] of [
    ["todo_update", { id: first, status: "in_progress" }, false],
    ["todo_add", { group: "Task", title: "Two" }, true],
    ["todo_update", { id: held, status: "done" }, true],
    ["todo_remove", { id: held }, true],
    ["todo_update", { id: first, status: "done", next: held }, true],
  ] as const) {
    const { isError, content, _meta } = await client.callTool({ name, arguments: args });
    expect([isError ?? false, _meta?.["chatplan/stop"]], content[0].text).toEqual([
      false,
      stops ? expect.stringMatching(/^Not run\. /) : "",
    ]);
  }
  expect(await chat.outline()).toBe("Task (pending)\n  [x] One\n  [?] Three");
  await client.close();
});

test("a named agent's call is its own, and renews its activity", async ({ chat }) => {
  const [id] = await chat.write("Task", "One");
  const client = await connect(chat, { route: "/agents/a%2Fscout/mcp" });
  await client.callTool({ name: "todo_update", arguments: { id, status: "in_progress" } });
  expect((await chat.snapshot()).groups[0]?.todos).toMatchObject([{ agent: "a/scout" }]);
  const socket = await chat.socket();
  await socket.hear("activity");
  for (const agent of ["", "/agents/a%2Fscout"]) {
    await chat.request("POST", `${agent}/activity`, { body: { activity: "idle" } });
  }
  expect((await socket.hear("activity", 3)).map(({ activity }) => activity)).toEqual([
    "working",
    "working",
    "idle",
  ]);
  await client.close();
});

test("it cannot connect from an origin that is not listed, the server's own included", async ({
  chat,
  server,
}) => {
  for (const origin of ["https://app.example", server.url, "null"]) {
    await expect(connect(chat, { headers: { origin } })).rejects.toMatchObject({ code: 403 });
  }
});

test("it cannot connect without the role agent", async ({ chat }) => {
  await expect(connect(chat, { token: chat.token(["user"]) })).rejects.toMatchObject({ code: 403 });
});

test.describe("worker", () => {
  test.use({ kind: "worker" });
  test("says that only the Go server speaks MCP", async ({ chat }) => {
    await expect(connect(chat)).rejects.toThrow(/Go server/);
  });
});
