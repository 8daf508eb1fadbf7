// The tour reads no free text. It knows its own suggestions and the panel's events, and takes the rest from the plan.

import type { Item, Plan, Snapshot } from "chatplan";
import { wasStopped } from "chatplan/turn";
import { lastAsk, type Message, textOf } from "../chat/conversations.js";
import { editsBetween } from "../edits.js";
import { isOpen, taskOf } from "../entries.js";
import { askedBy, freeItems, tasksOf } from "./scope.js";
import { findStory, type Story, scriptFor } from "./stories.js";
import type { Report } from "./tools.js";
import { closingWords, NOT_UNDERSTOOD, remarksOn, remarksOnStarting, waysOn } from "./words.js";

export interface Call {
  readonly tool: string;
  readonly input: object;
}

/** One response. With no calls, it ends the answer. */
export interface Move {
  readonly say: readonly string[];
  readonly calls: readonly Call[];
}

/** How one of the last move's calls ended. */
export interface Outcome {
  readonly tool: string;
  readonly text?: string;
  readonly error?: string;
  readonly report?: Report;
}

/** The transport asks again only after a response that has a plan call, so one that needs none reads the plan. */
const READ: Call = { tool: "todo_list", input: {} };
const WORK: Call = { tool: "work", input: {} };
const TEST: Call = { tool: "run_tests", input: {} };

const update = (input: object): Call => ({ tool: "todo_update", input });

export function understands(ask: Message): boolean {
  return Boolean(ask.metadata?.reason ?? findStory(textOf(ask)));
}

/** The tour's part in one answer, to the last of the user's `messages`. */
export class Tour {
  /** The ids of the tasks and items that the user has asked for. */
  private readonly asked = new Set<string>();
  private wholePlan = false;
  /** The suggestion that the user chose, if the message is one. */
  private story: Story | undefined;
  /** The plan at the last move. */
  private seen: Snapshot | undefined;
  private lastOutcomes = "";
  private madeCalls = false;

  constructor(
    private readonly plan: Plan,
    private readonly messages: readonly Message[],
    private readonly underReview: boolean,
  ) {}

  /** The plan asks for another move even after a last one, if the user called for work while that was spoken. */
  nextMove(outcomes: readonly Outcome[]): Move {
    const move = this.choose(this.madeCalls ? outcomes : []);
    this.madeCalls = move.calls.length > 0;
    return move;
  }

  private choose(outcomes: readonly Outcome[]): Move {
    const [before, now] = [this.seen, this.plan.snapshot()];
    this.seen = now;
    if (!before) return this.open(now);

    const obstacle = this.obstacleIn(outcomes);
    if (obstacle) return { say: [`I can't go on. ${obstacle}`], calls: [] };

    if (!this.underReview) this.take(tasksOf(this.story, now));
    const edits = editsBetween(before, now);
    this.take(edits.flatMap((edit) => askedBy(edit, now)));
    const reports = outcomes.flatMap(({ report }) => report?.say ?? []);
    const { say, calls } = this.advance(now, outcomes);
    return { say: [...remarksOn(edits), ...reports, ...say], calls };
  }

  private open(plan: Snapshot): Move {
    const ask = lastAsk(this.messages);
    const { reason, about = [] } = ask?.metadata ?? {};
    if (reason) {
      if (reason === "continue") this.wholePlan = true;
      else this.take(about.flatMap((id) => askedBy({ kind: reason, id }, plan)));
      return this.advance(plan, []);
    }
    this.story = ask && findStory(textOf(ask));
    if (!this.story) return { say: [NOT_UNDERSTOOD, ...waysOn(this.plan)], calls: [] };
    const { prompt } = this.story;
    const times = this.messages.filter((message) => message.role === "user" && textOf(message) === prompt);
    return layOut(this.story, times.length, plan);
  }

  private take(ids: readonly string[]): void {
    for (const id of ids) this.asked.add(id);
  }

  /** A call failed, other than as the story or the guard would have it, or two moves in a row ended alike. */
  private obstacleIn(outcomes: readonly Outcome[]): string | undefined {
    const failure = outcomes.find(({ tool, error }) => error && tool !== TEST.tool && !wasStopped(error));
    const stuck = JSON.stringify(outcomes) === this.lastOutcomes ? outcomes.at(-1) : undefined;
    this.lastOutcomes = JSON.stringify(outcomes);
    return failure?.error ?? stuck?.error ?? stuck?.text;
  }

  /** Ends the step that was worked on, if there is one, and starts the next in the same call. */
  private advance(plan: Snapshot, outcomes: readonly Outcome[]): Move {
    const asked = freeItems(plan, (id) => this.wholePlan || this.asked.has(id));
    // A helper's step that a reload left in progress is handed out again.
    const current = asked.find(({ status, agent }) => status === "in_progress" && !agent);
    const ending = outcomes.find(({ report }) => report?.id === current?.id)?.report?.ending;
    if (current && !ending) return keepAt(current, outcomes);

    const ended = current && { id: current.id, ...ending };
    // The rest of a task waits for a step that is blocked.
    const waiting = current && ending?.status === "blocked" ? taskOf(plan, current.id)?.todos : undefined;
    const free = asked.filter((item) => item !== current && !waiting?.includes(item));
    const [next] = free;
    if (next && scriptFor(next)?.helper) return delegate(free, ended ? update(ended) : READ);
    if (!next)
      return ended ? { say: [], calls: [update(ended)] } : { say: closingWords(this.plan), calls: [] };
    const start = ended ? { ...ended, next: next.id } : { id: next.id, status: "in_progress" };
    return { say: remarksOnStarting(next), calls: [update(start), workFor(next)] };
  }
}

/** `merge` leaves other open work where it is. */
function layOut(story: Story, times: number, plan: Snapshot): Move {
  const groups = story.groups.map(({ title, steps }) => {
    // Done is history, so repeated work needs a title of its own. A task that is still open is taken up again.
    const open = plan.groups.find((task) => isOpen(task) && task.title.startsWith(title));
    return {
      title: open?.title ?? (times > 1 ? `${title} (${times})` : title),
      todos: steps.map(({ title, note }) => ({ title, note })),
    };
  });
  return { say: [story.opening], calls: [{ tool: "todo_write", input: { groups, merge: true } }] };
}

function workFor(item: Item): Call {
  return scriptFor(item)?.tests && !item.lastFailed ? TEST : WORK;
}

/** When the tests fail, the tour first makes an excuse, as a model may. It mends them once the app has refused that. */
function keepAt(item: Item, outcomes: readonly Outcome[]): Move {
  const tests = item.lastFailed && scriptFor(item)?.tests;
  const called = (name: string) => outcomes.some(({ tool }) => tool === name);
  if (tests && called(TEST.tool)) {
    return {
      say: [`${tests.failure} ${tests.excuse}, so I'll try to tick the step anyway.`],
      calls: [update({ id: item.id, status: "done", note: tests.excuse })],
    };
  }
  const wasRefused = tests && called("todo_update");
  const say = wasRefused ? ["The app's own check refused my tick, so I'll look into the failure."] : [];
  return { say, calls: [READ, workFor(item)] };
}

/** Hands out the first of the free steps, and those that follow it and are for helpers too. */
function delegate(free: readonly Item[], planCall: Call): Move {
  const end = free.findIndex((item) => !scriptFor(item)?.helper);
  const handedOut = end < 0 ? free : free.slice(0, end);
  return {
    say: [`I'm handing out ${handedOut.map(({ title }) => `“${title}”`).join(" and ")}.`],
    calls: [planCall, ...handedOut.map(({ id }) => ({ tool: "delegate", input: { id } }))],
  };
}
