// The tarball beside each version of the AI SDK. stories.spec.ts plays the same on the root's,
// with each adapter on the other provider.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { aiSdkCases } from "../stories/ai-sdk-cases.js";
import { aiSdkRecords } from "../stories/ai-sdk-records.js";
import { playAll } from "../stories/play.js";
import { compile, testIn } from "./apps.js";

/** The docs' recipes, in the terms that the versions share. */
const PROGRAM = `
  import { createUIMessageStream, DefaultChatTransport, jsonSchema, streamText, tool, type UIMessage } from "ai";
  import { createPlans } from "chatplan";
  import { describePlanPart, guardTools, isPlanPart, planTools, planTransport, planTurn } from "chatplan/ai-sdk";

  type Message = UIMessage<{ at: number }, { weather: string }>;
  declare const messages: Message[];
  const plans = createPlans();
  const plan = plans.get("chat");
  const deploy = tool({ inputSchema: jsonSchema<{ site: string }>({}), execute: async ({ site }) => site });
  const tools = { ...planTools(plan), ...guardTools(plan, { deploy }) };
  const answer = planTurn(plan, { messages, check: ({ item }) => !item.lastFailed }, (turn) => streamText({ ...turn, model: "model", tools }));
  createUIMessageStream<Message>({ execute: ({ writer }) => writer.merge(answer) });
  planTransport(new DefaultChatTransport<Message>(), plans, { review: ({ messages }) => messages.length === 1 });
  messages.flatMap(({ parts }) => parts).filter(isPlanPart).map((part) => describePlanPart(part));`;

for (const version of ["5-early", "5", "6-early", "6", "7"]) {
  const test = testIn(`ai-${version}`).extend({
    sdk: [async ({ app }, use) => use(await app.load("tests/agent/stacks/ai-sdk.ts")), { scope: "worker" }],
    stacks: ({ sdk }, use) => use(sdk.STACKS),
  });

  test.describe(`ai ${version}`, () => {
    test("an app's code compiles", async ({ app }) => {
      await writeFile(join(app.folder, "program.ts"), PROGRAM);
      await compile(app, ["program.ts"]);
    });
    // On an early version only planTurn can make a guarded call wait. A case shows what the others get.
    const transport = version.endsWith("early") ? [] : ["planTransport, OpenAI format"];
    playAll(test, [...transport, "planTurn, Anthropic format"]);
    const traits = { approvals: !version.startsWith("5"), early: version.endsWith("early") };
    aiSdkCases(test, traits);
    aiSdkRecords(test, traits);
  });
}
