// Writes what IndexedDB holds after some ordinary use: tsx tests/browser/storage/make-sample.ts FORMAT
// A sample stands for data on users' devices, so once its format is released it is never made again.

import { writeFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../support/chromium.js";
import { ROOT, serveSite } from "../../support/site.js";

const format = process.argv[2];
const maker = { 1: "makeSample", 2: "makeSteeredSample" }[Number(format)];
if (!maker) throw new Error("Name the format: 1 or 2.");
const file = `${import.meta.dirname}/testdata/format-${format}.json`;

const site = await serveSite({ folders: { "/page/": `${ROOT}/tests/browser/storage/page` } });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  const sample = await page.evaluate(`import("/page/sample.js").then((makers) => makers.${maker}())`);
  await writeFile(file, `${JSON.stringify(sample, null, 1)}\n`, { flag: "wx" });
} finally {
  await Promise.all([browser.close(), site.close()]);
}
