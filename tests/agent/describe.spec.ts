import { describePlanPart, isPlanPart, withoutPlanParts } from "chatplan/ai-sdk";
import { expect, idOf, test, write } from "./fixtures.js";

const call = (tool: string, input?: unknown) => ({
  type: `tool-${tool}`,
  toolCallId: "a",
  state: "input-streaming",
  input,
});

test("a call is one line, with the titles that its ids stand for", async ({ plan }) => {
  await plan.call("todo_write", write("Book $& {}", "Pack").args);
  const input = { id: idOf(plan, "Book $& {}"), status: "done", next: idOf(plan, "Pack") };
  const lines = [undefined, "es-MX"].map((locale) =>
    describePlanPart(call("todo_update", input), { locale, snapshot: plan.snapshot() }),
  );
  expect(lines).toEqual(["Finish “Book $& {}”, then start “Pack”", "Terminar «Book $& {}» y empezar «Pack»"]);
});

test("a skip is not called a finish", () => {
  const skip = call("todo_update", { status: "skipped" });
  expect([describePlanPart(skip), describePlanPart(skip, { locale: "es" })]).toEqual([
    "Skip a step",
    "Omitir un paso",
  ]);
});

test("arguments that are half sent, or of any shape, still give a line", () => {
  for (const input of [undefined, null, "text", { id: 7, status: "constructor", title: {} }]) {
    expect(describePlanPart(call("todo_update", input))).toBe("Update a step");
  }
  expect(describePlanPart({ type: "dynamic-tool", toolName: "todo_add", input: { title: "Book" } })).toBe(
    "Add “Book”",
  );
});

test("the app's own parts are not the plan's, and a stored reminder with no kind in its id is", () => {
  const steering = (id: string) => ({
    type: "steering-message",
    id,
    parts: [{ type: "text", text: "Left: Book" }],
  });
  for (const part of [
    call("todo_fetch"),
    steering("mine"),
    { type: "text", text: "Hi" },
    { type: "data-weather" },
  ]) {
    expect([isPlanPart(part), describePlanPart(part)]).toEqual([false, undefined]);
  }
  expect(describePlanPart(steering("chatplan-x7Kq"))).toBe("Check what is left");
});

test("a message to draw has neither plan calls nor stopped work, and keeps every real failure", () => {
  const failed = (errorText: string) => ({ type: "tool-deploy", state: "output-error", errorText });
  const kept = [
    { type: "text", text: "Not run. Yet." },
    failed("The disk is full."),
    failed("Not run. The plan could not be read or saved (timeout)."),
  ];
  const message = {
    id: "answer",
    parts: [call("todo_list"), failed("Not run. The user must approve it."), ...kept],
  };
  const drawn = withoutPlanParts(message);
  expect([drawn, message.parts.length]).toEqual([{ id: "answer", parts: kept }, 5]);
  expect(withoutPlanParts(drawn)).toBe(drawn);
});
