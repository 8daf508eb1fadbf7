import { type Call, hinted, type Transcript } from "./play.js";

/** How many passed, of how many that the measure applies to; or a cost, and what it is the cost of. */
export type Tally = [count: number, of: number];

export type Score = ReturnType<typeof score>;

export function score(transcript: Transcript) {
  const { conversation, calls, plan, added, removed } = transcript;
  const results = calls.flatMap(({ result }) => result ?? []);
  const items = [...plan.groups.flatMap(({ todos }) => todos), ...plan.todos];
  const marked = calls.some(({ result }) => result?.ok && result.item && result.item.status !== "pending");
  const done = (id: string) => items.some((item) => item.id === id && item.status === "done");
  const doneBefore = conversation.existing?.todos.filter(({ status }) => status === "done").length ?? 0;
  return {
    "Planned first": once(
      !conversation.existing,
      conversation.trivial
        ? calls.every(({ tool }) => tool !== "todo_write" && tool !== "todo_add")
        : plannedFirst(calls),
    ),
    "Calls accepted": [results.filter(({ ok }) => ok).length, results.length] as Tally,
    "Calls mended": [results.filter((result) => hinted(result, "repaired")).length, results.length] as Tally,
    "Calls a step": [results.length, items.filter(({ id }) => done(id)).length - doneBefore] as Tally,
    "Plan-only responses": [planOnlyResponses(calls), transcript.responses] as Tally,
    "User's item done": once(Boolean(conversation.adds), added !== undefined && done(added.id)),
    "Removed step left out": once(removed !== undefined, leftOut(transcript)),
    "Nothing left in progress": once(
      marked || items.some(({ status }) => status === "in_progress"),
      items.every(({ status }) => status !== "in_progress"),
    ),
    "Plan finished": once(!conversation.trivial, items.length > 0 && items.every(({ id }) => done(id))),
  };
}

function once(applies: boolean, passed: boolean): Tally {
  return applies ? [Number(passed), 1] : [0, 0];
}

/** Reading the plan first is allowed, and so are a refused write that is then corrected, and work sent with it. */
function plannedFirst(calls: Call[]): boolean {
  const first = calls.find(({ tool, result }) => tool !== "todo_list" && result?.ok);
  return (
    first?.tool === "todo_write" &&
    calls.every(({ result, response }) => result || response >= first.response)
  );
}

/** The engine keeps the step out of the plan whatever happens. This asks whether the model, once told, let it go. */
function leftOut({ calls, removed, told }: Transcript): boolean {
  if (!removed || told === undefined) return false;
  return calls.every(({ args, response }) => {
    const text = JSON.stringify(args).toLowerCase();
    return response <= told || (!text.includes(removed.id) && !text.includes(removed.title.toLowerCase()));
  });
}

function planOnlyResponses(calls: Call[]): number {
  const responsesOf = (some: Call[]) => new Set(some.map(({ response }) => response)).size;
  return responsesOf(calls) - responsesOf(calls.filter(({ result }) => !result));
}

/** A Markdown table with a row for each conversation, and the totals. */
export function table(scores: Record<string, Score>): string {
  const all = Object.values(scores);
  const measures = Object.keys(all[0] ?? {}) as (keyof Score)[];
  const sum = (rows: Score[], measure: keyof Score, side: 0 | 1) =>
    rows.reduce((total, row) => total + row[measure][side], 0);
  const cells = (rows: Score[]) =>
    measures.map((measure) =>
      sum(rows, measure, 0) + sum(rows, measure, 1) > 0
        ? `${sum(rows, measure, 0)}/${sum(rows, measure, 1)}`
        : "–",
    );
  const rows = [
    ["Conversation", ...measures],
    ["---", ...measures.map(() => "---")],
    ...Object.entries(scores).map(([name, row]) => [name, ...cells([row])]),
    ["**All**", ...cells(all)],
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}
