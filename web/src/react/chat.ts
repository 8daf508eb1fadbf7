// Joins a panel to the app's chat: whose plan it shows, when that syncs, and where Continue goes.

import { useEffect, useRef, useState } from "react";
import type { Plan, PlanStatus } from "../model/types.js";
import type { ContinueDetail } from "../panel/api.js";
import { usePlan } from "./hooks.js";

/** What `useChat` or `useAgentChat` gives, or these four members of it. */
export interface PanelChat {
  readonly id: string;
  readonly messages: readonly { readonly role: string; readonly parts: readonly object[] }[];
  readonly status: string;
  readonly sendMessage: (message: { text: string }) => unknown;
}

export function checkChat(chat: PanelChat): void {
  const missing = [
    typeof chat?.id !== "string" && "id",
    !Array.isArray(chat?.messages) && "messages",
    typeof chat?.status !== "string" && "status",
    typeof chat?.sendMessage !== "function" && "sendMessage",
  ].filter(Boolean);
  if (missing.length === 0) return;
  throw new TypeError(
    `The chat of TasksPanel has no ${missing.join(", ")}. Pass what useChat or useAgentChat gives.`,
  );
}

/** `useAgentChat` makes its id of the agent's address, `|` and more. The agent's name ends that address. */
const AGENT_CHAT_ID = /^https?:\/\/.*?\/([^/]+)\|\[\[/;

/** The id by which the server knows the chat. */
export function chatIdOf({ id }: PanelChat): string {
  return AGENT_CHAT_ID.exec(id)?.[1] ?? id;
}

const isBusy = ({ status }: PanelChat) => status === "submitted" || status === "streaming";

/** By its prefix, since `isPlanTool` would bring the tools' texts into the page. A false match costs one sync. */
function isAnsweredPlanCall(part: object): boolean {
  const { type, toolName = type, state } = part as { type: string; toolName?: string; state?: string };
  return /^(tool-)?todo_/.test(toolName) && state === "output-available";
}

/**
 * Gives the plan to draw, and what to do on Continue. Many apps store a chat with its first message, and until
 * then deny it like any chat that they do not know. Such a denial is not shown, and is not asked about again.
 */
export function useChatWiring(chat: PanelChat, chatsPlan: Plan | null | undefined) {
  const { messages } = chat;
  const isEmpty = messages.length === 0;
  const [unknownToServer, setUnknownToServer] = useState<Plan | null>();
  const plan = isEmpty && chatsPlan === unknownToServer ? undefined : chatsPlan;
  const { status } = usePlan(plan);
  useEffect(() => {
    if (!isEmpty) setUnknownToServer(undefined);
    else if (status.sync === "denied") setUnknownToServer(plan);
  }, [isEmpty, status.sync, plan]);

  const planCalls = messages.at(-1)?.parts.filter(isAnsweredPlanCall).length;
  // A change in any of these is a sign that the server has news.
  useEffect(() => plan?.syncNow(), [plan, chat.status, messages.length, planCalls]);

  const mayBeUnknown = isBusy(chat) || !messages.some(({ role }) => role === "assistant");
  const isPremature = mayBeUnknown && status.roles?.length === 0;
  useLoggedFailure(isPremature ? undefined : status.error);
  return { shown: isPremature ? undefined : plan, onContinue: useContinue(chat, plan) };
}

/** A panel with nothing to show is silent, and a wrong `url` or `authorize` must not be. */
function useLoggedFailure(error: PlanStatus["error"]): void {
  const logged = useRef("");
  useEffect(() => {
    if (!error || error.message === logged.current) return;
    logged.current = error.message;
    // A denial may be right, as for the reader of a shared chat.
    console[error.code === "denied" ? "warn" : "error"](`TasksPanel: ${error.message}`);
  }, [error]);
}

/** A chat takes one message at a time. One that has to wait is dropped if the agent goes to work meanwhile. */
function useContinue(chat: PanelChat, plan: Plan | null | undefined) {
  const waiting = useRef<{ plan: typeof plan; text: string }>(undefined);
  function sendIfFree(): void {
    const isWorking = plan?.status().activity === "working";
    if (waiting.current?.plan !== plan || isWorking) waiting.current = undefined;
    if (!waiting.current || isBusy(chat)) return;
    const { text } = waiting.current;
    waiting.current = undefined;
    chat.sendMessage({ text });
  }
  useEffect(sendIfFree);
  return ({ text }: ContinueDetail): void => {
    waiting.current = { plan, text };
    sendIfFree();
  };
}
