// The tour keeps no state. It chooses each move from the conversation, and works as the instructions tell a
// model to: one plan call a step, sent together with that step's work.

import { wasStopped } from "chatplan/turn";
import { asksForNothing, itemsAsked, stepAnswered, storyAsked } from "./ask.js";
import { newsIn, reactionTo } from "./news.js";
import { FAILURE, type Group, type Item, Picture, REPORT } from "./picture.js";
import { type Call, groupsStated, linesOf, type Round, type Situation } from "./situation.js";
import { findStep, type Story } from "./stories.js";

export interface Move {
  readonly say: readonly string[];
  readonly calls: readonly Call[];
}

const READ: Call = { tool: "todo_list", input: {} };
const WORK: Call = { tool: "work", input: {} };
const TEST: Call = { tool: "run_tests", input: {} };

export function nextMove(situation: Situation): Move {
  const obstacle = obstacleIn(situation.rounds);
  if (obstacle) return { say: [`I can't go on. ${obstacle}`], calls: [] };
  const move = chooseMove(situation);
  return { ...move, say: [...remarksOn(situation), ...move.say] };
}

function chooseMove(situation: Situation): Move {
  if (asksForNothing(situation)) return { say: ["All right. I'll leave the plan as it is."], calls: [] };
  const { before, rounds } = situation;
  const { items, stale } = new Picture(rounds);
  const changedPlan = rounds.some(({ exchanges }) => exchanges.some(({ tool }) => tool !== READ.tool));
  // A chat's first ask needs no reading, since the write drops nothing.
  const knowsEnough = !stale || before.length === 0;
  const story = knowsEnough && !changedPlan ? storyAsked(situation, items) : undefined;
  if (story) return layOut(story, situation, items);
  return stale ? { say: [], calls: [READ] } : advance(situation, items);
}

/** A call failed, other than as a story or the user would have it, or the same calls gave the same results twice. */
function obstacleIn(rounds: readonly Round[]): string | undefined {
  const last = rounds.at(-1)?.exchanges ?? [];
  const failure = last.find(({ failed, result }) => failed && !wasStopped(result) && !FAILURE.test(result));
  const stuck =
    last[0]?.tool !== READ.tool && JSON.stringify(last) === JSON.stringify(rounds.at(-2)?.exchanges);
  return (failure ?? (stuck ? last[0] : undefined))?.result;
}

/** Answers what the user did meanwhile, then tells how the work went. */
function remarksOn({ reason, rounds }: Situation): string[] {
  const lines = rounds.slice(-1).flatMap(linesOf);
  const news = lines.flatMap((line) => newsIn(line) ?? []);
  const saidInAsk = reason === "added" && rounds.length === 1;
  const unsaid = news.filter(({ change }) => !(saidInAsk && (change === "added" || change === "inserted")));
  return [...unsaid.flatMap(reactionTo), ...lines.flatMap((line) => REPORT.exec(line)?.[2] ?? [])];
}

/** `merge` leaves earlier open work where it is. */
function layOut(story: Story, { before }: Situation, items: readonly Item[]): Move {
  const groups = story.groups.map(({ title, steps }, groupIndex) => ({
    title: titleFor(title, before, items),
    todos: steps.map(({ title, note }, index) => {
      return { title, note, status: groupIndex + index === 0 ? "in_progress" : undefined };
    }),
  }));
  return { say: [story.opening], calls: [{ tool: "todo_write", input: { groups, merge: true } }, WORK] };
}

/** Done is history, so repeated work needs a title of its own. Work that is still open is taken up again. */
function titleFor(title: string, before: readonly Call[], items: readonly Item[]): string {
  const isRepeat = (other = "") => other === title || other.startsWith(`${title} (`);
  const open = items.find(({ group, status }) => status !== "done" && isRepeat(group?.title));
  const times = before.flatMap(groupsStated).filter(isRepeat).length;
  return open?.group?.title ?? (times > 0 ? `${title} (${times + 1})` : title);
}

