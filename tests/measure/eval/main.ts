// `make eval`: holds the conversations with a model and scores them. See "Evaluation" in docs/testing.md.

import { CONVERSATIONS } from "./conversations.js";
import { connect, SetupError } from "./endpoint.js";
import { play } from "./play.js";
import { type Score, score, table } from "./score.js";
import { printed } from "./transcript.js";

const { EVAL_URL, EVAL_MODEL, EVAL_KEY, EVAL_ONLY, EVAL_BODY } = process.env;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function count(name: string, fallback: number): number {
  const value = Number(process.env[name] ?? fallback);
  return Number.isInteger(value) && value > 0 ? value : fail(`${name} must be a whole number above 0.`);
}

function parseBody(): object {
  try {
    const body = JSON.parse(EVAL_BODY || "{}");
    if (body?.constructor === Object) return body;
  } catch (error) {
    fail(`EVAL_BODY must be JSON: ${error}`);
  }
  fail('EVAL_BODY must be a JSON object, such as {"seed":1}.');
}

if (!EVAL_URL || !EVAL_MODEL) {
  fail("Set EVAL_URL (such as http://127.0.0.1:8080/v1) and EVAL_MODEL. docs/testing.md lists the rest.");
}
if (!/^https?:\/\//.test(EVAL_URL) || !URL.canParse(EVAL_URL)) {
  fail(`EVAL_URL must be an address such as http://127.0.0.1:8080/v1, not ${EVAL_URL}`);
}
const names = CONVERSATIONS.map(({ name }) => name);
const wanted = EVAL_ONLY ? EVAL_ONLY.split(",").map((name) => name.trim()) : names;
if (wanted.some((name) => !names.includes(name))) fail(`EVAL_ONLY takes some of: ${names.join(",")}`);

const maxSteps = count("EVAL_STEPS", 30);
const maxTokens = count("EVAL_TOKENS", 2000);
const complete = connect({ url: EVAL_URL, model: EVAL_MODEL, key: EVAL_KEY, maxTokens, body: parseBody() });

const queue = CONVERSATIONS.filter(({ name }) => wanted.includes(name));
const scores: Score[] = [];

async function work(): Promise<void> {
  for (let conversation = queue.shift(); conversation; conversation = queue.shift()) {
    try {
      const transcript = await play(conversation, complete, maxSteps);
      console.error(`\n## ${conversation.name}\n${printed(transcript)}`);
      scores.push(score(transcript));
    } catch (error) {
      console.error(
        `\n${conversation.name} is not scored. ${error instanceof Error ? error.message : error}`,
      );
      if (error instanceof SetupError) queue.length = 0;
    }
  }
}

await Promise.all(Array.from({ length: count("EVAL_JOBS", 1) }, work));
scores.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
if (scores.length > 0) console.log(table(scores));

const unscored = wanted.filter((name) => !scores.some((one) => one.name === name));
if (unscored.length > 0) {
  console.error(`\nNot scored: ${unscored.join(",")}`);
  process.exitCode = 1;
}
