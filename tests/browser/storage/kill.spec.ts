// Kills the whole browser while it writes. CHATPLAN_KILLS=100 makes it the long run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findChromium } from "../../support/chromium.js";
import { expect, test } from "./tabs.js";

const KILLS = Number(process.env.CHATPLAN_KILLS ?? 3);

test(`after each of ${KILLS} kills, every acknowledged call is there and none is half applied`, async ({
  origin,
}) => {
  test.setTimeout(60_000 * (KILLS + 1));
  const profile = await mkdtemp(join(tmpdir(), "chatplan-kill-"));
  const reports = await listenForReports();
  let acknowledged = 0;
  try {
    for (let round = 0; round <= KILLS; round++) {
      const browser = launch(profile, `${origin}/page/writer.html?to=${reports.url}/${round}`);
      try {
        const found = await reports.next(round, "found");
        expect(found.error, `round ${round}`).toBeUndefined();
        expect(found.calls, `round ${round}`).toBeGreaterThanOrEqual(acknowledged);
        expect(found.titles, `round ${round}`).toEqual(titlesAfter(found.calls));
        const writes = 1 + Math.floor(Math.random() * 20);
        do acknowledged = (await reports.next(round, "saved")).calls;
        while (acknowledged < found.calls + writes);
      } finally {
        process.kill(-browser.pid, "SIGKILL");
        await once(browser, "exit");
      }
      acknowledged = reports.last(round, "saved").calls;
    }
    console.log(`${KILLS} kills, ${acknowledged} acknowledged calls`);
  } finally {
    reports.close();
    await rm(profile, { recursive: true, maxRetries: 5 });
  }
});

/** Call n keeps one done step and replaces five open ones, so half of a call cannot pass for a whole one. */
const titlesAfter = (calls) => [
  ...Array.from({ length: calls }, (_, n) => `Done ${n + 1}`),
  ...Array.from({ length: calls > 0 ? 5 : 0 }, (_, n) => `Open ${calls}.${n}`),
];

/** In a process group of its own, so that one signal ends all of its processes at once. */
function launch(profile, url) {
  const flags = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--disable-background-networking",
  ];
  const args = [
    ...flags,
    "--disable-component-update",
    "--no-proxy-server",
    `--user-data-dir=${profile}`,
    url,
  ];
  return spawn(findChromium(), args, { detached: true, stdio: "ignore" });
}

async function listenForReports() {
  const latest = new Map();
  const server = createServer(async (request, response) => {
    const report = JSON.parse((await request.toArray().catch(() => [])).join("") || "null");
    response.writeHead(204, { "access-control-allow-origin": "*" }).end();
    if (!report || latest.get(request.url)?.calls > report.calls) return;
    latest.set(request.url, report);
    server.emit(request.url, report);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    next: async (round, kind) =>
      (await once(server, `/${round}/${kind}`, { signal: AbortSignal.timeout(55_000) }))[0],
    last: (round, kind) => latest.get(`/${round}/${kind}`),
    close: () => server.close().closeAllConnections(),
  };
}
