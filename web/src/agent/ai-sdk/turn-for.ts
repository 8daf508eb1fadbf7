// An app makes its tools apart from the turn, so a call has to find the turn that it belongs to.

import type { AgentPlan, NamedAgentPlan } from "../../model/types.js";
import { Turn } from "../turn/turn.js";

const turnOfMessage = new WeakMap<object, Turn>();

/** Lets the tools of any request that holds one of these messages find their turn. */
export function markMessages(turn: Turn, messages: readonly object[]): void {
  for (const message of messages) turnOfMessage.set(message, turn);
}

/** A sub-agent may be handed its lead's messages, so they count only for the same agent of the same chat. */
export function turnFor(plan: AgentPlan, messages: readonly object[]): Turn | undefined {
  const nameOf = (agent: AgentPlan) => (agent as Partial<NamedAgentPlan>).name;
  const isThisAgents = (turn?: Turn) =>
    turn?.plan.chatId === plan.chatId && nameOf(turn.plan) === nameOf(plan);
  return messages.map((message) => turnOfMessage.get(message)).findLast(isThisAgents) ?? Turn.runningOn(plan);
}
