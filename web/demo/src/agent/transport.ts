import { type ChatTransport, DirectChatTransport, isStepCount, ToolLoopAgent, type ToolSet } from "ai";
import { planTools, planTransport, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { lastAsk, type Message } from "../chat/conversations.js";
import { messageOf } from "../notice.js";
import { plans } from "../plans.js";
import { tourModel } from "../tour/model.js";
import { checkStep, tourTools } from "../tour/tools.js";
import { explain } from "./failures.js";
import { settings } from "./settings.js";

/** The most requests to the model for one answer. */
export const MAX_STEPS = 50;

/** Asks whichever model is chosen, from the page. With a server route this is a `DefaultChatTransport`. */
const inPage: ChatTransport<Message> = {
  async sendMessages(request) {
    const { chosen } = settings.get();
    const tools: ToolSet = chosen ? planTools() : tourTools(plans.get(request.chatId));
    const agent = new ToolLoopAgent({
      model: chosen ? (await import("./providers.js")).connect(chosen) : tourModel(lastAsk(request.messages)),
      instructions: instructions(),
      tools,
      repairToolCall: repairPlanCall,
      // `planTransport` is the loop, and tells the model of the user's edits between two steps.
      stopWhen: isStepCount(1),
      // A wrong address should be told at once, and the user has a button to try again.
      maxRetries: 0,
    });
    const onError = (error: unknown) => (chosen ? explain(error, chosen) : messageOf(error));
    return new DirectChatTransport({ agent, onError }).sendMessages(request);
  },
  reconnectToStream: async () => null,
};

export const transport = planTransport(inPage, plans, {
  maxSteps: MAX_STEPS,
  // A script forgets nothing, so only a model is reminded.
  reconcile: () => (settings.get().chosen ? "turn" : false),
  // A model has no tool with which to mend the tour's pretend tests.
  check: ({ item }) => (settings.get().chosen ? undefined : checkStep(item)),
  review: ({ messages }) => Boolean(lastAsk(messages)?.metadata?.review),
});
