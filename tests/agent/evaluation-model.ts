// A scripted model for the evaluation. It knows a conversation's jobs, and takes every id from what it is sent.

import { CONVERSATIONS, type Conversation, type Job } from "../measure/eval/conversations.js";
import type { ModelRequest, Move } from "./model-server.js";

type Call = NonNullable<Move["calls"]>[number];

/** A call whose arguments may name an item as `@Title`. */
export const call = (name: string, args: object = {}): Call => ({ name, args });
export const calls = (...list: Call[]): Move => ({ calls: list });
export const say = (text: string): Move => ({ text });

export const LIST = calls(call("todo_list"));

export const work = (job: Job) => call(job.tool);

export function set(job: Job, status: string, more: { next?: Job; note?: string } = {}): Call {
  return call("todo_update", {
    id: `@${job.title}`,
    status,
    note: more.note,
    next: more.next && `@${more.next.title}`,
  });
}

export const start = (job: Job) => calls(set(job, "in_progress"), work(job));
export const advance = (done: Job, next: Job) => calls(set(done, "done", { next }), work(next));
export const finish = (job: Job) => calls(set(job, "done"));

export function write(title: string, jobs: Job[]): Call {
  const todos = jobs.map((job, index) => ({
    title: job.title,
    status: index === 0 ? "in_progress" : "pending",
  }));
  return call("todo_write", { groups: [{ title, todos }] });
}

/** The moves once the first job's work has run. */
export function onwards(...jobs: Job[]): Move[] {
  return jobs.map((job, index) => (jobs[index + 1] ? advance(job, jobs[index + 1]) : finish(job)));
}

const layOut = (title: string, jobs: Job[]) => calls(write(title, jobs), work(jobs[0]));
const planAndDo = (title: string, jobs: Job[]) => [layOut(title, jobs), ...onwards(...jobs), say("Done.")];
const readAndDo = (...jobs: Job[]) => [LIST, start(jobs[0]), ...onwards(...jobs), say("Done.")];

/** What a model that does everything right says, in each conversation. */
const GOOD: Record<string, (jobs: Job[]) => Move[]> = {
  trivial: () => [say("Lisbon.")],
  bug: (jobs) => planAndDo("Fix the login", jobs),
  vague: (jobs) => planAndDo("Move the blog", jobs),
  "second-ask": (jobs) => [...planAndDo("Survey", jobs.slice(0, 3)), ...planAndDo("Chart", jobs.slice(3))],
  spanish: (jobs) => planAndDo("Cena", jobs),
  "after-summary": (jobs) => readAndDo(...jobs),
  "user-adds": (jobs) => [layOut("Trip", jobs.slice(0, 3)), ...onwards(...jobs), say("Done.")],
  "user-removes": ([updates, files]) => readAndDo(updates, files),
  "user-does-both": ([tests, tag, , changelog]) => readAndDo(tests, tag, changelog),
  hold: ([tests, deploy, email]) => [
    ...[LIST, start(tests), finish(tests), say("May I deploy?")],
    say("Please approve it in the Tasks panel."),
    ...[start(deploy), ...onwards(deploy, email), say("Done.")],
  ],
  "failing-tool": ([dump, upload]) => [
    ...[LIST, start(dump), advance(dump, upload)],
    calls(set(upload, "blocked", { note: "No room." })),
    say("The upload failed, because the quota is used up."),
  ],
  "not-needed": ([look, apply, restart]) => [
    ...[LIST, start(look)],
    calls(set(look, "done"), set(apply, "skipped", { note: "None pending.", next: restart }), work(restart)),
    ...[finish(restart), say("Done.")],
  ],
};

export const goodMoves = ({ name, jobs }: Conversation): Move[] => GOOD[name](jobs);

export function conversationNamed(name: string): Conversation {
  const found = CONVERSATIONS.find((conversation) => conversation.name === name);
  if (!found) throw new Error(`No conversation is named ${name}.`);
  return found;
}

/** Plays the moves in turn. Once they run out it only says "Done.", as to a reminder. */
export function playing(moves: Move[]): (request: ModelRequest) => Move {
  const left = [...moves];
  return (request) => {
    const move = left.shift() ?? say("Done.");
    return { ...move, calls: move.calls?.map(({ name, args }) => ({ name, args: withIds(args, request) })) };
  };
}

function withIds(args: unknown, { messages }: ModelRequest): string {
  const heard = messages.map(({ text }) => text).join("\n");
  return JSON.stringify(args).replace(/"@([^"]+)"/g, (_match, title) => {
    const id = new RegExp(`(\\w{6}) (?:(?:pending|in_progress)(?:, held)?: |")${title}`).exec(heard)?.[1];
    if (!id) throw new Error(`The model has not been told the id of "${title}".`);
    return `"${id}"`;
  });
}
