// The user's words that did not get into the plan, and what "Put back" and a late "Save" make of them.

import { test as withServer } from "../../servers/support/device.js";
import { expect, Stage, test } from "./stage.js";

withServer.describe("Put back", () => {
  const test = withServer;
  const EVERY_ROLE = ["agent", "user", "steer"];

  /** Two devices that are offline, with the task Trip and the user's item Call. `stage` is the first one's. */
  async function apart(chat, newDevice, token = () => chat.token(EVERY_ROLE)) {
    await chat.write("Trip", "Dates", "Tickets");
    const mine = await (await newDevice({ token })).settles();
    await mine.page.evaluate(() => plan.user.add({ title: "Call", note: "Old" }));
    await mine.settles();
    const other = await (await newDevice({ token: () => chat.token(EVERY_ROLE) })).settles();
    const { groups, todos } = await chat.snapshot();
    const [dates, tickets] = groups[0].todos.map(({ id }) => id);
    for (const device of [mine, other]) await device.goOffline();
    const ids = { trip: groups[0].id, dates, tickets, call: todos[0].id };
    const stage = new Stage(mine.page);
    const putBack = async (title) => {
      await stage.button(`Put back: ${title}`).click();
      await expect(stage.button(`Put back: ${title}`)).toHaveCount(0);
      await mine.settles();
    };
    return { mine, other, ids, stage, putBack };
  }

  async function reconnect(...devices) {
    for (const device of devices) {
      await device.goOnline();
      await device.settles();
    }
  }

  for (const [edit, button, restored] of [
    [{ title: "Call Ana" }, "Call Ana", { title: "Call Ana", note: "At home" }],
    [{ note: "At work" }, "Call", { title: "Call Bo", note: "At work" }],
  ]) {
    test(`writes a lost ${Object.keys(edit)} and leaves the other text`, async ({ chat, newDevice }) => {
      const { mine, other, ids, stage, putBack } = await apart(chat, newDevice);
      await mine.page.evaluate(([id, edit]) => plan.user.update(id, edit), [ids.call, edit]);
      await other.page.evaluate(
        (id) => plan.user.update(id, { title: "Call Bo", note: "At home" }),
        ids.call,
      );
      await reconnect(mine, other);
      await expect(stage.part("notice")).toContainText("An edit from another device");
      await expect.soft(stage.part("notice")).not.toContainText("Old");
      await putBack(button);
      expect((await chat.snapshot()).todos).toMatchObject([restored]);
    });
  }

  test("writes a step's wording with its comment, and a finished task's wording", async ({
    chat,
    newDevice,
  }) => {
    const { mine, other, ids, putBack } = await apart(chat, newDevice);
    const steer = async ([{ trip, dates }, month]) => {
      await plan.steer.rename(dates, month);
      await plan.steer.comment(dates, `Late ${month}`);
      await plan.steer.rename(trip, `Trip in ${month}`);
    };
    await mine.page.evaluate(steer, [ids, "May"]);
    await other.page.evaluate(steer, [ids, "June"]);
    await reconnect(mine, other);
    await putBack("May");
    for (const id of [ids.dates, ids.tickets]) {
      await mine.page.evaluate((id) => plan.user.update(id, { status: "done" }), id);
    }
    await putBack("Trip in May");
    expect(await chat.snapshot()).toMatchObject({
      groups: [{ title: "Trip in May", todos: [{ title: "May", userNote: "Late May" }, {}] }],
      todos: [{ title: "Call" }],
    });
  });

  test("waits until a removed or finished step is back", async ({ chat, newDevice }) => {
    const { mine, other, ids, stage, putBack } = await apart(chat, newDevice);
    await mine.page.evaluate((id) => plan.steer.comment(id, "In May"), ids.dates);
    await mine.page.evaluate((id) => plan.steer.rename(id, "Train tickets"), ids.tickets);
    await other.page.evaluate((id) => plan.user.remove(id), ids.dates);
    await other.page.evaluate((id) => plan.user.update(id, { status: "done" }), ids.tickets);
    await reconnect(other, mine);
    await expect(stage.part("notice").getByRole("listitem")).toHaveText([
      /Dates\s+In May.*Restore it to put this back/s,
      /Train tickets.*Reopen it to put this back/s,
    ]);
    await expect(mine.page.getByRole("button", { name: "Put back" })).toHaveCount(0);

    await mine.page.evaluate((id) => plan.user.restore(id), ids.dates);
    await mine.page.evaluate((id) => plan.user.update(id, { status: "pending" }), ids.tickets);
    await putBack("Dates");
    await putBack("Train tickets");
    expect(await chat.snapshot()).toMatchObject({
      groups: [{ todos: [{ title: "Dates", userNote: "In May" }, { title: "Train tickets" }] }],
      todos: [{ title: "Call" }],
    });
  });

  test("makes an inserted step again in its place, and its comment finds it", async ({ chat, newDevice }) => {
    let roles = EVERY_ROLE;
    const { mine, ids, stage } = await apart(chat, newDevice, () => chat.token(roles));
    await mine.page.evaluate(async (after) => {
      const { item } = await plan.steer.insert({ title: "Visa", after });
      await plan.steer.comment(item.id, "By post");
    }, ids.dates);
    roles = ["user"];
    await reconnect(mine);
    await mine.goOffline();
    roles = EVERY_ROLE;
    await reconnect(mine);

    await stage.button("Put back: Visa").click();
    await expect(stage.part("notice")).toContainText("1 change could not be synced");
    await stage.button("Put back: Visa").click();
    await expect(stage.part("notice")).toHaveCount(0);
    await mine.settles();
    const visa = { title: "Visa", origin: "user", userNote: "By post" };
    expect(await chat.snapshot()).toMatchObject({
      groups: [{ todos: [{ title: "Dates" }, visa, { title: "Tickets" }] }],
      todos: [{ title: "Call" }],
    });
  });
});

