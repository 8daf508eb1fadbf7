import type { Plan } from "chatplan";
import type { PlanTool, Step } from "./task.js";

type Texts = Pick<PlanTool, "instructions" | "definitions">;

/** The real engine. The model knows a step's id only from the text of a result. */
export function chatplanTool(plan: Plan, texts: Texts, { notes }: { notes: boolean }): PlanTool {
  const items = () => plan.snapshot().groups.flatMap(({ todos }) => todos);
  const layOut = (steps: readonly Step[]) =>
    [...new Set(steps.map(({ group }) => group))].map((title) => ({
      title,
      todos: steps
        .filter(({ group }) => group === title)
        .map((step) => ({
          title: step.title,
          status: step === steps[0] ? "in_progress" : undefined,
          note: notes ? step.note : undefined,
        })),
    }));
  return {
    ...texts,
    callFor(steps, done, results) {
      if (done === 0) return { name: "todo_write", args: { groups: layOut(steps) } };
      const lines = results.join("\n").split("\n");
      const idOf = (step?: Step) => step && lines.find((line) => line.endsWith(step.title))?.split(" ")[0];
      return {
        name: "todo_update",
        args: { id: idOf(steps[done - 1]), status: "done", next: idOf(steps[done]) },
      };
    },
    async run({ name, args }) {
      const { text } = await plan.call(name, JSON.stringify(args));
      const open = items().find(({ status }) => status !== "done");
      if (open && open.status !== "in_progress") throw new Error(`"${open.title}" did not start: ${text}`);
      return text;
    },
    done: () => items().filter(({ status }) => status === "done").length,
  };
}

export interface Todo {
  content: string;
  status: string;
}

/** A tool that takes the whole list each time. `write` gives its result, and the list that it then holds. */
export function wholeListTool(
  texts: Texts,
  write: (todos: Todo[]) => Promise<{ text: string; todos: Todo[] }>,
): PlanTool {
  let held: Todo[] = [];
  return {
    ...texts,
    callFor(steps, done) {
      const status = (at: number) => (at < done ? "completed" : at === done ? "in_progress" : "pending");
      const todos = steps.map(({ title }, at) => ({ content: title, status: status(at) }));
      return { name: "write_todos", args: { todos } };
    },
    async run({ args }) {
      const { text, todos } = await write((args as { todos: Todo[] }).todos);
      held = todos;
      return text;
    },
    done: () => held.filter(({ status }) => status === "completed").length,
  };
}

const BARE = {
  name: "write_todos",
  description:
    "Replace the to-do list that the user sees. Use it for tasks of several steps. Send every item each time, keep exactly one in_progress, and mark each completed as soon as it is done.",
  parameters: {
    type: "object",
    properties: {
      todos: {
        type: "array",
        items: {
          type: "object",
          properties: {
            content: { type: "string" },
            status: { type: "string", enum: ["pending", "in_progress", "completed"] },
          },
          required: ["content", "status"],
        },
      },
    },
    required: ["todos"],
  },
};

/** The least that such a tool can be: one short definition, no instructions, and one word of result. */
export const bareTool = (): PlanTool =>
  wholeListTool({ instructions: "", definitions: [BARE] }, async (todos) => ({ text: "OK", todos }));
