import { EXPORT } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

const TESTS = "Get the tests passing";

test("a tool fails, the check refuses the tick, the tour mends it, and redoes a step that is sent back", async ({
  demo,
}) => {
  await demo.startTour(EXPORT);
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText(TESTS);
  await demo.button("Next step").click();
  await expect(demo.log).toContainText("The app's own check refused my tick");
  await expect(demo.rows("current")).toHaveText(TESTS);
  await expect(demo.row(TESTS)).toContainText("Failed: Run the tests");

  await demo.finishTour();
  await expect(demo.panel).toContainText("All done");
  await demo.panel.getByRole("button", { name: /^Reports can be exported/ }).click();
  await demo.row(TESTS).getByRole("button", { name: "Checked · 3 calls" }).click();
  await expect(demo.row(TESTS).getByRole("listitem")).toHaveText([
    "Run the tests 2 calls · 1 failed",
    "Do the work 1 call",
  ]);

  await demo.act("Label the button", "Send back", "Call it “Download as CSV”");
  await expect(demo.log).toContainText("The button has a new label.");
  await demo.expectIdle();
  await expect(demo.row("Label the button")).toContainText("2 calls");
  await expect(demo.panel).toContainText("All done");
  await expect(demo.log.getByText("I sent “Label the button” back")).toHaveCount(1);
});

test("a step that is sent back while the tour works is redone next, in the same answer", async ({ demo }) => {
  await demo.startTour(EXPORT);
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText(TESTS);
  await demo.act("Write the exporter", "Send back", "Start with a header line");
  await demo.finishTour();
  await expect(demo.log).toContainText(
    /you sent back “Write the exporter”.*All 12 tests pass.*Start with a header line.*The exporter writes.*Do CSV/s,
  );
  await expect(demo.panel).toContainText("All done");
  await expect(demo.log).not.toContainText("I sent");
});
