import { Chat } from "@ai-sdk/react";
import {
  DirectChatTransport,
  getToolName,
  type InferAgentUIMessage,
  isStepCount,
  isToolUIPart,
  type LanguageModel,
  lastAssistantMessageIsCompleteWithToolCalls,
  ToolLoopAgent,
  tool,
} from "ai";
import {
  type AgentPlan,
  createPlans,
  type Item,
  memoryStorage,
  type Plan,
  type Plans,
  type Result,
  type Snapshot,
  type TurnCall,
} from "chatplan";
import { planTools, planTransport, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { z } from "zod";
import type { Conversation } from "./conversations.js";

export interface Call {
  tool: string;
  args: unknown;
  /** The model's response that it came in, counting from 1. */
  response: number;
  /** Absent for `work`. */
  result?: Result;
}

export interface Transcript {
  conversation: Conversation;
  calls: Call[];
  /** The user's edits, if the plan got far enough for them. */
  added?: Item;
  removed?: Item;
  /** The response after which the model was told of the removal. */
  told?: number;
  responses: number;
  plan: Snapshot;
  /** The conversation, for a person to read. */
  lines: string[];
}

export interface Limits {
  /** For each turn. */
  maxSteps: number;
  /** For each step. */
  maxTokens: number;
}

export const hinted = (result: Result | undefined, code: string): boolean =>
  result?.ok === true && result.hints.some((hint) => hint.code === code);

const REFUSALS_IN_A_ROW = 3;

const ROLE = "You are an assistant that does the user's tasks. Carry out each step with the work tool.";

/** Holds one conversation through `planTransport`, as an app does. Throws when the endpoint fails. */
export async function play(
  conversation: Conversation,
  model: LanguageModel,
  limits: Limits,
): Promise<Transcript> {
  const plans = createPlans({ storage: memoryStorage() });
  const plan = plans.get(conversation.name);
  const transcript: Transcript = { conversation, calls: [], responses: 0, plan: plan.snapshot(), lines: [] };
  if (conversation.existing) await plan.call("todo_write", { groups: [conversation.existing] });

  const watched = watch(plans, plan, transcript, () => chat.stop());
  const agent = agentFor(transcript, model, limits);
  const inner = new DirectChatTransport({ agent, onError: String, redactToolErrors: false });
  const chat: Chat<InferAgentUIMessage<typeof agent>> = new Chat({
    transport: planTransport(inner, { get: () => watched }, { ...limits, reconcile: true }),
    // The agent makes one step a request, so that `maxSteps` is exact. This goes on after `work`.
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  });
  for (const text of conversation.asks) {
    await chat.sendMessage({ text });
    if (chat.error) throw chat.error;
  }

  transcript.plan = plan.snapshot();
  transcript.lines = chat.messages.flatMap(({ role, parts }) =>
    parts.flatMap((part) => {
      if (part.type === "text") return `${role}: ${part.text}`;
      if (part.type === "steering-message") return "(reminder)";
      if (!isToolUIPart(part)) return [];
      return `${getToolName(part)} ${JSON.stringify(part.input)} => ${part.output ?? part.errorText}`;
    }),
  );
  await plans.close();
  return transcript;
}

function agentFor(transcript: Transcript, model: LanguageModel, { maxTokens }: Limits) {
  const { locale } = transcript.conversation;
  const work = tool({
    description: "Carry out one step of a task.",
    inputSchema: z.object({ step: z.string() }),
    execute(args) {
      transcript.calls.push({ tool: "work", args, response: transcript.responses });
      return "It worked.";
    },
  });
  return new ToolLoopAgent({
    model,
    instructions: `${ROLE}\n\n${instructions({ locale })}`,
    tools: { ...planTools(undefined, { locale }), work },
    repairToolCall: repairPlanCall,
    temperature: 0,
    maxOutputTokens: maxTokens,
    stopWhen: isStepCount(1),
    prepareStep: () => void transcript.responses++,
  });
}

/** Records the agent's calls, makes the user's edits between its responses, and stops an agent that is stuck. */
function watch(plans: Plans, plan: Plan, transcript: Transcript, stop: () => void): AgentPlan {
  let refused = 0;

  /** A turn gives only texts, so the whole results come from a copy of the plan. */
  async function record(calls: readonly TurnCall[]): Promise<boolean> {
    const copy = plans.get(crypto.randomUUID());
    await plan.fork(copy.chatId);
    let accepted = false;
    for (const { name, args } of calls) {
      const result = await copy.call(name, args);
      if (hinted(result, "user_removed")) transcript.told ??= transcript.responses;
      transcript.calls.push({ tool: name, args, response: transcript.responses, result });
      refused = result.ok ? 0 : refused + 1;
      accepted ||= result.ok;
    }
    return accepted;
  }

  return {
    ...plan,
    async turn(command, request) {
      const accepted = request.calls?.length && (await record(request.calls));
      const reply = await plan.turn(command, request);
      const { removed } = transcript;
      if (removed && reply.notes.some(({ text }) => text.includes(removed.id)))
        transcript.told ??= transcript.responses;
      if (refused >= REFUSALS_IN_A_ROW && request.calls?.length) stop();
      else if (accepted) await edit(plan, transcript);
      return reply;
    },
  };
}

async function edit(plan: Plan, transcript: Transcript): Promise<void> {
  const { adds, removes } = transcript.conversation;
  const open = plan.snapshot().groups.flatMap(({ todos }) => todos.filter(({ status }) => status !== "done"));
  if (adds && !transcript.added && open.length >= 1) {
    const result = await plan.user.add({ title: adds });
    if (result.ok) transcript.added = result.item;
  }
  if (removes && !transcript.removed && open.length >= 2) {
    transcript.removed = open.findLast(({ status }) => status === "pending");
    if (transcript.removed) await plan.user.remove(transcript.removed.id);
  }
}
