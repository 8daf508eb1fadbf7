import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.js";

const elsewhere = ["**/node_modules/**", "tests/measure/**"];
/** What `make test-all` adds to `make test`. */
const extra = "**/*.extra.spec.ts";
/** The same, within a suite that `make test` runs on fewer servers. */
const tagged = /@extra/;
const suites = { testDir: "tests", testMatch: "**/*.spec.ts", testIgnore: [...elsewhere, extra] };

export default defineConfig({
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Much of a test's time is waiting, so more workers than cores keep those busy.
  workers: 4,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions: launchOptions() },
  projects: [
    { name: "unit", testDir: "web", testMatch: "**/*.test.ts", testIgnore: elsewhere },
    { name: "browser", ...suites, grepInvert: tagged },
    { name: "extra-servers", ...suites, grep: tagged },
    { name: "extra", testDir: "tests", testMatch: extra, testIgnore: elsewhere },
  ],
});
