// Runs tests/engine/scenarios/*.yaml against any host that can be driven from JavaScript.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import type { Brief, Item, Result, Snapshot } from "../../../web/src/model/types.js";
import { ROOT } from "../../support/site.js";

/** One step's call. `args` has its `@Title`s replaced, and holds `id` or `key` where the call takes one. */
export interface Call {
  by: "agent" | "user" | "steer" | "host";
  /** A tool or a method. */
  name: string;
  /** The named agent that calls, if any. */
  as?: string;
  args?: unknown;
  callId?: string;
}

/** One empty plan on the host under test. */
export interface Driver {
  run(call: Call): Promise<Result | Brief>;
  snapshot(): Promise<Snapshot>;
}

interface Step extends Partial<Record<Call["by"], string>> {
  as?: string;
  args?: unknown;
  callId?: string;
  error?: string;
  hints?: string[];
  noHints?: string[];
  says?: string[];
  omits?: string[];
  inOrder?: string[];
  is?: Record<string, unknown>;
  keeps?: string[];
  plan?: string;
}

export interface Scenario {
  file: string;
  name: string;
  steps: Step[];
}

const FOLDER = join(ROOT, "tests/engine/scenarios");
const ACTORS = ["agent", "user", "steer", "host"] as const;
const CHECKS = ["error", "hints", "noHints", "says", "omits", "inOrder", "is", "keeps", "plan"];

export function loadScenarios(): Scenario[] {
  return readdirSync(FOLDER)
    .filter((file) => file.endsWith(".yaml"))
    .flatMap((file) =>
      parse(readFileSync(join(FOLDER, file), "utf8"), { merge: true, maxAliasCount: -1 }).map(
        (scenario: Scenario) => ({ ...scenario, file }),
      ),
    );
}

/** The tags that leave all but every tenth scenario to `make test-all`. */
export const sampled = (index: number) => ({ tag: index % 10 === 0 ? [] : ["@extra"] });

export async function runScenario(scenario: Scenario, driver: Driver): Promise<void> {
  const ids = new Map<string, string>();
  let before = await driver.snapshot();
  for (const [index, step] of scenario.steps.entries()) {
    const where = `${scenario.name}, step ${index + 1}`;
    const by = ACTORS.find((actor) => actor in step) ?? "agent";
    const unknown = Object.keys(step).filter((key) => ![by, "as", "args", "callId", ...CHECKS].includes(key));
    expect(unknown, `${where}: keys that no check reads`).toEqual([]);

    const call = {
      by,
      name: String(step[by]),
      as: step.as,
      args: resolve(step.args, ids),
      callId: step.callId,
    };
    const answer = await driver.run(call);
    const after = await driver.snapshot();
    checkKept(step, ids, idsByTitle(after), where);
    for (const [title, id] of idsByTitle(after)) ids.set(title, id);

    checkAnswer(step, answer, ids, `${where}: ${answer.text}`);
    checkPlan(step, before, after, where);
    before = after;
  }
}

function checkAnswer(step: Step, answer: Result | Brief, ids: Map<string, string>, where: string) {
  const pieces = (list: string[] = []) => list.map((piece) => String(resolve(piece, ids)));
  expect("error" in answer ? answer.error.code : undefined, where).toBe(step.error);
  if ("ok" in answer) expect(answer.ok, where).toBe(!step.error);
  if (step.is) expect(answer, where).toMatchObject(resolve(step.is, ids) as Record<string, unknown>);

  const given = "hints" in answer ? answer.hints.flatMap(({ code, id }) => [code, `${code} ${id}`]) : [];
  const named = (hint: string) => hint.replace(/@.*/s, (title) => String(resolve(title, ids)));
  for (const hint of step.hints ?? []) expect(given, where).toContain(named(hint));
  for (const hint of step.noHints ?? []) expect(given, where).not.toContain(named(hint));

  for (const piece of pieces(step.says)) expect(answer.text, where).toContain(piece);
  for (const piece of pieces(step.omits)) expect(answer.text, where).not.toContain(piece);
  let rest = answer.text;
  for (const piece of pieces(step.inOrder)) {
    expect(rest, where).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

function checkPlan(step: Step, before: Snapshot, after: Snapshot, where: string) {
  if (step.error) expect(after, where).toEqual(before);
  if (step.plan !== undefined) expect(outline(after), where).toBe(step.plan.trimEnd());
}

/** An item that comes back must have the id that it last had. */
function checkKept(step: Step, known: Map<string, string>, now: Map<string, string>, where: string) {
  for (const title of step.keeps ?? [])
    expect(now.get(title) ?? "gone", `${where}: ${title}`).toBe(known.get(title));
}

/** The first item with a title wins, and then the first group. */
function idsByTitle({ groups, todos }: Snapshot): Map<string, string> {
  const all = [...groups.flatMap((group) => group.todos), ...todos, ...groups];
  return new Map(all.reverse().map(({ title, id }) => [title, id]));
}

function resolve(value: unknown, ids: Map<string, string>): unknown {
  if (typeof value === "string" && value.startsWith("@")) {
    const id = ids.get(value.slice(1));
    if (!id) throw new Error(`Nothing was ever titled ${value}`);
    return id;
  }
  if (Array.isArray(value)) return value.map((member) => resolve(member, ids));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, resolve(member, ids)]));
}

/** A plan in the notation of the scenarios. */
export function outline({ groups, todos }: Snapshot): string {
  return groups
    .flatMap((group) => [
      `${group.title} (${group.status}${group.held ? ", held" : ""})`,
      ...group.todos.map((step) => `  ${line(step)}`),
    ])
    .concat(todos.map(line))
    .join("\n");
}

function line(item: Item): string {
  const { title, status, blocked, held, skipped, note, agentNote, userNote, agent, links = [] } = item;
  const mark =
    (held && "?") ||
    (blocked && "!") ||
    (skipped && "s") ||
    { pending: " ", in_progress: "~", done: "x" }[status];
  const notes = [
    note,
    agentNote && `agent: ${agentNote}`,
    userNote && `user: ${userNote}`,
    agent && `by: ${agent}`,
  ];
  return [`[${mark}] ${title}`, ...notes, ...links.map((link) => `link: ${link.title}`)]
    .filter(Boolean)
    .join(" // ");
}
