import { startModel } from "../../agent/model-server.js";
import { byCookie, expectAccountsApart } from "../../support/accounts.js";
import { expect, expectWorkingPanel, INSTALL_MS, test } from "./consumer.js";

test("the Next.js example builds, and its agent keeps the plan through a server route", async ({
  consumer,
  page,
}) => {
  test.setTimeout(INSTALL_MS);
  const app = await consumer.install("web/examples/next");
  await consumer.run(app, ["npm", "run", "build"]);

  const groups = [{ title: "Plan the trip", todos: [{ title: "Book the train", status: "in_progress" }] }];
  const step = page.getByRole("checkbox", { name: "Book the train" });
  const model = await startModel([
    { calls: [{ name: "todo_write", args: { groups } }] },
    async () => {
      await page.getByText("Working", { exact: true }).waitFor();
      const id = await page
        .locator("chatplan-panel")
        .evaluate(({ plan }) => plan.snapshot().groups[0].todos[0].id);
      return { calls: [{ name: "todo_update", args: { id, status: "done" } }] };
    },
    { text: "The train is booked." },
  ]);
  try {
    await page.goto(
      await consumer.serve(app, ["npm", "start", "--", "--port", "0"], { MODEL_URL: model.url }),
    );
    await expect(page.getByText("No tasks yet")).toBeVisible();
    await page.getByRole("textbox", { name: "Message" }).fill("Plan my trip");
    await page.keyboard.press("Enter");
    await expect(page.getByText("The train is booked.")).toBeVisible();
    await page.getByRole("button", { name: "Plan the trip 1 of 1 done" }).click();
    await expect(step).toBeChecked();
    expect(model.requests[0].tools).toHaveLength(5);
    expect(model.requests[0].system).toContain("todo_write");
    expect(model.rejections).toEqual([]);
    await expectWorkingPanel(page);
    await expectAccountsApart(page, { visitAs: byCookie(page.url()) });
  } finally {
    await model.close();
  }
});
