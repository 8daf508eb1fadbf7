// When a plan holds a socket. These sockets never open; tests/servers has what is said over real ones.

import { expect, test } from "./tabs.js";

async function syncingTab(open) {
  const tab = await open();
  await tab.evaluate(() => {
    const sockets = new Set();
    window.WebSocket = class {
      constructor(url) {
        sockets.add(Object.assign(this, { url }));
      }
      close() {
        sockets.delete(this);
      }
    };
    window.connected = () => [...sockets].map(({ url }) => url.split("/").at(-2));
    window.syncing = () => reopen({ sync: { url: "/", token: () => "a.b.c" } });
  });
  const holds = (chats) => expect.poll(() => tab.evaluate(() => connected())).toEqual(chats);
  return { tab, holds };
}

test("what an earlier visit left unsent goes out though its chat is never opened", async ({ open }) => {
  const { tab, holds } = await syncingTab(open);
  await tab.evaluate(async () => {
    const earlier = syncing();
    await earlier.get("read").brief();
    await lay(earlier.get("written"), "One");
    await earlier.close();
  });
  await holds([]);
  await tab.evaluate(() => syncing().list());
  await holds(["written"]);
});

test("after logging out, no tab fetches a plan again until the app uses it", async ({ open }) => {
  const [here, there] = [await syncingTab(open), await syncingTab(open)];
  for (const { tab, holds } of [here, there]) {
    await tab.evaluate(() => {
      window.plans = syncing();
      plans.get("chat").subscribe(() => {});
    });
    await holds(["chat"]);
  }
  await here.tab.evaluate(() => plans.clear());
  for (const { holds } of [here, there]) await holds([]);
  await here.tab.evaluate(() => plans.get("chat").ready());
  await here.holds(["chat"]);
  await there.holds([]);
});

test("a plan is deleted here only once the server has deleted it", async ({ open, context }) => {
  const answers = [
    (route) => route.abort(),
    ...[403, 204].map((status) => (route) => route.fulfill({ status })),
  ];
  await context.route("**/v1/chats/chat", (route) => answers.shift()(route));
  const { tab } = await syncingTab(open);
  const attempts = await tab.evaluate(async () => {
    const plans = syncing();
    await lay(plans.get("chat"), "One");
    const attempt = async () => {
      const deleting = outcome(plans.delete("chat"));
      return [connected(), await deleting, titles(await stored())];
    };
    return [await attempt(), await attempt(), await attempt()];
  });
  expect(attempts).toEqual([
    [[], "rejected unavailable", ["One"]],
    [[], "rejected denied", ["One"]],
    [[], "ok", []],
  ]);
});
