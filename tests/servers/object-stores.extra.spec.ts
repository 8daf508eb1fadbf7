// The stores of a Durable Object, on workerd. cloudflare.spec.ts runs `storeTests` on `durableObjectStore`.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { storeTests } from "../../web/dist/server.js";
import { ROOT } from "../support/site.js";
import { Server } from "./support/server.js";

const server = new Server("worker");
test.beforeAll(() => server.start(join(ROOT, "tests/servers/workers/stores.jsonc")));
test.afterAll(() => server.destroy());

const call = async (method: string, argument: unknown) =>
  (await fetch(server.url, { method: "POST", body: JSON.stringify([method, argument]) })).json();

test("the store of a PlanObject passes those of storeTests that need only one chat", async () => {
  for (const { name } of storeTests.filter(({ name }) => !/different chats|for each chat/.test(name))) {
    expect(await call("verdict", name), name).toBe("passed");
  }
});

test("read costs as many rows in a large chat as in a small one", async () => {
  const small = await call("rowsRead", 10);
  expect(Math.min(...small)).toBeGreaterThan(0);
  expect(await call("rowsRead", 2000)).toEqual(small);
});
