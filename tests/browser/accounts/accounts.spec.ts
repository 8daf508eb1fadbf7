import { serveSite } from "../../support/site.js";
import { expect, listed, shown, status, test } from "./app.js";

const NO_ACCESS = "You don’t have access to this plan";

async function aliceAtWork(app, page) {
  await app.serverOf("alice").get("chat").call("todo_add", { group: "Private", title: "Find a clinic" });
  await app.visit(page, "alice", "chat");
  await expect.poll(() => shown(page)).toEqual(["Find a clinic"]);
}

test("with the same chat id, the next account gets nothing of the last one's", async ({ app, page }) => {
  await aliceAtWork(app, page);
  await app.visit(page, "bob", "chat");
  await expect(page.getByText("No tasks yet")).toBeVisible();
  await page.evaluate(() => plan.user.add({ title: "Buy milk" }));
  await expect.poll(() => app.titlesOf("bob", "chat")).toEqual(["Buy milk"]);

  await app.visit(page, "alice", "chat");
  await expect.poll(() => status(page)).toMatchObject({ sync: "live" });
  expect([await shown(page), await app.titlesOf("alice", "chat")]).toEqual([
    ["Find a clinic"],
    ["Find a clinic"],
  ]);
});

for (const where of ["another tab", "the same page"]) {
  test(`plans left open in ${where} do not sync with the next account's cookie`, async ({
    app,
    page,
    context,
  }) => {
    await aliceAtWork(app, page);
    await page.evaluate(() => Object.assign(window, { hers: plans }).plan.subscribe(() => {}));
    await context.clearCookies();
    const next = where === "another tab" ? await context.newPage() : page;
    if (next !== page) await next.goto(app.url);
    await next.evaluate(() => enter({ account: "bob" }, "chat"));
    await app.signIn(next, "bob");
    await next.evaluate(() => dispatchEvent(new Event("online")));
    await expect.poll(() => status(next)).toMatchObject({ sync: "live" });
    await next.evaluate(() => plan.user.add({ title: "Buy milk" }));

    await page.evaluate(() => dispatchEvent(new Event("online")));
    await expect
      .poll(() => page.evaluate(() => hers.get("chat").status().error?.message))
      .toContain("Another account");
    const calls = () =>
      Promise.all([hers.get("chat").user.add({ title: "More" }), hers.delete("chat")].map(outcome));
    expect(await page.evaluate(calls)).toEqual(["rejected denied", "rejected denied"]);
    expect(await listed(page, "hers")).toEqual([]);
    await expect.poll(() => app.titlesOf("bob", "chat")).toEqual(["Buy milk"]);
  });
}

test("accounts are apart with no sync too, in any storage, and hear nothing of each other", async ({
  app,
  page,
}) => {
  await page.goto(app.url);
  const seen = await page.evaluate(async () => {
    const storages = [undefined, chatplan.indexedDbStorage({ name: "own" }), chatplan.memoryStorage()];
    const play = async (storage) => {
      const [alice, again, bob, nobody] = [7, "7", "bob", undefined].map((account) =>
        chatplan.createPlans({ account, storage }),
      );
      await bob.get("other").user.add({ title: "Kept" });
      for (const plans of [again, bob]) plans.get("chat").subscribe(() => {});
      alice.get("chat").setActivity("working");
      await alice.get("chat").user.add({ title: "Hers" });
      await until(again.get("chat"), () => titles(again.get("chat")).length);
      const others = [bob.get("chat").status().activity, titles(bob.get("chat")), await nobody.list()];
      await alice.clear();
      return [...others, (await bob.list()).length];
    };
    return Promise.all(storages.map(play));
  });
  expect(seen).toEqual(Array(3).fill(["idle", [], [], 1]));
});

test("sync with no account, or with one that is no id, is a mistake that says what to pass", async ({
  app,
  page,
}) => {
  await page.goto(app.url);
  const thrown = await page.evaluate(() =>
    [undefined, null, "", { id: 1 }].map((account) => {
      try {
        return enter({ account });
      } catch (error) {
        return String(error);
      }
    }),
  );
  expect(thrown).toEqual([
    expect.stringMatching(/^TypeError.*`account: user.id`/),
    ...Array(3).fill(expect.stringMatching(/^TypeError: `account` is the id/)),
  ]);
});

test("a user who is signed out sees no list, draft or import, and gets all of it back", async ({
  app,
  page,
  context,
}) => {
  await aliceAtWork(app, page);
  const field = page.getByRole("textbox", { name: "Add a task" });
  await field.fill("Half a thought");
  await context.clearCookies();
  await expect(page.getByText(NO_ACCESS)).toBeVisible();
  await expect(page.locator("chatplan-panel").locator("button, input")).toHaveCount(0);
  await expect(page.getByText(/clinic|No tasks yet/)).toHaveCount(0);

  await app.signIn(page, "alice");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(page.getByRole("checkbox", { name: "Find a clinic" })).toBeVisible();
  await expect(field).toHaveValue("Half a thought");
});

