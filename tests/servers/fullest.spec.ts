import { MAX_ITEMS, MAX_NOTE, MAX_TEXT } from "../../web/src/generated/limits.js";
import { numbered, titles } from "./support/chat.js";
import { expect, onEveryServer, test } from "./support/fixtures.js";

test.use({ alone: true });

onEveryServer(() => {
  test("a plan at its limits, with its history at the budgets, loads after a restart", {
    tag: "@extra",
  }, async ({ server, chat }) => {
    test.slow();
    // One character outside Latin-1 doubles the memory of every string that JavaScript holds it in.
    const note = (round: number, bytes: number) => `語${round}`.padEnd(bytes, "n");
    const noteBytes = Math.floor(MAX_TEXT / MAX_ITEMS) - 30;
    const groups = numbered("Task", MAX_ITEMS / 10).map((title) => ({
      title,
      todos: numbered(`${title} step`, 10).map((step) => ({ title: step, note: note(0, noteBytes) })),
    }));
    expect(await chat.post("/import", { format: 3, groups })).toMatchObject({ ok: true });

    // Every write saves 2,000 steps for its checkpoint, until the oldest checkpoints are forgotten.
    for (let round = 1; round <= 6; round++) {
      await chat.post("/checkpoint", { key: `turn ${round}` });
      const rewritten = groups.slice(0, 200).map(({ title, todos }) => ({
        title,
        todos: todos.map((step) => ({ title: step.title, note: note(round, noteBytes) })),
      }));
      expect(await chat.post("/tools/todo_write", { merge: true, groups: rewritten })).toMatchObject({
        ok: true,
      });
    }
    const [first, ...others] = (await chat.snapshot()).groups;
    for (const { id } of others.slice(0, 120)) await chat.post("/user/remove", { id });
    for (let call = 0; call < 50; call++) {
      const update = { id: first?.todos[0]?.id, note: String(call).padEnd(MAX_NOTE, "語") };
      await chat.post("/agents/scout/tools/todo_update", update, { "idempotency-key": `call-${call}` });
    }

    await server.kill();
    await server.start();
    expect(await chat.post("/user/add", { title: "One more" })).toMatchObject({ ok: true });
    expect(titles(await chat.snapshot())).toHaveLength(MAX_ITEMS - 1200 + 1);
    expect(await chat.post("/rewind", { key: "turn 1" })).toMatchObject({ error: { code: "not_found" } });
  });
});
