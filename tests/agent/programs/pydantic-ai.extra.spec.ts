// The Python example's chat in the terminal, and Pydantic AI on the Go server's MCP, against a scripted model.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { mergeTests } from "@playwright/test";
import type { Chat } from "../../servers/support/chat.js";
import { test as withServer } from "../../servers/support/fixtures.js";
import { run } from "../../support/run.js";
import { ASK, add, expect, gate, results, test as withModel, write } from "../fixtures.js";
import type { Model, ModelRequest, Move } from "../model-server.js";
import { EXAMPLE, PYTHON, QUIET } from "./venv.js";

interface Terminal {
  /** Types a line, and gives what is printed up to the end of the answer. */
  say(line: string): Promise<string[]>;
  pressCtrlC(): void;
}

const environment = async (model: Model, chat: Chat) => ({
  ...QUIET,
  MODEL: "openai-chat:scripted",
  OPENAI_BASE_URL: model.url,
  OPENAI_API_KEY: "none",
  CHATPLAN_URL: chat.url,
  CHATPLAN_TOKEN: await chat.token(["agent", "user"]),
});

const test = mergeTests(withModel, withServer).extend<{ terminal: Terminal }>({
  terminal: async ({ model, chat }, use) => {
    const child = spawn(PYTHON, ["main.py"], { cwd: EXAMPLE, env: await environment(model, chat) });
    const closed = once(child, "close");
    let errors = "";
    child.stderr.on("data", (chunk) => {
      errors += chunk;
    });
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const readAnswer = async (): Promise<string[]> => {
      const { value, done } = await lines.next();
      if (done) throw new Error(`Python ended: ${await closed}\n${errors}`);
      return value === "[deployed]" ? [value, ...(await readAnswer())] : [value];
    };
    await use({
      say(line) {
        child.stdin.write(`${line}\n`);
        return readAnswer();
      },
      pressCtrlC: () => child.kill("SIGINT"),
    });
    child.kill();
    await closed;
  },
});

const DEPLOY = { name: "deploy" };
const DONE: Move = { text: "Done." };

async function idOf(chat: Chat, title: string) {
  const { groups } = await chat.snapshot();
  return groups.flatMap(({ todos }) => todos).find((step) => step.title === title)?.id;
}

async function update(chat: Chat, title: string, status: string, next?: string) {
  return { name: "todo_update", args: { id: await idOf(chat, title), status, next } };
}

/** A move that finishes a step and starts another. */
const finish = (chat: Chat, title: string, next?: string) => async (): Promise<Move> => ({
  calls: [await update(chat, title, "done", next && (await idOf(chat, next)))],
});

const start = (chat: Chat, title: string) => async () => ({
  calls: [await update(chat, title, "in_progress")],
});

async function steer(chat: Chat, call: string, body: object) {
  const reply = await chat.request("POST", `/steer/${call}`, { token: await chat.token(["steer"]), body });
  expect(reply.json).toMatchObject({ ok: true });
}

const lastSaid = (request?: ModelRequest) => request?.messages.at(-1)?.text;

test("a whole plan, news in the very first request, and regenerate", async ({ chat, model, terminal }) => {
  const page = await chat.socket(["read"]);
  model.play([
    { calls: [write("Book", "Pack")] },
    start(chat, "Book"),
    finish(chat, "Book", "Pack"),
    finish(chat, "Pack"),
    DONE,
  ]);
  expect(await terminal.say("Plan my trip")).toEqual(["Done."]);
  expect(model.requests[0].system).toContain("todo_write");
  expect(await chat.outline()).toBe("Trip (done)\n  [x] Book\n  [x] Pack");
  expect(await page.hear("activity", 2)).toMatchObject([{ activity: "working" }, { activity: "idle" }]);

  await chat.post("/user/add", { title: "Buy a map" });
  model.play([{ calls: [add("Fly")] }, ASK]);
  await terminal.say("And then?");
  const [first, second] = model.requests.slice(-2);
  expect(lastSaid(first)).toContain("Buy a map");
  expect(second.messages.slice(0, first.messages.length), "the cached prefix").toEqual(first.messages);

  model.play([{ calls: [add("Sail")] }, ASK]);
  await terminal.say("/again");
  expect(await chat.outline()).toBe("Trip (pending)\n  [x] Book\n  [x] Pack\n  [ ] Sail\n[ ] Buy a map");
});

