// Joins an app's own options for `streamText` with what the plan needs. The result has the names that versions
// 5, 6 and 7 share.

import { type PrepareStepFunction, type SystemModelMessage, streamText, type ToolSet } from "ai";
import type { AgentPlan } from "../../model/types.js";
import { instructions as planInstructions } from "../tools.js";
import { isPlanTool } from "../turn/calls.js";
import { AppSteps } from "./app-steps.js";
import { guardTools } from "./guard-tools.js";
import { planTools, repairPlanCall } from "./plan-tools.js";
import type { RequestOptions, StreamTextOptions, UiOptions } from "./stream-options.js";
import type { Ask, TurnSettings } from "./turn-stream.js";
import { wholeResponsesFrom } from "./whole-response.js";

type Instructions = StreamTextOptions["system"];

/** What an app can set for a whole request, and again for one step. */
interface Offer {
  instructions?: Instructions;
  system?: Instructions;
  activeTools?: readonly string[];
  /** Its older name, which versions 5 and 6 still take. */
  experimental_activeTools?: readonly string[];
}

const activeToolsOf = (offer: Offer) => offer.activeTools ?? offer.experimental_activeTools;

/** An empty `activeTools` is how an app says that a model cannot take tools, or must answer now. */
export function takesTools(offer: Offer): boolean {
  return activeToolsOf(offer)?.length !== 0;
}

/** Gives the function that makes each request of one answer. */
export function requestsOf(plan: AgentPlan, options: RequestOptions, ui: UiOptions): Ask {
  const {
    instructions,
    system = "",
    tools: appTools = {},
    unguarded = [],
    locale,
    stopWhen,
    prepareStep,
    experimental_repairToolCall,
    repairToolCall = experimental_repairToolCall,
    onStepFinish,
    onStepEnd = onStepFinish,
    onFinish,
    onEnd = onFinish,
    ...rest
  } = options;
  const ours = planTools(plan, { locale });
  const ranElsewhere = Object.keys(appTools).filter((name) => !appTools[name]?.execute);
  const tools: ToolSet = {
    ...guardTools(plan, appTools, { unguarded: [...unguarded, ...ranElsewhere] }),
    ...ours,
  };
  const steps = new AppSteps(stopWhen);

  /** Adds the five tools and their instructions to whichever of the two the app has set. */
  function withPlan(offer: Offer) {
    const text = offer.instructions ?? offer.system;
    const active = activeToolsOf(offer);
    if (!takesTools(offer)) return { system: text || undefined, activeTools: [] };
    return {
      system: text === undefined ? undefined : withInstructions(text, planInstructions({ locale })),
      activeTools: active && [...new Set([...active, ...Object.keys(ours)])],
    };
  }

  /** The app prepares a step after the turn has, so it sees the news and may prune. */
  function prepareBoth(turn: TurnSettings): PrepareStepFunction<ToolSet> {
    return async (step) => {
      const { messages } = await turn.prepareStep({ stepNumber: step.stepNumber, messages: step.messages });
      const own = (await prepareStep?.({ ...step, ...steps.position, messages })) ?? {};
      return {
        ...own,
        instructions: undefined,
        ...withPlan(own),
        messages: own.messages ?? messages,
        ...(await wholeResponsesFrom(own.model ?? step.model, step.messages)),
      };
    };
  }

  return (turn) =>
    streamText({
      ...rest,
      ...withPlan({ ...rest, instructions, system }),
      ...sparingPlanCalls(rest.toolApproval),
      tools,
      messages: turn.messages,
      abortSignal: turn.abortSignal,
      stopWhen: [turn.stopWhen, steps.stopWhen],
      prepareStep: prepareBoth(turn),
      experimental_repairToolCall: async (call) =>
        (await repairPlanCall(call)) ?? (await repairToolCall?.(call)) ?? null,
      onStepFinish: onStepEnd,
      onFinish: onEnd,
    }).toUIMessageStream(ui);
}

/** One policy for all of an app's tools would ask about plan calls too, which its transcript does not show. */
function sparingPlanCalls(policy: RequestOptions["toolApproval"]): Pick<RequestOptions, "toolApproval"> {
  if (typeof policy !== "function") return {};
  return { toolApproval: (call) => (isPlanTool(call.toolCall.toolName) ? "not-applicable" : policy(call)) };
}

/** An app's own may have them already, as when its `prepareStep` builds on what the last step was sent. */
function withInstructions(own: NonNullable<Instructions>, text: string): Instructions {
  if (typeof own === "string") return own.includes(text) ? own : [own, text].filter(Boolean).join("\n\n");
  // A message can have options for the provider, such as a mark for its cache, so it stays as it is.
  const messages: SystemModelMessage[] = [own].flat();
  const hasThem = messages.some(({ content }) => content.includes(text));
  return hasThem ? messages : [...messages, { role: "system", content: text }];
}
