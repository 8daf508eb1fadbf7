import { DATABASE, EXPORT, LOGIN, OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

test("the tour lays out a plan for review, follows a rewording and a comment, and stops at a hold", async ({
  demo,
}) => {
  await demo.suggest(LOGIN);
  await expect(demo.log).toContainText("Nothing has started.");
  await expect(demo.panel).toContainText("Ready for review");
  await demo.act("Announce it on the blog", "Reword", "Tell support");
  await demo.act("Find the cause", "Comment", "Start with the cookies");
  await demo.act("Deploy to production", "Ask me first");
  await expect(demo.rows("current")).toHaveCount(0);

  await demo.setPace("Fast");
  await demo.button("Approve all").click();
  await expect(demo.log).toContainText("“Deploy to production” needs your approval");
  await expect(demo.panel).toContainText("Needs approval");
  await expect(demo.log).toContainText("My script has nothing for “Tell support”");
  await expect(demo.log).not.toContainText("The blog post is drafted.");
  await expect(demo.log).toContainText("On “Find the cause” you wrote “Start with the cookies”");
  await expect(demo.log).not.toContainText("Deployed");

  await demo.button("Approve").click();
  await expect(demo.log).toContainText("Deployed, with no new errors.");
  await expect(demo.panel).toContainText("1 skipped");
});

test("Review first holds for a regenerate and for an edited message", async ({ demo, page }) => {
  await demo.startAndStopTour(OFFSITE);
  await page.getByLabel("Review first").check();
  await demo.button("Regenerate").click();
  await expect(demo.lastAnswer).toContainText("Nothing has started.");
  await expect(demo.panel).toContainText("Ready for review");

  await demo.editMessage(EXPORT);
  await expect(demo.row("Write the exporter")).toBeVisible();
  await demo.expectIdle();
  await expect(demo.panel).toContainText("Ready for review");
  await expect(demo.rows("pending")).toHaveCount(3);
});

test("two agents work at once, each under its name, and leave links", async ({ demo, page }) => {
  await demo.startTour(DATABASE);
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText(["Try SQLite under load", "Read up on PostgreSQL"]);
  await expect(demo.row("Try SQLite")).toContainText("Tester");
  await expect(demo.row("Read up on")).toContainText("Researcher");

  await demo.button("Next step").click();
  await expect(demo.row("Try SQLite").getByRole("link")).toHaveAttribute("href", /sqlite\.org/);
  await demo.button("Stop").click();
  await expect(demo.rows("current")).toHaveCount(0);
  await demo.button("Continue").click();
  await expect(demo.rows("current")).toHaveText("Read up on PostgreSQL");
  await page.reload();
  await demo.button("Continue").click();
  await expect(demo.button("Next step")).toBeEnabled();
  await demo.finishTour();
  await expect(demo.log).toContainText("Researcher: PostgreSQL would need a server");

  await demo.panel.getByText("The database is chosen").click();
  await demo.panel.getByText("decision.md").click();
  await expect(page.getByText("An app would open decision.md here.")).toBeVisible();
});

test("the tour goes on after the guard has asked which step its work is for", async ({ demo }) => {
  await demo.suggest(LOGIN);
  await demo.act("Deploy to production", "Ask me first");
  await demo.button("Approve all").click();
  await expect(demo.rows("current")).toHaveCount(1);
  await demo.button("Stop").click();

  await demo.setPace("Fast");
  await demo.button("Continue").click();
  await expect(demo.log).toContainText("“Deploy to production” needs your approval");
  await expect(demo.log).toContainText("Which step is this for?");
  await expect(demo.log).not.toContainText("Deployed");
});
