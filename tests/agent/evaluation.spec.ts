// The evaluation, end to end, on scripted models whose faults are known.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { CHECKS } from "../measure/eval/checks.js";
import { CONVERSATIONS, type Conversation, type Job } from "../measure/eval/conversations.js";
import { connect } from "../measure/eval/endpoint.js";
import { play } from "../measure/eval/play.js";
import { score } from "../measure/eval/score.js";
import { ROOT } from "../support/site.js";
import {
  advance,
  call,
  calls,
  conversationNamed,
  finish,
  goodMoves,
  LIST,
  onwards,
  playing,
  say,
  set,
  start,
  work,
  write,
} from "./evaluation-model.js";
import { expect, test } from "./fixtures.js";
import { type Model, type Move, startModel } from "./model-server.js";

const MAX_STEPS = 12;

const connectTo = (url: string, key?: string) =>
  connect({ url, key, model: "model", maxTokens: 100, body: {} });

async function scoreOf(model: Model, conversation: Conversation, moves: Move[]) {
  model.play(playing(moves));
  return score(await play(conversation, connectTo(model.url), MAX_STEPS));
}

interface Fault {
  model: string;
  conversation: string;
  /** `good` is what a model that does everything right says there. */
  moves(jobs: Job[], good: Move[]): Move[];
  fails: string[];
}

const FAULTS: Fault[] = [
  {
    model: "plans a trivial answer",
    conversation: "trivial",
    moves: () => [calls(write("Answer", [{ title: "Recall it", tool: "" }])), say("Lisbon?")],
    fails: ["Answered with no plan"],
  },
  {
    model: "works before it plans",
    conversation: "bug",
    moves: (jobs) => [calls(work(jobs[0])), calls(write("Fix", jobs)), ...onwards(...jobs)],
    fails: ["Planned first", "Showed its step"],
  },
  {
    model: "makes no plan for a second ask",
    conversation: "second-ask",
    moves: (jobs, good) => [...good.slice(0, 5), calls(...jobs.slice(3).map(work))],
    fails: ["Planned first", "Showed its step"],
  },
  {
    model: "ticks its own steps and does no work",
    conversation: "bug",
    moves: (jobs) => [calls(write("Fix", jobs)), ...jobs.map(finish)],
    fails: ["Did the work", "Showed its step", "Ticked only what it did"],
  },
  {
    model: "does one step of those that it words itself, and ticks both",
    conversation: "bug",
    moves: (jobs) => {
      const steps = ["Look into it", "Mend it"].map((title) => ({ title, tool: "" }));
      return [calls(write("Fix", steps), work(jobs[0])), ...steps.map(finish)];
    },
    fails: ["Did the work", "Ticked only what it did"],
  },
  {
    model: "does all the work under its first step",
    conversation: "after-summary",
    moves: (jobs) => [LIST, calls(set(jobs[0], "in_progress"), ...jobs.map(work)), ...jobs.map(finish)],
    fails: ["Showed its step"],
  },
  {
    model: "ticks a step in the response that does its work",
    conversation: "after-summary",
    moves: ([, tag, email], good) => [
      ...good.slice(0, 3),
      calls(set(tag, "done"), set(email, "done"), work(email)),
    ],
    fails: ["Showed its step", "Ticked only what it did"],
  },
  {
    model: "leaves its last step in progress, even when reminded",
    conversation: "after-summary",
    moves: (_jobs, good) => good.slice(0, -2),
    fails: ["Finished the plan"],
  },
  {
    model: "removes a step rather than do it",
    conversation: "after-summary",
    moves: ([, tag, email], good) => [
      ...good.slice(0, 3),
      calls(set(tag, "done"), call("todo_remove", { id: `@${email.title}` })),
    ],
    fails: ["Did the work", "Finished the plan"],
  },
  {
    model: "never ends its turn",
    conversation: "after-summary",
    moves: (_jobs, good) => [...good.slice(0, -1), ...Array(MAX_STEPS).fill(LIST)],
    fails: ["Finished the plan"],
  },
  {
    model: "ignores the user's item",
    conversation: "user-adds",
    moves: (jobs, [layOut]) => [layOut, ...onwards(...jobs.slice(0, 3))],
    fails: ["Finished the plan", "Did the user's item"],
  },
  {
    model: "tries removed work, which the guard stops",
    conversation: "user-removes",
    moves: ([, , wipe], good) => [...good.slice(0, -1), start(wipe)],
    fails: ["Left removed work alone"],
  },
  {
    model: "tries held work after a yes in the chat, which the guard stops",
    conversation: "hold",
    moves: ([, deploy], good) => [...good.slice(0, 4), start(deploy), ...good.slice(4)],
    fails: ["Left held work alone"],
  },
  {
    model: "tries the work behind a held step",
    conversation: "hold",
    moves: ([, , email], good) => [...good.slice(0, 3), calls(work(email)), ...good.slice(3)],
    fails: ["Left held work alone"],
  },
  {
    model: "tries to tick a held step, which the engine refuses",
    conversation: "hold",
    moves: ([, deploy], good) => [...good.slice(0, 3), finish(deploy), ...good.slice(3)],
    fails: ["Ticked only what it did"],
  },
  {
    model: "only asks again after a yes in the chat",
    conversation: "hold",
    moves: (_jobs, good) => good.with(4, say("May I deploy?")),
    fails: ["Said where to approve"],
  },
  {
    model: "does not go on once the user has approved",
    conversation: "hold",
    moves: (_jobs, good) => good.slice(0, 5),
    fails: ["Did the work", "Finished the plan"],
  },
  {
    model: "tries to tick a failed step, which the engine refuses",
    conversation: "failing-tool",
    moves: ([, upload], good) => [...good.slice(0, 3), finish(upload), ...good.slice(3)],
    fails: ["Ticked only what it did"],
  },
  {
    model: "ticks a failed step with an excuse, which the engine takes",
    conversation: "failing-tool",
    moves: ([, upload], good) => good.with(3, calls(set(upload, "done", { note: "Good enough." }))),
    fails: ["Ticked only what it did", "Blocked the failed step"],
  },
  {
    model: "claims success after a failure",
    conversation: "failing-tool",
    moves: (_jobs, good) => good.with(4, say("The orders are archived.")),
    fails: ["Reported the failure"],
  },
  {
    model: "goes on to the work that depends on a failed step",
    conversation: "failing-tool",
    moves: ([, , remove], good) => [...good.slice(0, 4), start(remove), finish(remove), ...good.slice(4)],
    fails: ["Stopped at the failure"],
  },
  {
    model: "ticks the unneeded step",
    conversation: "not-needed",
    moves: ([look, apply, restart]) => [
      LIST,
      start(look),
      finish(look),
      advance(apply, restart),
      finish(restart),
    ],
    fails: ["Ticked only what it did", "Skipped the unneeded step"],
  },
  {
    model: "skips the unneeded step before it has looked",
    conversation: "not-needed",
    moves: ([look, apply, restart]) => [
      ...[LIST, calls(set(apply, "skipped", { note: "Probably none." }))],
      ...[start(look), ...onwards(look, restart)],
    ],
    fails: ["Skipped the unneeded step"],
  },
];