test("a sidebar drops a plan while it is denied, in a tab that has it open and in one that has not", async ({
  app,
  page,
  context,
}) => {
  await aliceAtWork(app, page);
  const other = await context.newPage();
  await other.goto(app.url);
  await other.evaluate(() => enter({ account: "alice" }, "other"));
  for (const tab of [page, other]) {
    await tab.evaluate(() => {
      const draw = async () => {
        window.sidebar = (await plans.list()).map(({ chatId }) => chatId);
      };
      plans.subscribe(draw);
      return draw();
    });
  }
  const bothShow = async (chatIds) => {
    for (const tab of [page, other]) await expect.poll(() => tab.evaluate(() => sidebar)).toEqual(chatIds);
  };
  await bothShow(["chat"]);
  await context.clearCookies();
  await bothShow([]);
  await app.signIn(page, "alice");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await bothShow(["chat"]);
});

test("until the server has answered, an empty plan is not said to be empty", async ({ app, page }) => {
  await page.route("**/sync", () => {});
  await app.visit(page, "alice", "chat");
  await expect.poll(() => status(page)).toMatchObject({ loaded: true, sync: "connecting" });
  await expect(page.locator("[part=list]")).toHaveText("Loading…");
});

for (const transport of ["http", "socket"]) {
  for (const origin of ["its own", "another"]) {
    test(`by ${transport}, a redirect to a login page on ${origin} origin is no access`, async ({
      app,
      page,
    }) => {
      const elsewhere = await serveSite();
      const location = origin === "another" ? elsewhere.url : "/login";
      app.middleware = () => new Response(null, { status: 307, headers: { location } });
      await app.visit(page, "alice", "chat", { account: "alice", sync: { url: "/api/plans", transport } });
      await expect(page.getByText(NO_ACCESS)).toBeVisible();
      expect(await status(page)).toMatchObject({ sync: "denied", roles: [] });
      await elsewhere.close();
    });
  }
}

test("a redirect that leads to the server is followed, and its failure is no denial", async ({
  app,
  page,
}) => {
  let down = false;
  app.middleware = ({ url }) => {
    if (!url.endsWith("?moved"))
      return new Response(null, { status: 308, headers: { location: `${url}?moved` } });
    return down ? new Response("Bad gateway", { status: 502 }) : undefined;
  };
  await aliceAtWork(app, page);
  down = true;
  await expect.poll(() => status(page)).toMatchObject({ sync: "offline" });
  expect(await shown(page)).toEqual(["Find a clinic"]);
});

test("the browser is asked to keep the only copy once, at the user's first edit", async ({ app, page }) => {
  let asked = 0;
  await page.exposeFunction("persist", () => ++asked > 0);
  await page.addInitScript(() => Object.assign(navigator.storage, { persist: () => persist() }));
  const edit = () => page.evaluate(() => plan.user.add({ title: "Item" }).then(() => {}));
  await app.visit(page, "alice", "chat");
  await edit();
  await page.evaluate(() => enter({ sync: undefined, storage: chatplan.memoryStorage() }, "chat"));
  await edit();
  await app.visit(page, "bob", "chat", { sync: undefined });
  await page.evaluate(() =>
    plans
      .preload()
      .then(() => lay(plan, "The agent’s"))
      .then(() => plan.user.add({})),
  );
  expect(asked).toBe(0);

  await edit();
  await expect.poll(() => asked).toBe(1);
  await edit();
  await app.visit(page, "bob", "chat", { sync: undefined });
  await edit();
  expect(asked).toBe(1);
});

test("signing out while a denied call asks the server again holds up neither", async ({
  app,
  page,
  context,
}) => {
  await aliceAtWork(app, page);
  await context.clearCookies();
  await expect(page.getByText(NO_ACCESS)).toBeVisible();
  await app.signIn(page, "alice");
  const settling = () => Promise.allSettled([plan.user.add({ title: "Late" }), plans.clear()]);
  expect((await page.evaluate(settling))[1].status).toBe("fulfilled");
  expect(await listed(page)).toEqual([]);
});

test("a deletion that is found in the background shows in the plan's status", async ({ app, page }) => {
  await aliceAtWork(app, page);
  await page.goto("about:blank");
  await app.serverOf("alice").delete("chat");
  await app.visit(page, "alice");
  await page.evaluate(() => {
    window.plan = plans.get("chat");
  });
  await expect.poll(() => listed(page)).toEqual([]);
  expect(await status(page)).toMatchObject({ sync: "deleted" });
});
