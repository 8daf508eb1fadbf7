// What planTurn takes when it makes the request itself, and the mistakes that an app can make with that.

import type { streamText, ToolSet, UIMessage, UIMessageStreamOptions } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool } from "../turn/calls.js";
import type { Prune } from "./convert.js";
import { isWrapped } from "./guard-tools.js";
import type { PlanTurnOptions } from "./turn-stream.js";

/** What `streamText` takes, in the app's own version of `ai`. */
export type StreamTextOptions<Tools extends ToolSet = ToolSet> = Parameters<typeof streamText<Tools>>[0];

/** The names of version 7, which planTurn takes on every version. */
interface NewerNames<Tools extends ToolSet> {
  instructions?: StreamTextOptions<Tools>["system"];
  repairToolCall?: StreamTextOptions<Tools>["experimental_repairToolCall"];
  onStepEnd?: StreamTextOptions<Tools>["onStepFinish"];
  onEnd?: StreamTextOptions<Tools>["onFinish"];
}

export type RequestOptions<Tools extends ToolSet = ToolSet> = Omit<
  StreamTextOptions<NoInfer<Tools>>,
  "messages" | "prompt" | "tools" | "abortSignal" | keyof NewerNames<Tools>
> &
  NewerNames<NoInfer<Tools>> & {
    /** The app's own. Each that has an `execute` is guarded. */
    tools?: Tools;
    /** The tools that no hold needs to stop, such as those that only read. */
    unguarded?: readonly (keyof NoInfer<Tools> & string)[];
    /** A language tag, for the instructions and the five tools. */
    locale?: string;
  };

export type UiOptions<Message extends UIMessage = UIMessage> = Pick<
  UIMessageStreamOptions<Message>,
  "sendReasoning" | "sendSources" | "messageMetadata" | "onError" | "generateMessageId" | "onFinish"
> & { onEnd?: UIMessageStreamOptions<Message>["onFinish"] };

export type PlanStreamOptions<
  Message extends UIMessage = UIMessage,
  Tools extends ToolSet = ToolSet,
> = RequestOptions<Tools> &
  Omit<PlanTurnOptions<Message>, "onError"> & {
    /** What the app gave `pruneMessages`, but for the messages. */
    prune?: Prune;
    /** What the app gave `toUIMessageStream`. `onEnd` is called once, with the whole answer, also if the page has left. */
    ui?: UiOptions<Message>;
  };

function mistake(problem: string): TypeError {
  return new TypeError(`planTurn ${problem}`);
}

export function checkPlan(plan: AgentPlan): void {
  if (typeof plan?.turn === "function") return;
  if (plan instanceof Promise) throw mistake("was given a promise of a plan. Await plans.open(request, id).");
  throw mistake("takes one chat's plan first, such as await plans.open(request, id).");
}

export function checkStreamOptions(options: PlanStreamOptions): void {
  if (!options?.model) {
    throw mistake("needs a model among its options, or else a callback that calls streamText.");
  }
  if (Object(options).prompt !== undefined) throw mistake("takes messages, and no prompt.");
  const { messages, tools = {}, unguarded = [] } = options;
  const isUiMessage = (message: UIMessage) => typeof message?.id === "string" && Array.isArray(message.parts);
  if (!Array.isArray(messages) || messages.length === 0 || !messages.every(isUiMessage)) {
    throw mistake(
      "needs the conversation's messages as the page has them, each with its id and parts. It converts them " +
        "itself: to prune them, give it prune.",
    );
  }
  for (const [name, tool] of Object.entries(tools)) {
    if (isPlanTool(name))
      throw mistake(`adds the tool "${name}" itself. Take it out of tools, or rename yours.`);
    if (isWrapped(tool)) throw mistake(`guards the tool "${name}" itself. Pass it without guardTools.`);
  }
  if (!Array.isArray(unguarded)) throw mistake("takes a list of the tools' names as unguarded.");
  const unknown = unguarded.find((name) => !Object.hasOwn(tools, name));
  if (unknown !== undefined) throw mistake(`has "${unknown}" in unguarded, and no such tool.`);
}
