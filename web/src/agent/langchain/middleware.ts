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
import { standingOf } from "../turn/standing.js";
import { type Beginning, Turn } from "../turn/turn.js";
import { entriesOf, keepRawArguments, mend, messageOf, turnOf, wasCut, withTurn } from "./messages.js";
import { hasFailed, isFailure } from "./results.js";
import { Session } from "./session.js";
import { realName, restoreCalls } from "./stopped.js";

/** What the middleware reads of LangChain's runtime. */
interface Runtime {
  configurable?: { thread_id?: string; [key: string]: unknown };
  signal?: AbortSignal;
}

export interface PlanMiddlewareOptions extends TurnOptions {
  /** Holds what the agent lays out until the user approves it. A function is asked as each turn begins. */
  review?: boolean | ((runtime: Runtime) => boolean | Promise<boolean>);
  /** The app's tools that no hold stops, such as those that only read. */
  unguarded?: readonly string[];
  /** A language tag, for the instructions and the tools. */
  locale?: string;
}

/**
 * For `createAgent`, last in its `middleware`: the agent keeps the plan of its `thread_id`. It adds the five
 * tools and the instructions. `plans` is one plan, or what `createPlans` gives, or anything else with a `get`.
 */
export function planMiddleware(plans: PlanSource, options: PlanMiddlewareOptions = {}): AgentMiddleware {
  const { review, unguarded = [], locale } = options;
  const checked = checkOptions(options);
  /** By turn, while its graph runs. */
  const sessions = new Map<string | undefined, Promise<Session>>();

  async function open({ configurable }: Runtime, beginning: Beginning, onOver: () => void): Promise<Session> {
    const turn = new Turn(await planOf(plans, configurable?.thread_id), checked);
    await turn.begin(beginning);
    return new Session(turn, unguarded, onOver);
  }

  async function begin(key: string, runtime: Runtime): Promise<Session> {
    const beginning = { key, review: typeof review === "function" ? await review(runtime) : review };
    const session: Session = await open(runtime, beginning, () => sessions.delete(session.turn.id));
    sessions.set(session.turn.id, Promise.resolve(session));
    return session;
  }

  /** An answer that was begun without this middleware names no turn, and goes by its thread. */
  function sessionOf(messages: BaseMessage[], runtime: Runtime): Promise<Session> {
    const turn = turnOf(messages);
    const key = turn ?? runtime.configurable?.thread_id;
    const forget = () => void (sessions.get(key) === session && sessions.delete(key));
    const session = sessions.get(key) ?? open(runtime, { resume: true, turn }, forget);
    session.catch(forget);
    sessions.set(key, session);
    return session;
  }

  async function inSession<Value>(
    messages: BaseMessage[],
    runtime: Runtime,
    hook: (session: Session) => Promise<Value>,
  ): Promise<Value> {
    const session = await sessionOf(messages, runtime);
    return session.during(runtime.signal, () => hook(session));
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
        const session = await (ask ? begin(ask, runtime) : sessionOf(messages, runtime));
        return session.during(runtime.signal, async () => {
          const { turn } = session;
          session.pending.clear();
          const changed = [...restoreCalls(messages), ...(ask ? [withTurn(messages, turn.id)] : [])];
          const mayAsk = turn.stepsLeft > 0;
          const notes = mayAsk ? await turn.notes(position) : [];
          if (mayAsk && !turn.signal.aborted) {
            return { messages: [...changed, ...(endsOnWords ? [...notes, CONTINUE] : notes).map(messageOf)] };
          }
          await turn.end();
          return { messages: changed, jumpTo: "end" as const };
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
        await session.receive(response, request.tools);
        return response;
      }),

    wrapToolCall: (request, handler) =>
      inSession(request.state.messages, request.runtime, async (session) => {
        const result = await answerCall(session, request, handler);
        session.pending.delete(request.toolCall.id);
        return result;
      }),

    afterAgent: {
      canJumpTo: ["tools"],
      hook: ({ messages }, runtime) =>
        inSession(messages, runtime, async (session) => {
          const { turn, response } = session;
          const said = response && messages.at(-1)?.id === response.id && !wasCut(response);
          const notes = said ? await turn.finish(response.text) : [];
          // With no call to run, `tools` leads to the start of the loop. A jump to `model` would pass the app's limits by.
          if (notes.length > 0) return { messages: notes.map(messageOf), jumpTo: "tools" as const };
          await turn.end();
          session.close();
          return undefined;
        }),
    },
  });
}

async function answerCall(session: Session, request: ToolCallRequest, handler: ToolCallHandler) {
  const { toolCall, state, runtime } = request;
  const name = realName(toolCall);
  const finish = session.track(state.messages, toolCall);
  let failed: boolean | undefined;
  try {
    const { run, text, stopped } = await session.answer(state.messages, toolCall);
    if (stopped)
      return new ToolMessage({ content: text, name, tool_call_id: toolCall.id ?? "", status: "error" });
    // With no schema to hold the arguments to, since the engine has mended them.
    if (!run)
      return await handler({
        ...request,
        tool: tool(() => text, { name, description: name, schema: { type: "object" } }),
      });
    const result = await handler(request);
    // LangChain answers a call that names no tool by itself.
    if (request.tool) failed = hasFailed(result);
    return result;
  } catch (error) {
    if (!isPlanTool(name) && isFailure(error) && !runtime.signal?.aborted) failed = true;
    throw error;
  } finally {
    await finish(failed === undefined ? undefined : { tool: name, failed });
  }
}