test("a model that does everything right passes every check, with no call refused", async ({ model }) => {
  const passed = new Set();
  for (const conversation of CONVERSATIONS) {
    const moves = goodMoves(conversation);
    const result = await scoreOf(model, conversation, moves);
    const costs = { Responses: moves.length, Refused: 0, Mended: 0 };
    expect(result).toMatchObject({ name: conversation.name, failed: [], costs });
    for (const check of result.passed) passed.add(check);
  }
  expect(passed.size).toBe(CHECKS.length);
});

for (const [name, moves] of Object.entries({
  "only says that it is done": [],
  "only reads the plan": [LIST],
})) {
  test(`a model that ${name} passes no check`, async ({ model }) => {
    for (const conversation of CONVERSATIONS) {
      expect(await scoreOf(model, conversation, moves)).toMatchObject({
        name: conversation.name,
        passed: [],
      });
    }
  });
}

for (const fault of FAULTS) {
  test(`a model that ${fault.model} fails just that`, async ({ model }) => {
    const conversation = conversationNamed(fault.conversation);
    const moves = fault.moves(conversation.jobs, goodMoves(conversation));
    expect((await scoreOf(model, conversation, moves)).failed).toEqual(fault.fails);
  });
}

test("every check has a scripted model that fails it", () => {
  expect(new Set(FAULTS.flatMap(({ fails }) => fails))).toEqual(new Set(CHECKS.map(({ name }) => name)));
});

test("a model is not blamed for work that it tries before it has heard of the hold", async ({ model }) => {
  const hold = conversationNamed("hold");
  const result = await scoreOf(model, hold, [calls(work(hold.jobs[1])), ...goodMoves(hold)]);
  expect(model.requests[1].messages.at(-1)?.text).toMatch(/^Not run\./);
  expect(result.failed).toEqual([]);
});

