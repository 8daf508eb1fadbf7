import { plans } from "../../../lib/plans";
import { currentChat } from "../../../lib/session";

/** Stands in for your model's loop: it makes the calls that a model would, and gives what a model would read. */
export async function POST() {
  const chatId = await currentChat();
  if (!chatId) return new Response("Sign in first.", { status: 401 });
  const plan = plans.get(chatId);
  plan.setActivity("working");
  try {
    const todos = [{ title: "Book the train" }, { title: "Book the hotel" }, { title: "Rent a car" }];
    const result = await plan.call("todo_write", { groups: [{ title: "Plan the trip", todos }] });
    return new Response(result.text);
  } finally {
    plan.setActivity("idle");
  }
}
