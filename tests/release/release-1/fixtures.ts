import { join } from "node:path";
import { callPlan } from "../../engine/conformance/dispatch.js";
import type { Driver } from "../../engine/conformance/scenario.js";
import { test as base, type Device } from "../../servers/support/device.js";
import { Server } from "../../servers/support/server.js";
import { serveSite } from "../../support/site.js";
import { RELEASE_1, type Release, requireRelease1 } from "./release.js";

export { expect } from "@playwright/test";

/**
 * The servers' fixtures, with both releases to hand. `server` is the test's own, and runs nothing until
 * `serverRuns`. `newDevice({ dist: RELEASE_1.dist })` opens release 1's page.
 */
export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      requireRelease1();
      const site = await serveSite({ folders: { [RELEASE_1.dist]: join(RELEASE_1.root, "web/dist") } });
      await use(site);
      await site.close();
    },
    { scope: "worker" },
  ],
  server: async ({ kind }, use) => {
    const server = new Server(kind);
    await use(server);
    await server.destroy();
  },
});

/** Starts the server as that release, on whatever it has stored. */
export async function serverRuns(server: Server, release: Release): Promise<void> {
  await server.kill();
  server.root = release.root;
  await server.start();
}

/** Loads that release's page on the device, on whatever it has stored. */
export function deviceRuns(device: Device, release: Release, { sync = true } = {}): Promise<Device> {
  device.dist = release.dist;
  return device.open(sync);
}

export const onDevice = (device: Device): Driver => ({
  run: (call) => device.page.evaluate(`(${callPlan})(plan, ${JSON.stringify(call)})`),
  snapshot: () => device.snapshot(),
});

/** A driver's calls, in short. */
export const callsOf = ({ run }: Driver) => ({
  agent: (name: string, args?: unknown, callId?: string) => run({ by: "agent", name, args, callId }),
  user: (name: string, args: unknown) => run({ by: "user", name, args }),
  host: (name: string, args?: unknown) => run({ by: "host", name, args }),
});
