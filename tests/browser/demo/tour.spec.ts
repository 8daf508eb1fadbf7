import { LOGIN, OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

test("the tour leaves out the removed step and takes the added item last, in two tabs and after a reload", async ({
  demo,
  page,
  site,
}) => {
  await expect(page.getByText("This tour is scripted")).toBeVisible();
  await demo.startTour();
  const second = await demo.newTab(site.url);
  await expect(second.rows("current")).toHaveText("Reproduce the bug");

  await demo.addItem("Update the changelog");
  await demo.remove("Announce it on the blog");
  const rest = [
    "Find the cause",
    "Keep the return address",
    "Run the full test suite",
    "Deploy to production",
    "Update the changelog",
  ];
  for (const title of rest) {
    await demo.button("Next step").click();
    await expect(demo.rows("current")).toHaveText(title);
    await expect(second.rows("current")).toHaveText(title);
  }
  await demo.finishTour();
  await expect(demo.log).toContainText("you removed “Announce it on the blog”");
  await expect(demo.log).not.toContainText("The blog post is drafted.");
  expect(await demo.calls()).toEqual(["todo_write", ...Array(7).fill("todo_update")]);

  await page.reload();
  for (const tab of [demo, second]) {
    await expect(tab.panel).toContainText("1 skipped");
    await expect(tab.log).toContainText("1 item was skipped, not done");
    await expect(tab.chats).toContainText("1 skipped");
  }
});

test("the tour drops the step that it is on if the user removes it, and passes over a ticked one", async ({
  demo,
}) => {
  await demo.startTour();
  await demo.remove("Reproduce the bug");
  await demo.panel.getByRole("checkbox", { name: "Find the cause" }).click();
  await expect(demo.rows("done")).toHaveText("Find the cause");
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText("Keep the return address");
  await expect(demo.log).toContainText("you removed “Reproduce the bug”");
  await expect(demo.log).not.toContainText("Reproduced it");
});

test("a blocked step waits for the user's answer, and a repeated tour gets its own groups", async ({
  demo,
}) => {
  await demo.startTour(OFFSITE);
  await demo.finishTour();
  await expect(demo.rows("blocked")).toHaveText("Book the venue");
  await expect(demo.lastAnswer).toContainText("“Book the venue” waits for your answer");
  await expect(demo.chats).toContainText("3/4");
  await demo.answer("Book the venue", "The lake house");
  await expect(demo.chats).toContainText("4/4");
  await demo.send(OFFSITE);
  await expect(demo.chats).toContainText("7/8");
});

test("Stop pauses the plan, regenerate and edit rewind it, and the user's edits stay", async ({ demo }) => {
  await demo.startTour();
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText("Find the cause");
  await demo.addItem("Update the changelog");
  await demo.button("Stop").click();
  await expect(demo.panel).toContainText("Paused");

  await demo.button("Regenerate").click();
  await expect(demo.rows("current")).toHaveText("Reproduce the bug");
  await expect(demo.log).not.toContainText("Reproduced it");
  await demo.button("Stop").click();

  await demo.editMessage(OFFSITE);
  await expect(demo.rows()).toHaveText([
    "Shortlist two venues",
    "Book the venue",
    "Collect topics",
    "Draft the schedule",
    "Update the changelog",
  ]);
});

test("while one tab runs the agent another cannot send, and after a reload of the first it can go on", async ({
  demo,
  page,
}) => {
  await demo.ask("Hello");
  const second = await demo.newTab();
  await demo.startTour();
  const third = await demo.newTab();
  for (const tab of [second, third]) {
    await expect(tab.page.getByText("working on this chat in another tab")).toBeVisible();
    for (const name of ["Send", "Stop", "Regenerate", "Edit message"]) {
      await expect(tab.button(name)).toHaveCount(0);
    }
  }
  await second.message.fill("Hurry");
  await second.message.press("Enter");
  await expect(second.message).toHaveValue("Hurry");

  await page.reload();
  await second.expectIdle();
  await expect(second.button("Send")).toBeVisible();
  await expect(second.panel).toContainText("Paused");
  await second.button("Continue").click();
  await expect(page.getByText("working on this chat in another tab")).toBeVisible();
  await second.button("Next step").click();
  await expect(demo.rows("current")).toHaveText("Find the cause");
  await expect(demo.log.locator(".asked")).toHaveText(["Hello", LOGIN]);
});

test("a turn goes on in its own chat while another is open, and deleting a chat ends it", async ({
  demo,
}) => {
  await demo.startTour();
  await demo.button("New chat").click();
  await expect(demo.rows()).toHaveCount(0);
  await demo.setPace("Fast");
  await expect(demo.chats.getByRole("link", { name: LOGIN })).toContainText("6/6 done");
  await expect(demo.rows()).toHaveCount(0);

  await demo.startTour(OFFSITE);
  await demo.deleteChat(OFFSITE);
  await expect(demo.log).toContainText("That's everything in the plan.");
  await expect.poll(() => demo.page.evaluate(async () => (await navigator.locks.query()).held)).toEqual([]);
});

test("chats stored by a newer version are left as they are", async ({ demo, page }) => {
  await expect(demo.chats.getByRole("link")).toHaveCount(1);
  const countAsNewer = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("chatplan-demo", 2);
          opening.onsuccess = () => {
            const count = opening.result.transaction("conversations").objectStore("conversations").count();
            count.onsuccess = () => resolve(count.result);
          };
        }),
    );
  expect(await countAsNewer()).toBe(1);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("A newer version stored your chats");
  expect(await countAsNewer()).toBe(1);
});
