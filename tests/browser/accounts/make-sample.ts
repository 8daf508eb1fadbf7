// Writes what a release with no accounts leaves in a browser and on its server:
// npx tsx tests/browser/accounts/make-sample.ts DIST FILE, where DIST is that release's web/dist.

import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { memoryStore } from "../../servers/embedded/memory-store.js";
import { launchOptions } from "../../support/chromium.js";
import { App } from "./app.js";

const [dist, file] = process.argv.slice(2);
const { createPlanServer } = await import(`${dist}/server.js`);
const app = new App();
const server = createPlanServer({ store: memoryStore(app.stores.alice), authorize: () => app.roles.alice });
app.serverOf = () => server;
const site = await app.start(dist);
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage();

await app.visit(page, "alice", undefined, {});
for (const chatId of ["open", "unopened"]) {
  await server.get(chatId).call("todo_add", { group: "Private", title: "Find a clinic" });
  await page.evaluate((id) => until(plans.get(id), () => titles(plans.get(id)).length), chatId);
}
app.middleware = () => new Response(null, { status: 503 });
for (const chatId of ["open", "unopened", "unseen"]) {
  await page.evaluate((id) => plans.get(id).user.add({ title: `Unsent in ${id}` }), chatId);
}
await page.evaluate(() => plans.get("open").checkpoint("message").then(plans.close));

const stored = [...app.stores.alice].map(([chatId, records]) => [chatId, [...records]]);
writeFileSync(
  file,
  `${JSON.stringify({ browser: await page.evaluate("dump()"), server: stored }, null, 2)}\n`,
);
await browser.close();
await site.close();
