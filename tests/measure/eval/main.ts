// `make eval`: holds the conversations with a model and scores them. See docs/evaluation.md.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { CONVERSATIONS } from "./conversations.js";
import { play } from "./play.js";
import { type Score, score, table } from "./score.js";

const { EVAL_URL, EVAL_MODEL, EVAL_KEY, EVAL_ONLY, EVAL_BODY = "{}" } = process.env;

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
    return JSON.parse(EVAL_BODY);
  } catch (error) {
    fail(`EVAL_BODY must be JSON: ${error}`);
  }
}

if (!EVAL_URL || !EVAL_MODEL) {
  fail("Set EVAL_URL (such as http://127.0.0.1:8080/v1) and EVAL_MODEL. docs/evaluation.md lists the rest.");
}
const names = CONVERSATIONS.map(({ name }) => name);
const wanted = EVAL_ONLY?.split(",") ?? names;
if (wanted.some((name) => !names.includes(name))) fail(`EVAL_ONLY takes some of: ${names.join(",")}`);

const limits = { maxSteps: count("EVAL_STEPS", 30), maxTokens: count("EVAL_TOKENS", 2000) };
const extra = parseBody();
const model = createOpenAICompatible({
  name: "eval",
  baseURL: EVAL_URL,
  apiKey: EVAL_KEY,
  transformRequestBody: (body) => ({ ...body, ...extra }),
})(EVAL_MODEL);

const queue = CONVERSATIONS.filter(({ name }) => wanted.includes(name));
const scores: Record<string, Score> = {};

async function work(): Promise<void> {
  for (let conversation = queue.shift(); conversation; conversation = queue.shift()) {
    try {
      const transcript = await play(conversation, model, limits);
      console.error(`\n## ${conversation.name}\n${transcript.lines.join("\n")}`);
      scores[conversation.name] = score(transcript);
    } catch (error) {
      console.error(`\n${conversation.name} is not scored, because ${EVAL_URL} failed: ${error}`);
      process.exitCode = 1;
    }
  }
}

await Promise.all(Array.from({ length: count("EVAL_JOBS", 1) }, work));
const rows = Object.entries(scores).sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
if (rows.length > 0) console.log(table(Object.fromEntries(rows)));
