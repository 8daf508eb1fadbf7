import { expect, test } from "./fixtures.js";
import { gate } from "./scripts.js";

// The model's server refuses what the providers do, so each test ends by asking it for its rejections.

const key = "right-key";
const LIST = { name: "todo_list" };

for (const provider of ["Anthropic", "OpenAI"]) {
  test(`${provider}: no request ends a message in thinking, or changes what came before any`, async ({
    demo,
    model,
    page,
  }) => {
    const working = gate();
    model.play([
      { thinking: "I should look first.", text: "Looking.", calls: [LIST], pause: working.pause },
      { thinking: "Still empty.", calls: [LIST] },
      { thinking: "Now to read it again.", calls: [LIST], pause: gate().pause },
    ]);
    await demo.useModel({ provider, address: model.url, key, remember: true });
    await demo.send("Hello");
    await expect(demo.log).toContainText("Looking.");
    await demo.addItem("Water the plants");
    working.open();
    await expect(demo.log.locator("pre", { hasText: "todo_list" })).toHaveCount(3);
    await demo.button("Stop").click();

    model.play([{ thinking: "A long thought.", truncated: true }]);
    await demo.send("Go on");
    await expect(demo.failure).toContainText("token limit");
    await page.reload();
    model.play([{ thinking: "Nothing to say." }, { thinking: "At last.", text: "Shall I water them?" }]);
    await demo.button("Try again").click();
    await expect(demo.failure).toContainText("empty reply");
    await demo.send("Are you there?");
    await expect(demo.log).toContainText("Shall I water them?");
    expect(JSON.stringify(model.requests.at(-1).body)).toMatch(/"type":"(thinking|reasoning)"/);
    expect(model.rejections).toEqual([]);
  });
}

test("one chat goes from the tour through every provider, whatever ids each gave its calls", async ({
  demo,
  model,
}) => {
  await demo.startTour();
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText("Find the cause");
  await demo.button("Stop").click();
  for (const [turn, [provider, id]] of [
    ["OpenAI-compatible", "functions.todo_list:0"],
    ["OpenAI-compatible", "functions.todo_list:0"],
    ["Anthropic", `toolu_${"x".repeat(70)}`],
    ["OpenAI", "call_0"],
    ["OpenAI-compatible", "call_0"],
    ["Anthropic", "toolu_1"],
  ].entries()) {
    model.play([{ thinking: "Let me look.", calls: [{ ...LIST, id }] }, { text: `Is ${turn} right?` }]);
    await demo.useModel({ provider, address: model.url, key });
    await demo.send("What is left?");
    await expect(demo.log).toContainText(`Is ${turn} right?`);
  }
  expect(model.rejections).toEqual([]);
});