const GROUPS = [{ title: "Trip", todos: [{ title: "Dates" }, { title: "Tickets" }] }];
const open = (stage) =>
  stage.open({ groups: GROUPS, own: [{ title: "Call", note: "Old" }], attributes: "steer" });
const steps = (stage) => stage.settled(() => plan.snapshot().groups[0].todos);
const remove = (stage, title) => stage.settled((title) => plan.user.remove(idOf(title)), title);

test("an entry that was stored without `lost` puts back what it shows, and clears nothing", async ({
  stage,
}) => {
  await open(stage);
  const [call, dates] = await stage.settled(() => ["Call", "Dates"].map(idOf));
  for (const entry of [
    { kept: "item", id: call, title: "Call Ana" },
    { kept: "comment", id: dates, title: "Days", note: "In May" },
    { kept: "wording", id: dates, title: "Weeks", note: "The agent's note" },
  ]) {
    await stage.report({ refused: [{ code: "overwritten", message: "", ...entry }] });
    await stage.button(`Put back: ${entry.title}`).click();
    await expect(stage.part("notice")).toHaveCount(0);
  }
  expect(await stage.lane()).toMatchObject([{ title: "Call Ana", note: "Old" }]);
  expect(await steps(stage)).toMatchObject([{ title: "Weeks", userNote: "In May" }, {}]);
});

test("Put back makes an item that has gone again, with its note and comment", async ({ stage }) => {
  await open(stage);
  const lost = { title: "Pack", note: "One bag", userNote: "Tonight" };
  const entry = {
    code: "lost",
    message: "",
    id: "gone00",
    kept: "item",
    title: "Pack",
    note: "One bag",
    lost,
  };
  await stage.report({ refused: [entry] });
  await stage.button("Put back: Pack").click();
  expect(await stage.lane()).toMatchObject([{ title: "Call" }, lost]);
});

test.describe("An editor whose item has gone", () => {
  test("keeps a comment until its step is back", async ({ stage, page }) => {
    await open(stage);
    await stage.choose("Dates", "Comment");
    await stage.field("Comment").fill("In May");
    await remove(stage, "Dates");
    await stage.button("Save").click();
    await stage.expectLane(["Call"]);
    await expect(page.getByRole("alert")).toContainText("That item is no longer in the plan.");

    await stage.settled(() => plan.user.restore(plan.removed()[0].id));
    await stage.row("Dates").getByRole("button", { name: "Save" }).click();
    expect(await steps(stage)).toMatchObject([{ title: "Dates", userNote: "In May" }, {}]);
    await expect(stage.part("notice")).toHaveCount(0);
  });

  test("makes no item of a finished step's wording", async ({ stage, page }) => {
    await open(stage);
    await stage.choose("Dates", "Reword");
    await stage.field("Title").fill("Days");
    await stage.setStatus("Dates", "done");
    await stage.button("Save").click();
    await stage.expectLane(["Call"]);
    await expect(page.getByRole("alert")).toContainText("That item was already done.");
    await expect(stage.field("Title")).toHaveValue("Days");
  });

  test("restores the user's item, and writes only what was typed", async ({ stage }) => {
    await open(stage);
    await stage.choose("Call", "Edit");
    await stage.field("Title").fill("Call Ana");
    const { item } = await stage.settled(() => plan.user.update(idOf("Call"), { note: "From another tab" }));
    await remove(stage, "Call");
    await stage.button("Save").click();
    expect(await stage.lane()).toMatchObject([{ id: item.id, title: "Call Ana", note: "From another tab" }]);
  });

  for (const [removed, expected] of [
    ["Dates", { groups: [{ todos: [{ title: "Tickets" }, { title: "Visa" }] }], todos: [{ title: "Call" }] }],
    ["Trip", { groups: [], todos: [{ title: "Call" }, { title: "Visa" }] }],
  ]) {
    test(`finds a new step a place after ${removed} was removed`, async ({ stage }) => {
      await open(stage);
      await stage.choose("Dates", "Add a step below");
      await stage.field("New step").fill("Visa");
      await remove(stage, removed);
      await stage.button("Save").click();
      expect(await stage.settled(() => plan.snapshot())).toMatchObject(expected);
    });
  }
});
