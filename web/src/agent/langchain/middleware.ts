import {
  type AgentMiddleware,
  AIMessage,
  type BaseMessage,
  createMiddleware,
  type ToolCallHandler,
  type ToolCallRequest,
  ToolMessage,
  tool,
} from "langchain";
import { instructions, toolDefinitions } from "../tools.js";
import { isPlanTool } from "../turn/calls.js";
import { CONTINUE } from "../turn/notes.js";
import { checkOptions, type PlanSource, planOf, type TurnOptions } from "../turn/options.js";
import { standingOf } from "../turn/past.js";
import { Turn } from "../turn/turn.js";
import { callsIn, entriesOf, keepRawArguments, mend, messageOf, wasCut } from "./messages.js";
import { Session } from "./session.js";

/** What the middleware reads of LangChain's runtime. */
interface Runtime {
  configurable?: { thread_id?: string; [key: string]: unknown };
  signal?: AbortSignal;
}

export interface PlanMiddlewareOptions extends TurnOptions {
  /** Holds what the agent lays out until the user approves it. A function is asked as each turn begins. */
  review?: boolean | ((runtime: Runtime) => boolean | Promise<boolean>);
  /** The names of the app's tools that a hold stops. */
  guard?: readonly string[];
  /** A language tag, for the instructions and the tools. */
  locale?: string;
}

/**
 * For `createAgent`, last in its `middleware`: the agent keeps the plan of its `thread_id`. It adds the five
 * tools and the instructions. `plans` is one plan, or what `createPlans` gives, or anything else with a `get`.
 */
export function planMiddleware(plans: PlanSource, options: PlanMiddlewareOptions = {}): AgentMiddleware {
  const { review, guard = [], locale } = options;
  const checked = checkOptions(options);
  /** By thread, while a graph runs. */
  const sessions = new Map<string | undefined, Promise<Session>>();

  function open(messages: BaseMessage[], thread: string | undefined): Promise<Session> {
    const forget = () => void (sessions.get(thread) === opened && sessions.delete(thread));
    const { past } = standingOf(entriesOf(messages));
    const opened = planOf(plans, thread).then(
      (plan) => new Session(new Turn(plan, checked, undefined, past), forget),
    );
    opened.catch(forget);
    sessions.set(thread, opened);
    return opened;
  }

  async function inSession<Value>(
    messages: BaseMessage[],
    { configurable, signal }: Runtime,
    hook: (session: Session) => Promise<Value>,
  ): Promise<Value> {
    const thread = configurable?.thread_id;
    const session = await (sessions.get(thread) ?? open(messages, thread));
    return session.during(signal, () => hook(session));
  }

  return createMiddleware({
    name: "ChatplanMiddleware",
    // They only tell the model what there is: wrapToolCall answers them.
    tools: toolDefinitions({ locale }).map(({ parameters, ...about }) =>
      tool(() => "", { ...about, schema: parameters }),
    ),

    beforeModel: {
      canJumpTo: ["end"],
      async hook({ messages }, runtime) {
        const { ask, position, endsOnWords } = standingOf(entriesOf(messages));
        const thread = runtime.configurable?.thread_id;
        if (ask) (await sessions.get(thread))?.close();
        return inSession(messages, runtime, async (session) => {
          const { turn } = session;
          session.pending.clear();
          if (ask)
            await turn.begin(ask, { review: typeof review === "function" ? await review(runtime) : review });
          if (turn.stepsLeft > 0) {
            const news = await turn.news(position);
            return { messages: (endsOnWords ? [...news, CONTINUE] : news).map(messageOf) };
          }
          await turn.run.end("idle");
          session.close();
          return { jumpTo: "end" as const };
        });
      },
    },

    wrapModelCall: (request, handler) =>
      inSession(request.state.messages, request.runtime, async (session) => {
        const gap = request.systemMessage.text ? "\n\n" : "";
        const systemMessage = request.systemMessage.concat(gap + instructions({ locale }));
        const response = await handler({ ...request, systemMessage, messages: mend(request.messages) });
        // A structured response comes as another kind of value.
        if (!AIMessage.isInstance(response)) return response;
        keepRawArguments(response);
        session.turn.count(1);
        session.response = response;
        session.pending = new Set(callsIn(response).map(({ id }) => id));
        return response;
      }),

    wrapToolCall: (request, handler) =>
      inSession(request.state.messages, request.runtime, async (session) => {
        const result = await answerCall(session, guard, request, handler);
        session.pending.delete(request.toolCall.id);
        return result;
      }),

    afterAgent: {
      canJumpTo: ["tools"],
      hook: ({ messages }, runtime) =>
        inSession(messages, runtime, async (session) => {
          const { turn, response } = session;
          const said = response && messages.at(-1)?.id === response.id && !wasCut(response);
          const notes = said ? await turn.reconcile(response.text) : [];
          // With no call to run, `tools` leads to the start of the loop. A jump to `model` would pass the app's limits by.
          if (notes.length > 0) return { messages: notes.map(messageOf), jumpTo: "tools" as const };
          await turn.run.end("idle");
          session.close();
          return undefined;
        }),
    },
  });
}

async function answerCall(
  session: Session,
  guard: readonly string[],
  request: ToolCallRequest,
  handler: ToolCallHandler,
) {
  const { id, name } = request.toolCall;
  if (!isPlanTool(name) && !guard.includes(name)) return handler(request);
  const { texts, calls } = await session.apply(request.state.messages);
  if (isPlanTool(name)) {
    // With no schema to hold the arguments to, since the engine has mended them.
    const answering = tool(() => texts.get(id), { name, description: name, schema: { type: "object" } });
    return handler({ ...request, tool: answering });
  }
  const content = await calls.refusal();
  return content
    ? new ToolMessage({ content, name, tool_call_id: id ?? "", status: "error" })
    : handler(request);
}
