// Makes the picture in docs/getting-started.md from the built demo.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../support/chromium.js";
import { ROOT } from "../../support/site.js";
import { DemoPage, expect, LOGIN } from "./demo-page.js";
import { serveDemo } from "./fixtures.js";

const site = await serveDemo();
const browser = await chromium.launch(launchOptions());
try {
  const viewport = { width: 1240, height: 780 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, reducedMotion: "reduce" });
  const demo = await new DemoPage(page).open(site.url);
  await demo.suggest(LOGIN);
  await demo.expectIdle();
  await demo.act("Announce it on the blog", "Reword", "Tell the support team");
  await demo.act("Find the cause", "Comment", "Try the OAuth callback");
  await demo.act("Deploy to production", "Ask me first");
  await demo.button("Approve all").click();
  // Each step lasts a while, so that its row has a time to show.
  await expect(demo.panel.getByRole("timer")).toHaveText(/^[4-9] s$/);
  await demo.button("Next step").click();
  await expect(demo.rows("current")).toHaveText("Find the cause");
  await expect(demo.panel.getByRole("timer")).toHaveText(/^[2-9] s$/);
  await demo.row("Run the full test suite").hover();
  await demo.button("Actions: Run the full test suite").click();
  await page.screenshot({ path: join(ROOT, "docs/images/demo.png") });
} finally {
  await browser.close();
  site.close();
}
