import { captureArguments, captureFile } from "../engine/arguments.js";
import { agentMethods, steerMethods, turnReplyOf, userMethods } from "../engine/methods.js";
import type { Intent } from "../engine/protocol.js";
import { longestLease } from "../model/activity.js";
import { checkChatId } from "../model/chat-id.js";
import type { ChatplanError } from "../model/error.js";
import type { Activity } from "../model/types.js";
import type { AgentsRenewer } from "../timing/renewer.js";
import type { ChatBackend } from "./chats.js";
import type { ServerPlan } from "./types.js";

export interface PlanContext {
  open(chatId: string): ChatBackend;
  /** The server's own, since a route gets a plan for every request and the last to set an activity takes over. */
  renewer: AgentsRenewer;
  /** Sees to work that nobody awaits. `inRequest` is false once the request that began it may have ended. */
  detach(work: Promise<unknown>, inRequest?: boolean): void;
  /** Hears a call's failure too, since an adapter turns the rejection into a result for the model. */
  onError(error: ChatplanError): void;
  /** For a visitor's plan: rejects unless the visitor may edit that other chat too. */
  admit?: (chatId: string) => Promise<void>;
}

export function serverPlan(
  { open, renewer, detach, onError, admit }: PlanContext,
  chatId: string,
): ServerPlan {
  checkChatId(chatId);
  const chat = open(chatId);
  const answerOf = (intent: Intent, target = chat) =>
    target.run(intent).catch((error: ChatplanError) => {
      if (error.cause !== undefined) onError(error);
      throw error;
    });
  const run = async (intent: Intent) => (await answerOf(intent)).result;
  const outputOf = async (intent: Intent) => (await answerOf(intent)).output ?? "";
  const brief = async (intent: Intent) => JSON.parse(await outputOf(intent));
  const turn = async (intent: Intent) => turnReplyOf(await answerOf(intent));

  function setActivity(activity: Activity, agent?: string): void {
    renewer.stop(chatId, agent);
    detach(chat.report(longestLease({ activity, agent })));
    if (activity !== "working") return;
    renewer.start(chatId, agent, () => {
      detach(chat.report({ activity, agent }), false);
      return true;
    });
  }

  return {
    ...agentMethods({ chatId, run, brief, turn, setActivity }),
    user: userMethods(run),
    steer: steerMethods(run),
    snapshot: async () => JSON.parse(await outputOf({ kind: "snapshot" })),
    dropped: async () => JSON.parse(await outputOf({ kind: "dropped" })),
    import: (file) => run({ kind: "import", ...captureFile(file) }),
    export(format) {
      if (format !== "json" && format !== "markdown") throw new RangeError('Export "json" or "markdown".');
      return outputOf({ kind: "export", ...captureArguments({ format }) });
    },
    fork(targetId, options) {
      checkChatId(targetId);
      const copy = answerOf({ kind: "fork", ...captureArguments({ checkpoint: options?.checkpoint }) });
      return Promise.all([copy, admit?.(targetId)]).then(async ([{ result, output: args = "" }]) =>
        result.ok ? (await answerOf({ kind: "adopt", args }, open(targetId))).result : result,
      );
    },
  };
}
