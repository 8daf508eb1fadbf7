// OPENAI_API_KEY=… npx tsx web/examples/openai/main.ts MODEL "Plan a three-day trip to Lisbon"
// Add --responses for the Responses API. For another endpoint, set OPENAI_BASE_URL too.

import { parseArgs } from "node:util";
import { createPlans, memoryStorage } from "chatplan";
import OpenAI from "openai";
import * as completions from "./agent.js";
import * as responses from "./responses.js";

const { values, positionals } = parseArgs({
  options: { responses: { type: "boolean" } },
  allowPositionals: true,
});
const [model, ask] = positionals;
if (!model || !ask) throw new Error("Give a model's name and a message.");

const plans = createPlans({ storage: memoryStorage() });
const plan = plans.get("example");
const messages = [{ role: "user" as const, content: ask }];

const { answer } = values.responses ? responses : completions;
await answer({ client: new OpenAI(), model, plan, key: "first", messages });

// The Responses API gives a message's content as a list of parts.
const said = [messages.at(-1)?.content].flat().map((part) => Object(part).text ?? part);
console.log(`${said.join("")}\n\n${await plan.export("markdown")}`);
await plans.close();
