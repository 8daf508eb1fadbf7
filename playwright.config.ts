import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.js";

const elsewhere = ["**/node_modules/**", "tests/measure/**"];
/** What `make test-all` adds to `make test`. */
const extra = "**/*.extra.spec.ts";
/** The same, within a suite of which `make test` runs a part. */
const tagged = /@extra/;
const suites = { testDir: "tests", testMatch: "**/*.spec.ts", testIgnore: [...elsewhere, extra] };

export default defineConfig({
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // The default, half the cores, would leave one of two idle. The third works while another waits.
  workers: 3,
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
