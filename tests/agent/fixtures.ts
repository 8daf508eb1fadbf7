import { expect } from "@playwright/test";
import { createPlans, memoryStorage, type Plan, type Plans } from "chatplan";
import { test as base } from "../support/fixtures.js";
import { type Model, type ModelRequest, type Move, startModel } from "./model-server.js";

export { expect };

export const test = base.extend<{ model: Model; plans: Plans; plan: Plan }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    await model.close();
    expect(model.rejections).toEqual([]);
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  plans: async ({}, use) => {
    const plans = createPlans({ storage: memoryStorage() });
    await use(plans);
    await plans.close();
  },
  plan: ({ plans }, use) => use(plans.get("chat")),
});

const items = (plan: Plan) => [
  ...plan.snapshot().groups.flatMap(({ todos }) => todos),
  ...plan.snapshot().todos,
];

/** Every item in plan order, as `Title: status`. */
export const outline = (plan: Plan) => items(plan).map(({ title, status }) => `${title}: ${status}`);

export const write = (...titles: string[]) => ({
  name: "todo_write",
  args: { groups: [{ title: "Trip", todos: titles.map((title) => ({ title })) }] },
});

export const add = (title: string) => ({ name: "todo_add", args: { title, group: "Trip" } });

/** A move that marks these items, by the ids that they have when it is played. */
export const mark =
  (plan: Plan, status: string, ...titles: string[]) =>
  (): Move => ({
    calls: titles.map((title) => {
      return {
        name: "todo_update",
        args: { id: items(plan).find((item) => item.title === title)?.id, status },
      };
    }),
  });

/** Ends a turn that leaves work open without drawing a reminder. */
export const ASK: Move = { text: "Shall I go on?" };

export const results = (request: ModelRequest | undefined) =>
  (request?.messages ?? []).filter(({ role }) => role === "tool").map(({ text }) => text);

/** For a move's `pause`: `reached` says that the stream is held, and `release` lets it go on. */
export function gate() {
  let arrive = () => {};
  let release = () => {};
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const released = new Promise<void>((resolve) => (release = resolve));
  const pause = () => {
    arrive();
    return released;
  };
  return { reached, release, pause };
}

/** The activities that a plan goes through from now on. */
export function watchActivity(plan: Plan): string[] {
  const seen = [plan.status().activity];
  plan.subscribe(() => {
    if (seen.at(-1) !== plan.status().activity) seen.push(plan.status().activity);
  });
  return seen;
}

/** The item that has this title now. */
export const itemOf = (plan: Plan, title: string) => items(plan).find((item) => item.title === title);

/** What has run under it, as `tool failures/runs`. */
export const workOf = (plan: Plan, title: string) =>
  (itemOf(plan, title)?.work ?? []).map(({ tool, runs, failures }) => `${tool} ${failures}/${runs}`);

/** The id of the item that has this title now. */
export const idOf = (plan: Plan, title: string) => itemOf(plan, title)?.id ?? "";

/** Lays out these steps and starts the first, as the instructions teach. */
export const begin = (first: string, ...rest: (string | object)[]) => ({
  name: "todo_write",
  args: { groups: [{ title: "Trip", todos: [{ title: first, status: "in_progress" }, ...rest] }] },
});

/** Finishes a step and starts the following one, in one call. */
export const advance = (plan: Plan, done: string, next?: string) => ({
  name: "todo_update",
  args: { id: idOf(plan, done), status: "done", ...(next && { next: idOf(plan, next) }) },
});

/** A move that comes after an edit which the user makes while the model writes it. */
export const during = (edit: () => Promise<unknown>, move: Move | (() => Move)) => async () => {
  const written = typeof move === "function" ? move() : move;
  await edit();
  return written;
};

/** What a request holds in the user's name: their messages, the news and the reminders. */
export const told = (request: ModelRequest | undefined) =>
  (request?.messages ?? []).filter(({ role }) => role === "user").map(({ text }) => text);

/** All that the model did not say itself, as one text. News between two steps may have joined a result. */
export const heard = (request: ModelRequest | undefined) =>
  (request?.messages ?? []).flatMap(({ role, text }) => (role === "assistant" ? [] : text)).join("\n");
