// A named import of `pruneMessages` would keep the whole entry from loading beside a version that lacks it.
import * as ai from "ai";
import type { Convert } from "./prompt.js";

/** What `pruneMessages` takes beside the messages. */
export type Prune = Omit<Parameters<typeof ai.pruneMessages>[0], "messages">;

/** How the page's messages become the model's, for an app that leaves that to planTurn. */
export function converterOf(
  tools: ai.ToolSet | undefined,
  convert: Convert<ai.UIMessage> = (messages) => ai.convertToModelMessages(messages, { tools }),
  prune?: Prune,
): Convert<ai.UIMessage> {
  if (!prune) return convert;
  if (!ai.pruneMessages) throw new TypeError("planTurn needs ai 5.0.71 or later to prune.");
  return async (messages) => ai.pruneMessages({ ...prune, messages: await convert(messages) });
}
