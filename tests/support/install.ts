// Installs what the tests need and the machine lacks: tsx tests/support/install.ts [browser] [extra]

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath, installedChromium } from "./chromium.js";
import { installedFirefox, installedPgBouncer, installedPostgres } from "./programs.js";
import { ROOT } from "./site.js";

/** What `make test-all` needs beyond Chromium: each Debian package, and how to tell that it is not needed. */
const EXTRA = {
  "firefox-esr": installedFirefox,
  postgresql: installedPostgres,
  pgbouncer: installedPgBouncer,
  "webkit2gtk-driver": () => findOnPath(["WebKitWebDriver"]),
  xvfb: () => findOnPath(["xvfb-run"]),
  xauth: () => findOnPath(["xauth"]),
  "dbus-x11": () => findOnPath(["dbus-launch"]),
  "python3-venv": () => spawnSync("python3", ["-c", "import ensurepip, venv"]).status === 0,
};

/** Ubuntu does not count: its browsers' packages only lead to snaps. */
const isDebian =
  existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

function succeeds(command: string, ...args: string[]): boolean {
  console.log(command, ...args);
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}

function installFromDebian(packages: string[]): boolean {
  const asRoot = process.getuid?.() === 0 ? "env" : "sudo";
  const apt = (...args: string[]) =>
    succeeds(asRoot, "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args);
  return isDebian && apt("update") && apt("install", "-y", ...packages);
}

function installFromPlaywright(): boolean {
  const libraries = !isDebian && findOnPath(["apt-get"]) ? ["--with-deps"] : [];
  return succeeds(
    join(ROOT, "node_modules/.bin/playwright"),
    "install",
    ...libraries,
    "--no-shell",
    "chromium",
  );
}

if (process.argv.includes("browser") && !installedChromium()) {
  const installed = installFromDebian(["chromium-headless-shell"]) || installFromPlaywright();
  if (!installed) {
    console.error("Could not install Chromium. Install it or Chrome, or set CHROMIUM to its path.");
    process.exit(1);
  }
}

if (process.argv.includes("extra")) {
  const missing = Object.keys(EXTRA).filter((name) => !EXTRA[name]());
  if (missing.length > 0 && !installFromDebian(missing)) {
    console.error(
      `Missing, by their names in Debian: ${missing.join(", ")}. The tests that need them will fail.`,
    );
  }
}
