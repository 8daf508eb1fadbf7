import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { HumanMessage, tool } from "langchain";
import { planningAgent } from "../../../web/examples/langchain/agent.js";
import type { Model } from "../model-server.js";
import { listControls, type Stack } from "../stories/stack.js";

/** Never give it `streaming: true`: it would then download a tokenizer. The stream mode `messages` streams too. */
export const chatModel = ({ url }: Model) =>
  new ChatOpenAI({ model: "model", apiKey: "key", maxRetries: 0, configuration: { baseURL: url } });

export const ownTool = (name: string, run: () => unknown) =>
  tool(run, { name, description: name, schema: { type: "object", properties: {} } });

/** The app keeps the messages, also those of a run that failed or was stopped. */
const langchain: Stack = ({ model, plans, deploy = () => "", search = () => "", ...options }, thread_id) => {
  const review = ({ configurable }) => configurable.review;
  const tools = [ownTool("deploy", deploy), ownTool("search", search)];
  const agent = planningAgent(chatModel(model), tools, plans, { ...options, review });
  return listControls(
    (content, id) => new HumanMessage({ content, id }),
    async ({ messages, review, signal }) => {
      const config = { configurable: { thread_id, review }, signal, streamMode: ["values", "messages"] };
      for await (const [mode, state] of await agent.stream({ messages }, config)) {
        if (mode === "values") messages.splice(0, Infinity, ...state.messages);
      }
    },
  );
};

export const STACKS = { LangChain: langchain };

export { Command, interrupt } from "@langchain/langgraph";
export * as chatplan from "chatplan/langchain";
export { createPlanServer } from "chatplan/server";
export * as lc from "langchain";
export { threadRoutes } from "../../../web/examples/langchain/route.js";
export { MemorySaver };
