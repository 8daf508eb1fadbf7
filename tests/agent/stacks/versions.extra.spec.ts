// The tarball beside each version of the AI SDK. stories.spec.ts plays the same on the root's,
// with each adapter on the other provider.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { aiSdkCases } from "../stories/ai-sdk-cases.js";
import { aiSdkRecords } from "../stories/ai-sdk-records.js";
import { oneCallCases } from "../stories/one-call-cases.js";
import { playAll } from "../stories/play.js";
import { answererOf, playTemplateStory } from "../stories/template-story.js";
import { compile, testIn } from "./apps.js";
import { copyChatApp, startChatApp } from "./chat-app.js";

/** The docs' recipes, in the terms that the versions share. */
const PROGRAM = `
  import { createUIMessageStream, DefaultChatTransport, jsonSchema, stepCountIs, streamText, tool, type UIMessage } from "ai";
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
  const stream = planTurn(plan, {
    messages, model: "model", instructions: "Be brief.", tools: { deploy }, activeTools: ["deploy"], unguarded: ["deploy"],
    temperature: 0, prune: { toolCalls: "all" }, stopWhen: stepCountIs(5), prepareStep: ({ stepNumber }) => (stepNumber ? { activeTools: ["deploy"] } : {}),
    onError: ({ error }) => console.error(error), onEnd: ({ usage }) => console.log(usage.inputTokens),
    ui: { sendReasoning: false, onEnd: ({ responseMessage }) => console.log(responseMessage.metadata?.at) },
  });
  createUIMessageStream<Message>({ execute: ({ writer }) => writer.merge(stream) });
  // @ts-expect-error: there is no such tool.
  planTurn(plan, { messages, model: "model", tools: { deploy }, unguarded: ["deplyo"] });
  // @ts-expect-error: a temperature is a number.
  planTurn(plan, { messages, model: "model", temperature: "low" });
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
      const example = await copyChatApp(app);
      await compile(app, [
        "program.ts",
        join(example, "app/api/chat/route.ts"),
        join(example, "app/chat.tsx"),
      ]);
    });
    // On an early version only planTurn can make a guarded call wait. A case shows what the others get.
    const transport = version.endsWith("early") ? [] : ["planTransport, OpenAI format"];
    playAll(test, [...transport, "planTurn with the app's options, Anthropic format"]);
    const traits = { approvals: !version.startsWith("5"), early: version.endsWith("early") };
    aiSdkCases(test, traits);
    aiSdkRecords(test, traits);
    oneCallCases(test, Number.parseInt(version, 10));

    test("the README's route and page keep, steer, store and delete a plan", async ({
      app,
      model,
      context,
    }) => {
      const running = await startChatApp(app, model);
      await playTemplateStory(context, { ...running, answer: answererOf(model) }).finally(running.close);
    });
  });
}
