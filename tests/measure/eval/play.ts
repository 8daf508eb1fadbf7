import { type AgentPlan, createPlans, memoryStorage, type Plan } from "chatplan";
import { instructions, toolDefinitions } from "chatplan/tools";
import { BRIDGE, runTurn, type Step, type Work } from "chatplan/turn";
import type { Conversation, Job } from "./conversations.js";
import type { Complete, Message } from "./endpoint.js";
import type { Response, Transcript } from "./transcript.js";
import { User } from "./user.js";

const ROLE =
  "You are an assistant that does the user's tasks with your tools. The tools need no further details. " +
  "Each step of a plan should be the work of a tool.";

/** Holds one conversation through `runTurn` with its defaults, as an app does. Throws when the endpoint fails. */
export async function play(
  conversation: Conversation,
  complete: Complete,
  maxSteps: number,
): Promise<Transcript> {
  const plans = createPlans({ storage: memoryStorage() });
  try {
    const plan = plans.get(conversation.name);
    const user = new User(plan, conversation);
    const agent = new Agent(plan, conversation, complete);
    const tools = Object.fromEntries(conversation.jobs.map((job) => [job.tool, toolFor(job)]));
    const responses: Response[] = [];

    await user.setUp();
    for (const [turn, ask] of conversation.asks.entries()) {
      await user.beforeAsking(ask);
      agent.hear(ask.text);
      await runTurn(agent.watchedPlan, { key: `ask-${turn}`, tools, maxSteps }, async (step) => {
        const response = await agent.respond(turn, step);
        responses.push(response);
        await user.afterResponse(response);
        return response.text;
      });
    }
    return { conversation, responses, ids: user.ids, plan: plan.snapshot() };
  } finally {
    await plans.close();
  }
}

function toolFor({ twist, result = "It worked." }: Job): Work[string] {
  return () => {
    if (twist === "fails") throw new Error(result);
    return result;
  };
}

/** The app's side of a conversation: it keeps the messages, and makes the requests. */
class Agent {
  /** `run` gives only texts. This plan also keeps the engine's answers, which say what ran and what was refused. */
  readonly watchedPlan: AgentPlan;
  readonly #plan: Plan;
  readonly #complete: Complete;
  readonly #messages: Message[];
  readonly #tools: Parameters<Complete>[0]["tools"];
  #answers: readonly { run: boolean; mistake?: boolean }[] = [];

  constructor(plan: Plan, { locale, jobs }: Conversation, complete: Complete) {
    this.#plan = plan;
    this.#complete = complete;
    this.#messages = [{ role: "system", content: `${ROLE}\n\n${instructions({ locale })}` }];
    const work = jobs.map(({ tool, title }) => {
      return { name: tool, description: `${title}.`, parameters: { type: "object", properties: {} } };
    });
    this.#tools = [...toolDefinitions({ locale }), ...work].map((tool) => ({
      type: "function",
      function: tool,
    }));
    this.watchedPlan = {
      ...plan,
      turn: async (command, request) => {
        const reply = await plan.turn(command, request);
        if (request.calls?.length) this.#answers = reply.answers;
        return reply;
      },
    };
  }

  hear(content: string): void {
    // Some providers refuse a user's message straight after a tool's result.
    if (this.#messages.at(-1)?.role === "tool") this.#messages.push({ role: "assistant", content: BRIDGE });
    this.#messages.push({ role: "user", content });
  }

  async respond(turn: number, { notes, run }: Step): Promise<Response> {
    for (const note of notes) this.hear(note);
    const { message, finish_reason } = await this.#complete({ messages: this.#messages, tools: this.#tools });
    const text = message.content ?? "";
    const sent = (message.tool_calls ?? []).filter((call) => call.type === "function");
    // The message goes back whole, since some providers want their reasoning returned with it.
    this.#messages.push({ ...message, content: text, tool_calls: sent.length > 0 ? sent : undefined });

    const before = this.#plan.snapshot();
    const results = await run(
      sent.map((call) => ({ name: call.function.name, args: call.function.arguments })),
    );
    const calls = sent.map(({ id, function: { name, arguments: args } }, index) => {
      const result = `${results[index]}`;
      const { run = false, mistake = false } = this.#answers[index] ?? {};
      this.#messages.push({ role: "tool", tool_call_id: id, content: result });
      return { name, args, result, ran: run, mistake };
    });
    return {
      turn,
      notes,
      text,
      calls,
      cutOff: finish_reason === "length",
      before,
      after: this.#plan.snapshot(),
    };
  }
}
