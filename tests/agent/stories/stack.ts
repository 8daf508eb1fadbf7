// What a way of running an agent must offer for the stories to be told through it.

import type { AgentPlan } from "chatplan";
import type { TurnOptions } from "chatplan/turn";
import type { Model } from "../model-server.js";

export interface Setup extends TurnOptions {
  model: Model;
  plans: { get(chatId: string): AgentPlan };
  /** The app's own tool, behind the guard. It takes no arguments. If it throws, the model is told, and goes on. */
  deploy?: () => string | Promise<string>;
  /** Another, which the app leaves unguarded. */
  search?: () => string | Promise<string>;
}

/** Each method resolves when the answer has ended, however it did. */
export interface Controls {
  send(text: string, options?: { review?: boolean }): Promise<void>;
  regenerate(): Promise<void>;
  /** Rewrites the user's first message. */
  edit(text: string): Promise<void>;
  stop(): void;
}

export type Stack = (setup: Setup, chatId: string) => Controls;

export interface Asking<Message> {
  /** Ends with the user's message. The answer is to be appended. */
  messages: Message[];
  /** That message's id. */
  key: string;
  review: boolean;
  signal: AbortSignal;
}

/** The controls of an app that keeps a plain list of messages. */
export function listControls<Message>(
  userMessage: (text: string, id: string) => Message,
  answer: (asking: Asking<Message>) => Promise<unknown>,
): Controls {
  const messages: Message[] = [];
  let last = { at: 0, text: "" };
  let stop = new AbortController();
  async function ask(at: number, text: string, review = false) {
    const key = `message-${at}`;
    last = { at, text };
    stop = new AbortController();
    messages.splice(at, Infinity, userMessage(text, key));
    await answer({ messages, key, review, signal: stop.signal }).catch(() => {});
  }
  return {
    send: (text, options) => ask(messages.length, text, options?.review),
    regenerate: () => ask(last.at, last.text),
    edit: (text) => ask(0, text),
    stop: () => stop.abort(),
  };
}
