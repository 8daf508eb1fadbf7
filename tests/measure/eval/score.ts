import { CHECKS } from "./checks.js";
import { isPlanCall, type Transcript } from "./transcript.js";

export interface Score {
  name: string;
  /** The names of the checks that apply to the conversation. */
  passed: string[];
  failed: string[];
  /** Counts that are shown beside the checks, and fail none. */
  costs: Record<(typeof COSTS)[number], number>;
}

const COSTS = ["Responses", "Cut off", "Plan calls", "Refused", "Mended"] as const;

export function score(transcript: Transcript): Score {
  const { conversation, responses } = transcript;
  const checks = CHECKS.filter((check) => check.appliesTo(conversation));
  const passed = checks.filter((check) => check.passes(transcript)).map(({ name }) => name);
  const planCalls = responses.flatMap(({ calls }) => calls.filter(isPlanCall));
  return {
    name: conversation.name,
    passed,
    failed: checks.map(({ name }) => name).filter((name) => !passed.includes(name)),
    costs: {
      Responses: responses.length,
      "Cut off": responses.filter(({ cutOff }) => cutOff).length,
      "Plan calls": planCalls.length,
      Refused: planCalls.filter(({ mistake }) => mistake).length,
      Mended: planCalls.filter(({ result }) => result.includes("The arguments were mended.")).length,
    },
  };
}

/** A Markdown table with a row for each conversation, and the totals. */
export function table(scores: Score[]): string {
  const heading = ["Conversation", "Checks passed", ...COSTS, "Failed"];
  const perfect = scores.filter(({ failed }) => failed.length === 0).length;
  const rows = [
    heading,
    heading.map(() => "---"),
    ...scores.map((one) => [one.name, ...totals([one]), one.failed.join("; ")]),
    ["**All**", ...totals(scores), ""],
  ];
  const lines = rows.map((row) => `| ${row.join(" | ")} |`);
  return `${lines.join("\n")}\n\nConversations with every check passed: ${perfect} of ${scores.length}`;
}

function totals(scores: Score[]): string[] {
  const sum = (count: (score: Score) => number) => scores.reduce((total, one) => total + count(one), 0);
  const passed = sum((one) => one.passed.length);
  const failed = sum((one) => one.failed.length);
  return [`${passed}/${passed + failed}`, ...COSTS.map((cost) => String(sum(({ costs }) => costs[cost])))];
}
