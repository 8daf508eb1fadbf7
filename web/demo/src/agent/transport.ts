import { type ChatTransport, DirectChatTransport, isStepCount, ToolLoopAgent, type ToolSet } from "ai";
import { planTools, planTransport, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { lastAsk, type Message } from "../chat/conversations.js";
import { reviewFirst } from "../chat/drafts.js";
import { messageOf } from "../notice.js";
import { plans } from "../plans.js";
import { tourModel } from "../tour/model.js";
import { Tour } from "../tour/script.js";
import { checkStep, tourTools } from "../tour/tools.js";
import { explain } from "./failures.js";
import { settings } from "./settings.js";

/** The most requests to the model for one answer. */
export const MAX_STEPS = 50;

/** Asks whichever model is chosen, from the page. With a server route this is a `DefaultChatTransport`. */
const inPage = (tour: Tour): ChatTransport<Message> => ({
  async sendMessages(request) {
    const { chosen } = settings.get();
    const tools: ToolSet = chosen ? planTools() : tourTools(plans.get(request.chatId));
    const agent = new ToolLoopAgent({
      model: chosen ? (await import("./providers.js")).connect(chosen) : tourModel(tour),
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
});

/** The tour remembers one answer, so each gets its own. An app with only a model calls `planTransport` once. */
export const transport: ChatTransport<Message> = {
  sendMessages(request) {
    const review = wantsReview(lastAsk(request.messages));
    const tour = new Tour(plans.get(request.chatId), request.messages, review);
    return planTransport(inPage(tour), plans, {
      maxSteps: MAX_STEPS,
      review,
      // A script forgets nothing, so only a model is reminded.
      reconcile: () => (settings.get().chosen ? "turn" : false),
      // A model has no tool with which to mend the tour's pretend tests.
      check: ({ item }) => (settings.get().chosen ? undefined : checkStep(item)),
    }).sendMessages(request);
  },
  reconnectToStream: async () => null,
};

/**
 * "Review first" is read as each answer begins, so it holds for a new message, an edited one and a regenerate alike.
 * Of the panel's messages, only an added item asks for something new. The others say to go on.
 */
function wantsReview(ask: Message | undefined): boolean {
  const { reason, review = false } = ask?.metadata ?? {};
  const asksForMore = !reason || reason === "added";
  return review || (asksForMore && reviewFirst.get());
}
