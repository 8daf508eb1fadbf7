import { ChatplanError, type ServerPlan } from "chatplan/server";
import { plans } from "../../../../lib/plans";

interface Context {
  params: Promise<{ id: string }>;
}

export async function POST(request: Request, { params }: Context) {
  const { id } = await params;
  return plans.open(request, id).then(runAgent, refuse);
}

export async function DELETE(request: Request, { params }: Context) {
  const { id } = await params;
  return plans.open(request, id).then(deleteChat, refuse);
}

/** Stands in for your model's loop: it makes the calls that a model would, and gives what a model would read. */
async function runAgent(plan: ServerPlan): Promise<Response> {
  plan.setActivity("working");
  try {
    const todos = [{ title: "Book the train" }, { title: "Book the hotel" }, { title: "Rent a car" }];
    const result = await plan.call("todo_write", { groups: [{ title: "Plan the trip", todos }] });
    return new Response(result.text);
  } finally {
    plan.setActivity("idle");
  }
}

/** The plan goes before your own rows, so that a failure leaves a chat which can be deleted again. */
async function deleteChat({ chatId }: ServerPlan): Promise<Response> {
  await plans.delete(chatId);
  return new Response("Deleted.");
}

function refuse(error: unknown): Response {
  if (error instanceof ChatplanError && error.code === "denied")
    return new Response("Not yours.", { status: 403 });
  throw error;
}