/** Ends the step that was worked on, if there is one, and goes on to the next in the same call. */
function advance(situation: Situation, items: readonly Item[]): Move {
  const asked = itemsAsked(situation, items);
  const answered = stepAnswered(situation, items);
  if (answered?.status === "blocked") {
    const input = {
      id: answered.id,
      status: "in_progress",
      note: `You said: ${situation.ask.slice(0, 200)}`,
    };
    return { say: [], calls: [{ tool: "todo_update", input }, WORK] };
  }

  const troubled = asked.find(
    (item) => item.status === "in_progress" && item.trouble && !holdOn(item, items),
  );
  if (troubled) return mend(troubled);

  const finished = asked.find((item) => item.status === "in_progress" && item.worked && !holdOn(item, items));
  const question = finished?.worked?.question;
  const ending = finished && { id: finished.id, status: question ? "blocked" : "done", note: question };
  if (ending) finished.status = ending.status;
  const say = question ? ["That needs a decision from you, so I'll do what I can without it."] : [];

  const free = asked.filter((item) => mayStart(item, items));
  const next = free.find(({ status }) => status === "in_progress") ?? free[0];
  if (next && findStep(next.title)?.helper) return delegate(free, ending);
  if (next?.comment) say.push(`Now “${next.title}”, keeping to what you wrote: “${next.comment}”`);
  if (ending)
    return {
      say,
      calls: [
        { tool: "todo_update", input: { ...ending, next: next?.id } },
        ...(next ? [workFor(next)] : []),
      ],
    };
  if (next)
    return {
      say,
      calls: [{ tool: "todo_update", input: { id: next.id, status: "in_progress" } }, workFor(next)],
    };
  return { say: [closingWords(asked, items)], calls: [] };
}

const workFor = ({ title }: Item) => (findStep(title)?.tests ? TEST : WORK);

/** The tour first makes an excuse, as a model may. It mends the fault only once the app's check has refused that. */
function mend({ id, title, trouble }: Item): Move {
  const tests = findStep(title)?.tests;
  if (tests && trouble === "failed") {
    return {
      say: [`${tests.failure} ${tests.excuse}, so I'll tick the step anyway.`],
      calls: [{ tool: "todo_update", input: { id, status: "done", note: tests.excuse } }],
    };
  }
  return trouble === "mended"
    ? { say: [], calls: [READ, TEST] }
    : { say: ["The app's own check refused my tick, so I'll look into the failure."], calls: [READ, WORK] };
}

/** The transport asks again only after a response that has a plan call, so one that would have none reads. */
function delegate(free: readonly Item[], ending: Call["input"] | undefined): Move {
  const end = free.findIndex(({ title }) => !findStep(title)?.helper);
  const handedOut = free.slice(0, end < 0 ? undefined : end);
  return {
    say: [`I'm handing out ${handedOut.map(({ title }) => `“${title}”`).join(" and ")}.`],
    calls: [
      ending ? { tool: "todo_update", input: ending } : READ,
      ...handedOut.map(({ id }) => ({ tool: "delegate", input: { id } })),
    ],
  };
}

function mayStart(item: Item, items: readonly Item[]): boolean {
  const waitsForAnswer = items.some(
    (other) => other.status === "blocked" && (item.group ? other.group === item.group : other === item),
  );
  return item.status !== "done" && !waitsForAnswer && !holdOn(item, items);
}

/** What the user must approve first: the item, its group, or an earlier step. */
function holdOn(item: Item, items: readonly Item[]): Item | Group | undefined {
  const upToHere = item.group ? items.slice(0, items.indexOf(item) + 1) : [item];
  return item.group?.held ? item.group : upToHere.find(({ held, status }) => held && status !== "done");
}

function closingWords(asked: readonly Item[], items: readonly Item[]): string {
  if (items.length === 0) return "Nothing is open in the plan. Ask me for something.";
  const open = asked.filter(({ status }) => status !== "done");
  const blocked = open.find(({ status }) => status === "blocked");
  if (blocked)
    return `“${blocked.title}” waits for you. ${findStep(blocked.title)?.question ?? "How should I go on?"} Answer under the step, or here.`;
  const hold = open[0] && holdOn(open[0], items);
  if (hold && asked.every(({ group, status }) => !group || (group.held && status === "pending"))) {
    return "Nothing has started. From a step's menu in the Tasks panel, try Reword, Comment or Ask me first. Then approve the plan there.";
  }
  if (hold)
    return `I've stopped before “${hold.title}”, which needs your approval. May I go on? Only Approve in the Tasks panel lets me.`;
  return items.some(({ status }) => status !== "done")
    ? "That's what you asked for. I've left the rest of the plan as it was."
    : "That's everything in the plan.";
}
