import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { TODO_LIST_MIDDLEWARE_SYSTEM_PROMPT, todoListMiddleware } from "langchain";
import type { PlanTool } from "./task.js";
import { wholeListTool } from "./tools.js";

/** LangChain's to-do middleware, with the installed package's own prompt, definition and results. */
export function langchainTool(): PlanTool {
  const [tool] = todoListMiddleware().tools;
  const definitions = [convertToOpenAITool(tool).function];
  return wholeListTool({ instructions: TODO_LIST_MIDDLEWARE_SYSTEM_PROMPT, definitions }, async (todos) => {
    const { update } = await tool.invoke({ type: "tool_call", id: "call", name: tool.name, args: { todos } });
    return { text: update.messages[0].content, todos: update.todos };
  });
}
