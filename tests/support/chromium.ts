import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** The headless shell comes first: it opens no window for each test, and draws in every tab. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];
const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The first of these programs that is on `PATH`. */
export function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `$CHROMIUM`, else the system's Chromium or Chrome, else Playwright's own. */
export const installedChromium = (): string | undefined =>
  process.env.CHROMIUM || findOnPath(NAMES) || [ON_MACOS, chromium.executablePath()].find(existsSync);

/** With no Chromium, it ends the run. */
export function findChromium(): string {
  const path = installedChromium();
  if (path && existsSync(path)) return path;
  console.error(
    path ? `CHROMIUM names ${path}, which is not there.` : "No Chromium found: `make test` installs it.",
  );
  process.exit(1);
}

const DISABLED_FEATURES = [
  // Every test's window would load these parts of the toolbar, which nobody sees, for a quarter of its time.
  ...["InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup"],
  // The flag replaces Playwright's own, which keeps the browser off the network and its pages predictable.
  ...["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
  ...["PreconnectToSearch", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "PaintHolding"],
  ...["AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"],
  "DestroyProfileOnBrowserClose",
];

/** For Playwright to start Chromium with. */
export const launchOptions = (...args: string[]) => ({
  executablePath: findChromium(),
  args: ["--disable-gpu", `--disable-features=${DISABLED_FEATURES}`, ...args],
});
