import { exec } from "node:child_process";
import { promisify } from "node:util";
import { type LanguageModel, streamText, type ToolSet, type UIMessage } from "ai";
import type { AgentPlan } from "chatplan";
import { type Check, guardTools, planTools, planTurn } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";

/** A step that edited a file is done only if the tests in `folder` pass. */
function testsPass(folder: string): Check {
  return async ({ item, signal }) => {
    if (!item.work?.some(({ tool }) => tool === "edit_file")) return undefined;
    try {
      await promisify(exec)("npm test", { cwd: folder, signal, timeout: 600_000 });
      return true;
    } catch (error) {
      const { code, stdout, stderr } = Object(error);
      // With no exit code, the tests did not run to their end.
      if (typeof code !== "number") throw error;
      return `The tests fail:\n${`${stdout}${stderr}`.slice(-2_000)}`;
    }
  };
}

interface Job {
  plan: AgentPlan;
  model: LanguageModel;
  tools: ToolSet;
  messages: UIMessage[];
  folder: string;
  abortSignal?: AbortSignal;
}

export function answerWithTests({ plan, model, tools: own, messages, folder, abortSignal }: Job) {
  const tools = { ...planTools(plan), ...guardTools(plan, own) };
  return planTurn(plan, { messages, abortSignal, check: testsPass(folder) }, (turn) =>
    streamText({ ...turn, model, instructions: instructions(), tools }),
  );
}