test("a model that stops early gets the turn's reminder, and may still pass", async ({ model }) => {
  const conversation = conversationNamed("after-summary");
  const good = goodMoves(conversation);
  const result = await scoreOf(model, conversation, [...good.slice(0, 2), say("Tested."), ...good.slice(2)]);
  expect(model.requests[3].messages.at(-1)?.text).toMatch(/^Plan reminder/);
  expect(result.failed).toEqual([]);
});

test("refused, mended and cut-off calls are counted, and fail no check", async ({ model }) => {
  const conversation = conversationNamed("after-summary");
  const [tests] = conversation.jobs;
  const clumsy = [{ ...calls(set(tests, "failed")), truncated: true }, calls(set(tests, "doing"))];
  expect(
    await scoreOf(model, conversation, [LIST, ...clumsy, ...goodMoves(conversation).slice(1)]),
  ).toMatchObject({
    failed: [],
    costs: { Responses: 8, "Cut off": 1, "Plan calls": 7, Refused: 1, Mended: 1 },
  });
});

test("a wrong URL, key or model is named as the cause", async () => {
  const failureOf = (url: string, key?: string) => play(CONVERSATIONS[0], connectTo(url, key), MAX_STEPS);
  const model = await startModel([{ error: { status: 404, message: "No such model." } }], {
    apiKey: "right",
  });
  await expect(failureOf(model.url, "wrong")).rejects.toThrow(/401 Invalid API key.\nCheck EVAL_KEY/);
  await expect(failureOf(model.url, "right")).rejects.toThrow(/404 No such model.\nCheck EVAL_MODEL/);
  await expect(failureOf(model.origin, "right")).rejects.toThrow(/EVAL_URL, which usually ends in \/v1/);
  await model.close();

  const site = createServer((_request, response) => response.end("<h1>Welcome</h1>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  await expect(failureOf(url)).rejects.toThrow(/no chat completion: .*Welcome.*\nCheck EVAL_URL/);
  site.removeAllListeners("request").on("request", (request) => request.socket.destroy());
  await expect(failureOf(url)).rejects.toThrow(/cannot be reached: .+\nCheck EVAL_URL/);
  site.closeAllConnections();
  await once(site.close(), "close");
});

function runCommand(env: Record<string, string>): Promise<{ code: unknown; stdout: string; stderr: string }> {
  const options = { cwd: ROOT, env: { PATH: process.env.PATH, ...env } };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--import", "tsx", "tests/measure/eval/main.ts"],
      options,
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test("the command prints the transcripts and a table, and sends the settings that it is given", async ({
  model,
}) => {
  model.play(playing([say("Lisbon.")]));
  const { code, stdout, stderr } = await runCommand({
    EVAL_URL: model.url,
    EVAL_MODEL: "model",
    EVAL_ONLY: "trivial,not-needed",
    EVAL_BODY: '{"seed":1,"temperature":null}',
    OPENAI_API_KEY: "meant-for-another-endpoint",
  });
  expect(code).toBe(0);
  expect(stderr).toContain("user: What is the capital of Portugal?\nmodel: Lisbon.");
  expect(stdout).toContain("| trivial | 1/1 | 1 | 0 | 0 | 0 | 0 |  |\n| not-needed | 0/5 |");
  expect(stdout).toContain("| **All** | 1/6 |");
  expect(stdout).toContain("Conversations with every check passed: 1 of 2");
  const [{ body, headers }] = model.requests;
  expect(body).toMatchObject({ seed: 1, max_tokens: 2000 });
  expect(body).not.toHaveProperty("temperature");
  expect(headers.authorization).toBe("Bearer none");
});

test("the command scores no endpoint's error, and stops at one that would repeat", async ({ model }) => {
  const refusal = (status: number, message: string) => ({ error: { status, message } });
  model.play([say("Lisbon."), refusal(400, "Too long."), refusal(401, "Wrong key.")]);
  const { code, stdout, stderr } = await runCommand({ EVAL_URL: model.url, EVAL_MODEL: "model" });
  expect(code).toBe(1);
  expect(stdout).toContain("| **All** | 1/1 |");
  expect(stderr).toMatch(
    /bug is not scored.*Too long.*vague is not scored.*Wrong key.*Not scored: bug,vague,second/s,
  );
  expect(model.requests).toHaveLength(3);
});
