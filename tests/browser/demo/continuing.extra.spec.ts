import { DATABASE, EXPORT, LOGIN, OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";
import { gate } from "./scripts.js";

const key = "right-key";

test("an added item starts one turn, in the tab where it was added, with the model that another chose", async ({
  demo,
  model,
}) => {
  model.play(() => ({ text: "Shall I?" }));
  const second = await demo.newTab();
  await demo.useModel({ address: model.url, key });
  await expect(second.button("Model: test-model")).toBeVisible();
  await second.addItem("Water the plants");
  for (const tab of [demo, second]) await expect(tab.log).toContainText("Shall I?");
  await second.expectIdle();

  await demo.addItem("Feed the cat");
  await expect(demo.log.getByText("Shall I?")).toHaveCount(2);
  await expect(demo.rows("done")).toHaveCount(0);
  expect(model.requests.map(({ messages }) => messages.at(-1).text)).toEqual([
    expect.stringMatching(/The user added \w+ "Water the plants"/),
    expect.stringMatching(/The user added \w+ "Feed the cat"/),
  ]);
});

test("importing a plan starts nothing, and an item added to it is all that is taken up", async ({
  demo,
  page,
}) => {
  await demo.setPace("Fast");
  const choosing = page.waitForEvent("filechooser");
  await demo.panel.getByRole("button", { name: /^Import/ }).click();
  const buffer = Buffer.from("## The move\n\n- [ ] Pack\n- [ ] Drive\n\n---\n\n- [ ] Call the landlord\n");
  await (await choosing).setFiles({ name: "plan.md", mimeType: "text/markdown", buffer });
  await expect(demo.rows("pending")).toHaveCount(3);

  await demo.addItem("Buy tape");
  await expect(demo.log).toContainText("“Pack” is still open.");
  await expect(demo.log.locator(".event")).toHaveText(/I added “Buy tape”/);
  await expect(demo.rows("pending")).toHaveText(["Pack", "Drive", "Call the landlord"]);

  await demo.button("Continue").click();
  await expect(demo.log).toContainText("4 items were skipped, not done");
});

test("after Stop, neither an added item nor a new ask takes up the stopped work, and Continue does", async ({
  demo,
  page,
}) => {
  await demo.startAndStopTour();
  await demo.addItem("Water the plants");
  await expect(demo.lastAnswer).toContainText("“Reproduce the bug” is still open.");
  await demo.ask(EXPORT);
  await expect(demo.lastAnswer).toContainText("All 12 tests pass.");

  await page.getByLabel("Review first").check();
  await demo.ask(LOGIN);
  await demo.ask(DATABASE);
  await demo.button("Approve: The database is chosen").click();
  await expect(demo.lastAnswer).toContainText("I recommend SQLite.");
  await demo.expectIdle();
  await expect(demo.log).not.toContainText("Reproduced it");

  await demo.button("Continue").click();
  await expect(demo.lastAnswer).toContainText("Deployed, with no new errors.");
});

test("after Stop, a model is asked for the added item alone, and is not reminded of the rest", async ({
  demo,
  model,
}) => {
  const todos = [{ title: "Draft it", status: "in_progress" }, "Publish it"];
  model.play([
    { calls: [{ name: "todo_write", args: { groups: [{ title: "The post is out", todos }] } }] },
    { text: "Drafting the post", pause: gate().pause },
    ({ messages }) => {
      const [, id] = /The user added (\w+)/.exec(messages.at(-1).text);
      return { calls: [{ name: "todo_update", args: { id, status: "done" } }] };
    },
    { text: "They are watered." },
  ]);
  await demo.useModel({ address: model.url, key });
  await demo.send("Write the post");
  await expect(demo.log).toContainText("Drafting");
  await demo.button("Stop").click();
  await demo.addItem("Water the plants");
  await expect(demo.log).toContainText("They are watered.");
  await demo.expectIdle();
  expect(model.requests).toHaveLength(4);
});

test("the tour takes a new or edited ask while a step is blocked, and the answer in the panel", async ({
  demo,
}) => {
  await demo.startTour(OFFSITE);
  await demo.finishTour();
  await demo.ask(EXPORT);
  await expect(demo.chats).toContainText("6/7");

  await demo.editMessage(LOGIN);
  await expect(demo.chats).toContainText("9/10");
  await expect(demo.panel).not.toContainText("Reports can be exported");
  await demo.expectIdle();

  await demo.answer("Book the venue", "The loft");
  await expect(demo.log).toContainText("The venue is booked.");
  await expect(demo.chats).toContainText("10/10");
});

test("one task is approved alone, words approve nothing, and steering counts in mid-step", async ({
  demo,
}) => {
  await demo.suggest(LOGIN);
  await demo.expectIdle();
  await demo.ask("Yes, go ahead");
  await expect(demo.lastAnswer).toContainText("Nothing has started.");

  await demo.button("Approve: The fix is released").click();
  await expect(demo.rows("current")).toHaveText("Run the full test suite");
  await demo.act("Run the full test suite", "Add a step below", "Back up the data");
  await demo.act("Deploy to production", "Move up");
  await expect(demo.rows().last()).toHaveText("Announce it on the blog");
  for (const title of ["Back up the data", "Deploy to production"]) {
    await demo.button("Next step").click();
    await expect(demo.rows("current")).toHaveText(title);
  }

  await demo.act("Deploy to production", "Ask me first");
  await expect(demo.rows("current")).toHaveCount(0);
  await demo.finishTour();
  await expect(demo.log).not.toContainText("Deployed");
  await expect(demo.chats).toContainText("1/7 done · 1 skipped");
});

test("Review first holds a model's plan until the user approves it", async ({ demo, model, page }) => {
  const todos = [{ title: "Draft it", status: "in_progress" }];
  model.play([
    { calls: [{ name: "todo_write", args: { groups: [{ title: "The post is out", todos }] } }] },
    { text: "Here is the plan." },
    { text: "Shall I start now?" },
  ]);
  await demo.useModel({ address: model.url, key });
  await page.getByLabel("Review first").check();
  await demo.send("Write the post");
  await demo.expectIdle();
  await expect(demo.panel).toContainText("Ready for review");
  await demo.button("Approve").click();
  await expect(demo.log).toContainText("Shall I start now?");
  expect(model.requests[2].messages.at(-1).text).toContain("It is approved.");
});

test("Review first holds the steps that a model lays out for an added item", async ({
  demo,
  model,
  page,
}) => {
  const todos = [{ title: "Fill the can", status: "in_progress" }];
  model.play([
    { calls: [{ name: "todo_write", args: { groups: [{ title: "The plants are watered", todos }] } }] },
    { text: "Is this plan right?" },
  ]);
  await demo.useModel({ address: model.url, key });
  await page.getByLabel("Review first").check();
  await demo.addItem("Water the plants");
  await expect(demo.log).toContainText("Is this plan right?");
  await expect(demo.panel).toContainText("Ready for review");
});
