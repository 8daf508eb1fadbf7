// The stories through the examples in Go and in Python. The user is a page that syncs with `chatplan serve`.
// Python's agent calls that server's routes, and Go's is a second process on its PostgreSQL database.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { mergeTests } from "@playwright/test";
import { createPlans, memoryStorage } from "chatplan";
import { WebSocket } from "ws";
import { Chat } from "../../servers/support/chat.js";
import { test as withServer } from "../../servers/support/fixtures.js";
import { ROOT } from "../../support/site.js";
import { expect, test as withModel } from "../fixtures.js";
import { doneStories } from "../stories/done-stories.js";
import { stories } from "../stories/stories.js";
import { turnStories } from "../stories/turn-stories.js";
import { Program } from "./program.js";
import { EXAMPLE, PYTHON, QUIET } from "./venv.js";

// Node 20 has none, and a page that polls would make each story wait.
globalThis.WebSocket ??= class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.on("error", () => {});
  }
};

const startGo = (database: string) =>
  new Program(spawn(join(ROOT, ".cache/bin/go-stories"), { cwd: ROOT, env: { DATABASE_URL: database } }));

const startPython = () =>
  new Program(
    spawn(PYTHON, [join(import.meta.dirname, "driver.py")], { env: { ...QUIET, PYTHONPATH: EXAMPLE } }),
  );

const test = mergeTests(withModel, withServer).extend({
  name: ["", { option: true }],
  programs: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const programs: Record<string, Program> = {};
      await use(programs);
      for (const program of Object.values(programs)) await program.end();
    },
    { scope: "worker" },
  ],
  program: async ({ programs, name, server }, use, info) => {
    const language = name === "python" ? name : "go";
    programs[language] ??= language === "go" ? startGo(server.database) : startPython();
    const program = programs[language];
    program.log = "";
    await use(program);
    if (info.status !== info.expectedStatus) await info.attach("program", { body: program.log });
  },

  /** The server outlives a test, so each test's chats get ids of their own. */
  plans: async ({ server }, use) => {
    const suffix = randomUUID();
    const token = (id: string) => new Chat(server, id).token(["agent", "user", "steer"]);
    const plans = createPlans({
      storage: memoryStorage(),
      sync: { url: server.url, token },
    });
    const open = new Set();
    const get = (id: string) => {
      const plan = plans.get(`${id}-${suffix}`);
      if (!open.has(plan)) open.add(plan) && plan.subscribe(() => {});
      return plan;
    };
    await use({ ...plans, get, open });
    await plans.close();
  },

  /** Resolves when the page and the server hold the same. */
  settle: ({ plans, server }, use) =>
    use(async () => {
      const shown = ({ groups, todos }) => [groups, todos];
      for (const plan of plans.open) {
        const chat = new Chat(server, plan.chatId);
        const agree = async () => {
          const stored = shown(await chat.snapshot());
          return plan.status().unsent === 0 && isDeepStrictEqual(shown(plan.snapshot()), stored);
        };
        await expect.poll(agree, { intervals: [10] }).toBe(true);
      }
    }),

  stack: ({ program, name, server, model, settle }, use) => {
    model.around(settle);
    return use((setup, id) => {
      const { chatId, name: agent } = setup.plans.get(id);
      const chat = new Chat(server, chatId);
      const url = agent ? `${chat.url}/agents/${encodeURIComponent(agent)}` : chat.url;
      const where = async () => ({
        stack: name,
        chat: chatId,
        agent,
        url,
        token: await chat.token(["agent"]),
      });
      return program.controls(setup, where, settle);
    });
  },
});

test.use({ kind: "go-postgres" });

for (const [title, name] of Object.entries({
  "Go, OpenAI's client": "plain",
  "Go, Eino": "eino",
  Python: "python",
})) {
  test.describe(title, () => {
    test.use({ name });
    stories(test);
    turnStories(test);
    doneStories(test);
  });
}