test("a step removed midway is not worked on, and Stop ends the activity", async ({
  chat,
  model,
  terminal,
}) => {
  model.play([
    { calls: [write("Build", "Deploy", "Announce")] },
    start(chat, "Build"),
    async () => {
      const id = await idOf(chat, "Deploy");
      await chat.post("/user/remove", { id });
      return { calls: [await update(chat, "Build", "done", id), DEPLOY] };
    },
    { calls: [add("Deploy")] },
    { calls: [add("Deploy")] },
    DONE,
    DONE,
  ]);
  expect(await terminal.say("Ship it")).toEqual(["Done."]);
  expect(results(model.requests[3]).at(-1)).toMatch(/Not run.*Deploy/s);
  expect(await chat.outline()).toBe("Trip (pending)\n  [x] Build\n  [ ] Announce");

  const thinking = gate();
  model.play([start(chat, "Announce"), () => thinking.pause().then(() => ({ calls: [DEPLOY] }))]);
  const answer = terminal.say("Go on");
  await thinking.reached;
  const page = await chat.socket(["read"]);
  await page.hear("activity");
  terminal.pressCtrlC();
  expect(await answer).toEqual(["[stopped]"]);
  thinking.release();
  expect(await page.hear("activity", 2)).toMatchObject([{ activity: "working" }, { activity: "idle" }]);

  model.play([{ calls: [{ name: "todo_list" }] }, { text: "Forgotten." }]);
  expect(await terminal.say("Forget that")).toEqual(["Forgotten."]);
});

test("/review holds the plan and its work", async ({ chat, model, terminal }) => {
  model.play([{ calls: [write("Build", "Deploy"), DEPLOY] }, { text: "May I?" }]);
  expect(await terminal.say("/review Ship it")).toEqual(["May I?"]);
  expect((await chat.snapshot()).groups[0]?.held).toBe(true);
});

test("two sub-agents work at once, and the lead keeps its news", async ({ chat, model, terminal }) => {
  await chat.write("Trip", "Book", "Pack");
  const waits: Record<string, ReturnType<typeof gate>> = { Book: gate(), Pack: gate() };
  model.play(async (request) => {
    const [task, calls] = [request.messages[0].text, results(request).length];
    if (task === "Go")
      return calls ? DONE : { calls: [{ name: "delegate", args: { tasks: ["Book", "Pack"] } }] };
    if (calls === 0) return start(chat, task)();
    await waits[task].pause();
    return task === "Book" && calls === 1 ? finish(chat, task)() : { text: "Back to you." };
  });
  const answer = terminal.say("Go");
  await Promise.all([waits.Book.reached, waits.Pack.reached]);
  expect((await chat.snapshot()).groups[0]?.todos).toMatchObject([
    { status: "in_progress", agent: "helper-1" },
    { status: "in_progress", agent: "helper-2" },
  ]);
  await chat.post("/user/add", { title: "Buy a map" });
  for (const wait of Object.values(waits)) wait.release();

  expect(await answer).toEqual(["Done."]);
  const told = model.requests.filter((request) => lastSaid(request)?.includes("The user added"));
  expect(told.map(({ messages }) => messages[0].text)).toEqual(["Go"]);
  expect(await chat.outline()).toBe("Trip (pending)\n  [x] Book // by: helper-1\n  [ ] Pack\n[ ] Buy a map");
});

test("with no glue at all, the user's decisions do not use up the retries", async ({ chat, model }) => {
  const [removed, held] = await chat.write("Trip", "Book", "Pack");
  await chat.post("/user/remove", { id: removed });
  await steer(chat, "hold", { id: held });
  const refused = [
    add("Book"),
    await update(chat, "Pack", "done"),
    { name: "todo_remove", args: { id: held } },
  ];
  model.play([{ calls: refused }, { calls: refused }, { calls: refused }, DONE]);
  const program = `
from os import environ as env
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
plan = MCPToolset(env["CHATPLAN_URL"] + "/mcp", auth=env["CHATPLAN_TOKEN"])
print(Agent(env["MODEL"], toolsets=[plan]).run_sync("Go").output)`;
  expect(await run(EXAMPLE, [PYTHON, "-c", program], await environment(model, chat))).toBe("Done.\n");
});

test("the provider's own tool is recorded, and so is one whose error ends the run", async ({
  chat,
  model,
}) => {
  const [id] = await chat.write("Trip", "Book");
  const program = `
import asyncio
from contextlib import suppress
from os import environ as env
from pydantic_ai import Agent, ModelResponse, NativeToolCallPart, NativeToolReturnPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from chatplan_turn import run_turn

def deploy():
    raise OSError("The disk is full.")

responses = [
    [ToolCallPart("todo_update", {"id": "${id}", "status": "in_progress"})],
    [NativeToolCallPart("web_search", tool_call_id="a"), NativeToolReturnPart("web_search", [], "a"), ToolCallPart("deploy")],
]
agent = Agent(FunctionModel(lambda *_: ModelResponse(responses.pop(0))), tools=[deploy])
with suppress(OSError):
    asyncio.run(run_turn(agent, env["CHATPLAN_URL"], env["CHATPLAN_TOKEN"], "ask", "Go"))`;
  await run(EXAMPLE, [PYTHON, "-c", program], await environment(model, chat));
  expect((await chat.snapshot()).groups[0]?.todos[0]?.work).toEqual([
    { tool: "web_search", runs: 1, failures: 0 },
    { tool: "deploy", runs: 1, failures: 1 },
  ]);
});

test("/delete deletes the plan", async ({ chat, terminal }) => {
  await chat.write("Trip", "Book");
  expect(await terminal.say("/delete")).toEqual(["[deleted]"]);
  expect(await chat.outline()).toBe("");
});
