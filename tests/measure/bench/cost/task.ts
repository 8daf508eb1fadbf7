// A scripted model does one task with a plan tool, and what it reads and writes is counted.

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export interface Step {
  group: string;
  title: string;
  note: string;
}

export interface Call {
  name: string;
  args: object;
}

export interface PlanTool {
  /** What goes with every request. */
  instructions: string;
  definitions: object[];
  /**
   * The call that records that so many steps are done and the next has begun. The first lays out the plan.
   * `results` is all that the model has read so far.
   */
  callFor(steps: readonly Step[], done: number, results: readonly string[]): Call;
  /** Gives the text that the model reads. */
  run(call: Call): Promise<string>;
  /** Counts the steps that the tool holds as done. */
  done(): number;
}

export interface Cost {
  calls: number;
  requests: number;
  planOnly: number;
  fixed: number;
  output: number;
  results: number;
  /** The three above, each once. */
  total: number;
  /** The plan's part of every request's input, summed: what is paid for with no prompt cache. */
  input: number;
}

const GROUPS: Record<string, [title: string, note: string][]> = {
  "Let users reset their password": [
    ["Read the current login code", "the session flow is understood"],
    ["Add the reset token table", "the migration runs both ways"],
    ["Send the reset email", "the link arrives in the test inbox"],
    ["Build the new password form", "it rejects an expired token"],
    ["Sign out the other sessions", "an old cookie gets a 401"],
    ["Cover the flow with an e2e test", "it passes in CI"],
    ["Rate-limit reset requests", "the sixth in an hour is refused"],
    ["Translate the email and the form", "no English shows in Spanish"],
    ["Log resets in the audit trail", "each reset has an entry"],
    ["Document the flow for support", "the help page is published"],
  ],
  "Export reports as CSV": [
    ["List the columns of each report", "they match the screen"],
    ["Add the export endpoint", "it answers with text/csv"],
    ["Stream rows from the database", "memory stays level"],
    ["Quote commas and line breaks", "a spreadsheet reads them back"],
    ["Format dates in the user's zone", "midnight keeps its day"],
    ["Check the user's permissions", "a guest gets a 403"],
    ["Add the download button", "it works by keyboard"],
    ["Show progress for large exports", "the bar moves"],
    ["Test with a million rows", "it takes under a minute"],
    ["Announce it in the changelog", "the entry is merged"],
  ],
  "Speed up the dashboard": [
    ["Profile the slowest page load", "the trace is saved"],
    ["Index the events table", "the query plan uses it"],
    ["Batch the widgets' queries", "there is one round trip"],
    ["Cache the daily totals", "a second load hits the cache"],
    ["Invalidate the cache on writes", "a new event shows at once"],
    ["Load the charts lazily", "the first bundle is smaller"],
    ["Compress the API's responses", "they come gzipped"],
    ["Paginate the activity feed", "it loads fifty at a time"],
    ["Add a performance budget to CI", "a slow change fails"],
    ["Compare the timings before and after", "the figures are in the PR"],
  ],
};

export const STEPS: Step[] = Object.entries(GROUPS).flatMap(([group, steps]) =>
  steps.map(([title, note]) => ({ group, title, note })),
);

/**
 * Every tool is used at its best: a step's work takes one request, and the plan call goes in the same
 * response. The call after the last step has no work to go with, and then comes the answer.
 */
export async function play(tool: PlanTool, steps: readonly Step[]): Promise<Cost> {
  const fixed = countTokens(tool.instructions) + countTokens(JSON.stringify(tool.definitions));
  const cost = { calls: 0, requests: 0, planOnly: 0, fixed, output: 0, results: 0, input: 0 };
  const results: string[] = [];
  const sofar = () => fixed + cost.output + cost.results;
  const request = () => {
    cost.requests++;
    cost.input += sofar();
  };
  for (let done = 0; done <= steps.length; done++) {
    request();
    const call = tool.callFor(steps, done, results);
    const result = await tool.run(call);
    if (tool.done() !== done) throw new Error(`${tool.done()} steps are done, not ${done}, after: ${result}`);
    results.push(result);
    cost.calls++;
    cost.planOnly += Number(done === steps.length);
    cost.output += countTokens(call.name) + countTokens(JSON.stringify(call.args));
    cost.results += countTokens(result);
  }
  request();
  return { ...cost, total: sofar() };
}
