import { streamText } from "ai";
import { planTools, planTurn } from "chatplan/ai-sdk";
import { delegateTool } from "../../web/examples/sub-agents/delegate.js";
import { advance, expect, gate, idOf, results, test, told, workOf, write } from "./fixtures.js";
import { openaiModel } from "./transports.js";

test("the lead hands two steps to scouts, who work side by side and leave links", async ({ model, plan }) => {
  const steps = ["Flights", "Hotels"];
  const gates = { Flights: gate(), Hotels: gate() };
  model.play(async (request) => {
    const [ask] = told(request);
    const made = results(request).length;
    if (ask === "Go") {
      const delegated = steps.map((task) => ({ name: "delegate", args: { task } }));
      return made === 0
        ? { calls: [write(...steps), ...delegated] }
        : { text: results(request).slice(1).join() };
    }
    const start = { name: "todo_update", args: { id: idOf(plan, ask), status: "in_progress" } };
    if (made === 0) return { calls: [{ name: "search", args: { query: ask } }, start] };
    await gates[ask].pause();
    return made === 2 ? { calls: [advance(plan, ask)] } : { text: `${ask} found` };
  });
  const tools = { ...planTools(plan), delegate: delegateTool(openaiModel(model), plan) };
  const messages = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
  const stream = planTurn(plan, { messages }, (turn) =>
    streamText({ ...turn, model: openaiModel(model), tools }),
  );

  await Promise.all([gates.Flights.reached, gates.Hotels.reached]);
  const stepsAs = (status: string) =>
    steps.map((title, at) => ({
      title,
      status,
      agent: `Scout ${at + 1}`,
      links: [{ title: `Offers for ${title}` }],
    }));
  expect(plan.snapshot().groups[0].todos).toMatchObject(stepsAs("in_progress"));
  for (const { release } of Object.values(gates)) release();
  await stream.pipeTo(new WritableStream());

  expect(plan.snapshot().groups[0].todos).toMatchObject(stepsAs("done"));
  expect(steps.map((title) => workOf(plan, title))).toEqual([["search 0/1"], ["search 0/1"]]);
  expect(results(model.requests.at(-1)).slice(1)).toEqual(["Flights found", "Hotels found"]);
  expect(plan.status().activity).toBe("idle");
});
