import type { AgentPlan } from "chatplan";

/** Stands in for your model's loop: it makes the calls that a model would, and gives what a model would read. */
export async function runAgent(plan: AgentPlan): Promise<string> {
  plan.setActivity("working");
  try {
    const todos = [{ title: "Book the train" }, { title: "Book the hotel" }, { title: "Rent a car" }];
    return (await plan.call("todo_write", { groups: [{ title: "Plan the trip", todos }] })).text;
  } finally {
    plan.setActivity("idle");
  }
}
