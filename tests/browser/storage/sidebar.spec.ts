// A sidebar on `subscribe` and `list()`: what it shows, and how many heads it reads for that.

import { expect, test } from "./tabs.js";

/** In the page, `sidebar` is what it shows, and `headsRead` counts the rows that reading transactions gave. */
async function openSidebar() {
  window.headsRead = 0;
  for (const method of ["get", "getAll"]) {
    const real = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...args) {
      const request = real.apply(this, args);
      if (this.name !== "heads" || this.transaction.mode !== "readonly") return request;
      request.addEventListener("success", () => {
        headsRead += [request.result].flat().length;
      });
      return request;
    };
  }
  const draw = async () => {
    window.sidebar = (await plans.list()).map(({ chatId, total }) => `${chatId} ${total}`);
  };
  plans.subscribe(draw);
  await draw();
}

const add = (tab, chatId) => tab.evaluate((id) => plans.get(id).user.add({ title: "More" }), chatId);
const shown = (tab) => expect.poll(() => tab.evaluate(() => sidebar));

test("a change reads one head however many chats there are, in this tab or another", async ({ open }) => {
  const [tab, other] = [await open(), await open()];
  await add(tab, "chat");
  await tab.evaluate(async () => {
    const [[, head]] = (await dump()).heads;
    await raw((heads) => {
      for (let n = 0; n < 300; n++) heads.put(head, `copy ${n}`);
    });
  });
  await tab.evaluate(openSidebar);
  // Tabs that meet read everything again. By the time that this write shows, that is over.
  await other.evaluate(async () => {
    await new Promise((resolve) => plans.subscribe(resolve));
    await plans.get("first").user.add({ title: "One" });
  });
  await shown(tab).toHaveLength(302);
  await add(other, "first");
  await shown(tab).toContain("first 2");

  for (const [writer, chatId, row] of [
    [tab, "chat", "chat 2"],
    [other, "new", "new 1"],
    [other, "chat", "chat 3"],
  ]) {
    const before = await tab.evaluate(() => headsRead);
    await add(writer, chatId);
    await expect.poll(() => tab.evaluate(() => sidebar[0])).toBe(row);
    expect((await tab.evaluate(() => headsRead)) - before).toBe(1);
  }
  const [kept, read] = await tab.evaluate(() => Promise.all([plans.list(), reopen().list()]));
  expect(kept).toEqual(read);
});

test("it follows deletes and clears, in this tab or another", async ({ open }) => {
  const [tab, other] = [await open(), await open()];
  await tab.evaluate(openSidebar);
  for (const writer of [tab, other]) {
    for (const chatId of ["a", "b"]) await add(writer, chatId);
    await shown(tab).toHaveLength(2);
    await writer.evaluate(() => plans.delete("a"));
    await shown(tab).toEqual(["b 1"]);
    await writer.evaluate(() => plans.clear());
    await shown(tab).toEqual([]);
  }
});

test("a write that sent no notice shows once the page wakes, and at once with no subscriber", async ({
  open,
}) => {
  const tab = await open();
  for (const chatId of ["a", "b", "c"]) await add(tab, chatId);
  const listed = await tab.evaluate(async () => {
    await plans.list();
    await raw((heads) => heads.delete("a"));
    return (await plans.list()).length;
  });
  expect(listed).toBe(2);
  await tab.evaluate(openSidebar);
  await tab.evaluate(() =>
    raw((heads) => heads.delete("b")).then(() => dispatchEvent(new Event("pageshow"))),
  );
  await shown(tab).toEqual(["c 1"]);
});

test("a read that fails loses no change", async ({ open }) => {
  const tab = await open();
  const seen = await tab.evaluate(async () => {
    plans.subscribe(() => {});
    await plans.list();
    await plan.user.add({ title: "One" });
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = () => {
      IDBObjectStore.prototype.get = get;
      throw new DOMException("Lost", "UnknownError");
    };
    return [await outcome(plans.list()), (await plans.list()).length];
  });
  expect(seen).toEqual(["rejected unavailable", 1]);
});
