import { type LanguageModel, streamText, type ToolSet, type UIMessage } from "ai";
import type { AgentPlan } from "chatplan";
import { guardTools, planTools, planTurn } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";

export function answer(plan: AgentPlan, messages: UIMessage[], model: LanguageModel, own: ToolSet) {
  const tools = { ...planTools(plan), ...guardTools(plan, own) };
  return planTurn(plan, { messages }, (turn) =>
    streamText({ ...turn, model, system: instructions(), tools }),
  );
}
