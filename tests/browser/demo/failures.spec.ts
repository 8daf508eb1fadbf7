import { expect, test } from "./fixtures.js";
import { diligent } from "./scripts.js";

test("a failure outlives a reload, and Try again goes on from where the answer stopped", async ({
  demo,
  model,
  page,
}) => {
  const started: string[] = [];
  const work = diligent(started);
  const faults = [
    { error: { status: 429, message: "Slow down." } },
    { text: "Half of an answer", drop: "end" as const },
  ];
  model.play((request) => (started.length === 1 && faults.shift()) || work(request));
  await demo.useModel({ provider: "Anthropic", address: model.url, key: "right-key", remember: true });
  await demo.send("Write the post");
  await expect(demo.failure).toContainText("is limiting requests (429): “Slow down.” Wait a minute");
  const second = await demo.newTab();
  await expect(second.failure).toContainText("429");
  await page.reload();
  await expect(demo.failure).toContainText("429");

  await demo.button("Try again").click();
  await expect(demo.failure).toContainText("closed the stream before the answer was complete");
  await expect(demo.rows("done")).toHaveText("Draft it");
  await demo.button("Try again").click();
  for (const tab of [demo, second]) {
    await expect(tab.log).toContainText("All finished.");
    await expect(tab.log).not.toContainText("Half of");
    await expect(tab.failure).toHaveCount(0);
  }
  expect(started).toEqual(["Draft it", "Translate it", "Publish it"]);
  expect(model.rejections).toEqual([]);
});
