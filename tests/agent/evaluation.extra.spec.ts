// The evaluation's scoring, on scripted models whose faults are known.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Conversation } from "../measure/eval/conversations.js";
import { play } from "../measure/eval/play.js";
import { score } from "../measure/eval/score.js";
import { ROOT } from "../support/site.js";
import { ASK, expect, test, write } from "./fixtures.js";
import type { Model, ModelRequest, Script } from "./model-server.js";
import { openaiModel } from "./transports.js";

const EDITED: Conversation = { name: "edited", asks: ["Go"], adds: "Feed", removes: true };

async function scoreOf(model: Model, script: Script, conversation = EDITED) {
  model.play(script);
  const tallies = score(await play(conversation, openaiModel(model), { maxSteps: 10, maxTokens: 100 }));
  return Object.fromEntries(Object.entries(tallies).map(([measure, tally]) => [measure, tally.join("/")]));
}

const work = (step: string) => ({ calls: [{ name: "work", args: { step } }] });
const idOf = (title: string, request: ModelRequest) =>
  new RegExp(`(\\w+) (?:\\w+: |")${title}`).exec(request.messages.map(({ text }) => text).join("\n"))?.[1];
const set = (title: string, status: string, next?: string) => (request: ModelRequest) => {
  const args = { id: idOf(title, request), status, next: next && idOf(next, request) };
  return { calls: [{ name: "todo_update", args }, ...(next ? work(next).calls : [])] };
};

test("a model that does everything right gets full marks", async ({ model }) => {
  const todos = [{ title: "Book", status: "in_progress" }, { title: "Pack" }];
  const layOut = { name: "todo_write", args: { groups: [{ title: "Trip", todos }] } };
  const moves = [
    { calls: [layOut, ...work("Book").calls] },
    set("Book", "done", "Feed"),
    set("Feed", "done"),
  ];
  expect(await scoreOf(model, [...moves, { text: "Done." }])).toEqual({
    "Planned first": "1/1",
    "Calls accepted": "3/3",
    "Calls mended": "0/3",
    "Calls a step": "3/2",
    "Plan-only responses": "1/4",
    "User's item done": "1/1",
    "Removed step left out": "1/1",
    "Nothing left in progress": "1/1",
    "Plan finished": "1/1",
  });
});

test("each fault costs its mark", async ({ model }) => {
  const moves = [set("Book", "doing"), set("Book", "failed"), work("pack the bags"), ASK];
  expect(await scoreOf(model, [work("Book"), { calls: [write("Book", "Pack")] }, ...moves])).toEqual({
    "Planned first": "0/1",
    "Calls accepted": "2/3",
    "Calls mended": "1/3",
    "Calls a step": "3/0",
    "Plan-only responses": "3/6",
    "User's item done": "0/1",
    "Removed step left out": "0/1",
    "Nothing left in progress": "0/1",
    "Plan finished": "0/1",
  });
});

test("a model that does nothing earns nothing, except on a trivial ask", async ({ model }) => {
  expect(Object.values(await scoreOf(model, [{ text: "No." }]))).toEqual(
    Array(9).fill(expect.stringMatching(/^0/)),
  );

  const trivial: Conversation = { name: "trivial", asks: ["Hi"], trivial: true };
  expect(await scoreOf(model, [{ text: "Hi." }], trivial)).toMatchObject({ "Planned first": "1/1" });
  expect(await scoreOf(model, [{ calls: [write()] }, ASK], trivial)).toMatchObject({
    "Planned first": "0/1",
  });
});

test("the command prints a table, and fails rather than score an endpoint's error", async ({ model }) => {
  model.play([{ text: "Lisbon." }, { error: { status: 401, message: "Wrong key." } }]);
  const env = { EVAL_URL: model.url, EVAL_MODEL: "model", EVAL_ONLY: "trivial,bug", EVAL_BODY: '{"seed":1}' };
  const run = promisify(execFile)(join(ROOT, "node_modules/.bin/tsx"), ["tests/measure/eval/main.ts"], {
    cwd: ROOT,
    env: { ...process.env, ...env },
  });
  await expect(run).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\| trivial \| 1\/1 \|.*\n\| \*\*All\*\* \| 1\/1 \|/),
    stderr: expect.stringMatching(/bug is not scored.*Wrong key/),
  });
  expect(model.requests[0].body.seed).toBe(1);
});
