import { captureArguments, captureFile } from "../engine/arguments.js";
import { agentMethods, steerMethods, turnReplyOf, userMethods } from "../engine/methods.js";
import type { Intent } from "../engine/protocol.js";
import type { Plan, RefusedChange } from "../model/types.js";
import { NONE } from "../snapshot/mirror.js";
import type { Chat } from "./chat.js";
import type { Context } from "./context.js";
import { importIfAllowed } from "./import.js";
import { NOTHING } from "./status.js";

/** A plan's public face. Every method captures its arguments and takes its place in line before it returns. */
export function createPlan(chat: Chat, context: Context, chatOf: (chatId: string) => Chat): Plan {
  const { mirror } = chat.replica;
  const run = (intent: Intent) => {
    chat.use();
    return chat.call(intent);
  };
  const resultOf = async (intent: Intent) => (await run(intent)).result;
  const outputOf = async (intent: Intent) => (await run(intent)).output ?? "";
  const edit = async (intent: Intent) => {
    const result = await resultOf(intent);
    if (result.ok) context.edited();
    return result;
  };

  return {
    ...agentMethods({
      chatId: chat.id,
      run: resultOf,
      brief: async (intent) => JSON.parse(await outputOf(intent)),
      async turn(intent, turn) {
        const reply = turnReplyOf(await run(intent));
        chat.activity.followTurn(reply, reply.turn ?? turn, intent.agent);
        return reply;
      },
      setActivity(activity, agent) {
        chat.use();
        chat.activity.set(activity, agent);
      },
    }),
    user: userMethods(edit),
    steer: steerMethods(edit),
    warm: () => chat.warm(),
    syncNow: () => chat.syncNow(),
    fork(chatId, options) {
      const target = chatOf(chatId);
      target.use();
      const copy = run({ kind: "fork", ...captureArguments({ checkpoint: options?.checkpoint }) });
      return target.adopt(copy).then(({ result }) => result);
    },
    import: (file) => importIfAllowed(chat, () => edit({ kind: "import", ...captureFile(file) })),
    export(format) {
      if (format !== "json" && format !== "markdown") throw new RangeError('Export "json" or "markdown".');
      return outputOf({ kind: "export", ...captureArguments({ format }) });
    },
    async dismissRefused(change?: RefusedChange) {
      // As a handler it gets an event, which has no number.
      const n = change && mirror.numbers.get(change);
      await run({ kind: "dismiss", ...(n && captureArguments({ n })) });
    },
    ready() {
      chat.use();
      return chat.look();
    },
    snapshot: () => (chat.shutOut ? NOTHING : mirror.snapshot()),
    removed: () => (chat.shutOut ? NONE : mirror.removed()),
    dropped: () => (chat.shutOut ? NONE : mirror.dropped()),
    status: () => chat.status(),
    subscribe(listener) {
      chat.use();
      const unsubscribe = chat.subscribe(listener);
      return () => {
        // A framework often subscribes again at once, which should not cost a new socket.
        if (chat.sync?.running) chat.use();
        unsubscribe();
      };
    },
  };
}
