import { DATABASE, LOGIN } from "./demo-page.js";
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
  await expect(demo.log).toContainText("I've stopped before “Deploy to production”");
  await expect(demo.panel).toContainText("Needs approval");
  await expect(demo.log).toContainText("You reworded “Announce it on the blog” as “Tell support”");
  await expect(demo.log).toContainText("I've done “Tell support”.");
  await expect(demo.log).toContainText("keeping to what you wrote: “Start with the cookies”");
  await expect(demo.log).not.toContainText("Deployed");

  await demo.button("Approve").click();
  await expect(demo.log).toContainText("Deployed, with no new errors.");
  await expect(demo.panel).toContainText("All done");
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
  await expect(demo.log).toContainText("I've stopped before “Deploy to production”");
  await expect(demo.log).toContainText("Which step is this for?");
  await expect(demo.log).not.toContainText("Deployed");
});
