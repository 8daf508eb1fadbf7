// A plan of several megabytes, between a real page and each server.

import type { Page } from "@playwright/test";
import { MAX_NOTE } from "../../web/src/generated/limits.js";
import { numbered, titles } from "./support/chat.js";
import { onEveryLink, test } from "./support/device.js";
import { expect } from "./support/fixtures.js";

const STEPS = numbered("Step", 600);

/** Gives the sizes of what the page sends and gets from now on, by socket or over HTTP. */
function watchSizes(page: Page): number[] {
  const sizes: number[] = [];
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => sizes.push(payload.length));
    socket.on("framereceived", ({ payload }) => sizes.push(payload.length));
  });
  page.on("requestfinished", async (request) => {
    if (!request.url().endsWith("/sync")) return;
    const { requestBodySize = 0, responseBodySize = 0 } = await request.sizes().catch(() => ({}) as never);
    sizes.push(requestBodySize, responseBodySize);
  });
  return sizes;
}

onEveryLink(() => {
  test("a large plan goes up and comes down in frames of about 1 MB", async ({ chat, newDevice }) => {
    test.slow();
    const [laptop, phone] = [await newDevice({ sync: false }), await newDevice({ sync: false })];
    const sizes = [laptop, phone].map(({ page }) => watchSizes(page));
    const file = STEPS.map((title) => `- [ ] ${title}\n  ${"n".repeat(MAX_NOTE)}`).join("\n");
    await laptop.page.evaluate((text) => plan.import(text), `# Large\n${file}`);
    await laptop.open();
    await laptop.page.waitForFunction(() => plan.status().sync === "live" && plan.status().unsent === 0);
    expect(titles(await chat.snapshot())).toEqual(STEPS);

    await phone.open();
    const stepsOnceLive = await phone.page.evaluate(
      () =>
        new Promise((resolve) => {
          const look = () =>
            plan.status().sync === "live" && resolve(plan.snapshot().groups[0]?.todos.length);
          plan.subscribe(look);
          look();
        }),
    );
    expect(stepsOnceLive).toBe(STEPS.length);
    await phone.shows(await chat.snapshot());
    for (const each of sizes) {
      expect(
        each.some((size) => size > 1000),
        "frames were seen",
      ).toBe(true);
      expect(Math.max(...each)).toBeLessThan(1e6);
    }
  });
});
