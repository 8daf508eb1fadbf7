// What the tour does with words and items for which it has no script.

import { type DemoPage, EXPORT, OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

/** The tour can change the plan only by a call, so an answer with none has changed nothing. */
async function expectNotUnderstood(demo: DemoPage, text: string) {
  const calls = await demo.calls();
  await demo.ask(text);
  await expect(demo.lastAnswer).toContainText("I'm a script, not a model, and I don't understand that");
  await expect(demo.log.getByRole("button", { name: EXPORT })).toBeVisible();
  expect(await demo.calls()).toEqual(calls);
}

test("“Yes” after Stop resumes nothing, nor do the panel's own words when they are typed", async ({
  demo,
}) => {
  await demo.startAndStopTour();
  for (const text of ["Yes", "Please continue with the plan."]) await expectNotUnderstood(demo, text);
  await expect(demo.panel).toContainText("Paused");
  await expect(demo.rows("done")).toHaveCount(0);
  await expect(demo.lastAnswer).toContainText("press Continue");

  await demo.button("Continue").click();
  await expect(demo.panel).toContainText("All done");
});

test("“Draft my first newsletter” books no venue, and the tour says where to answer", async ({ demo }) => {
  await demo.startTour(OFFSITE);
  await demo.finishTour();
  await expectNotUnderstood(demo, "Draft my first newsletter");
  await expect(demo.rows("blocked")).toHaveText("Book the venue");
  await expect(demo.lastAnswer).toContainText("Write it under that step");
});

test("“ok thanks” becomes no task, and a suggestion that the tour then offers works", async ({ demo }) => {
  await demo.setPace("Fast");
  await expectNotUnderstood(demo, "ok thanks");
  await expect(demo.rows()).toHaveCount(0);

  await demo.log.getByRole("button", { name: EXPORT }).click();
  await expect(demo.lastAnswer).toContainText("That's everything in the plan.");
  await expectNotUnderstood(demo, "ok thanks");
  await expect(demo.chats).toContainText("3/3 done");
});

test("an item that the user adds, inserts or rewords is skipped with a note, and is not called done", async ({
  demo,
}) => {
  await demo.startTour(OFFSITE);
  await demo.act("Shortlist two venues", "Reword", "Shortlist three venues");
  await demo.act("Collect topics", "Add a step below", "Order lunch");
  await demo.addItem("Water the plants");
  await demo.finishTour();
  await demo.panel.getByRole("button", { name: /^The agenda is ready/ }).click();
  for (const title of ["Shortlist three venues", "Order lunch", "Water the plants"]) {
    await expect(demo.log).toContainText(`My script has nothing for “${title}”`);
    await expect(demo.row(title)).toContainText(/Skipped.*The tour has no script for this/s);
  }
  await expect(demo.log).not.toContainText("Two are free in May");

  await demo.answer("Book the venue", "The loft");
  await expect(demo.lastAnswer).toContainText("3 items were skipped, not done");
  await expect(demo.panel).not.toContainText("All done");
});

test("after Stop, an inserted step waits for its turn and a pasted list for Continue", async ({ demo }) => {
  await demo.startAndStopTour();
  await demo.act("Find the cause", "Add a step below", "Read the logs");
  await demo.panel.getByRole("textbox", { name: "Add a task" }).evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "- [ ] Buy tape\n- [ ] Call the landlord");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(demo.row("Call the landlord")).toBeVisible();
  await demo.expectIdle();

  // An answer to a later edit shows that the earlier ones have had their chance to start the tour.
  await demo.addItem("Water the plants");
  await expect(demo.lastAnswer).toContainText("nothing for “Water the plants”");
  await demo.expectIdle();
  await expect(demo.log).not.toContainText(/nothing for “(Read the logs|Buy tape)”|Reproduced it/);

  await demo.button("Continue").click();
  await expect(demo.lastAnswer).toContainText(
    /Reproduced it.*OAuth callback.*nothing for “Read the logs”.*Deployed.*nothing for “Buy tape”/s,
  );
});
