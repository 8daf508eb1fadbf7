// Stores what a release leaves behind: tsx make-sample.ts RELEASE CHECKOUT, where CHECKOUT is that release after
// `make package server worker`. A sample stands for users' data, so it is never made again.

import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { Cable } from "../../servers/support/cable.js";
import { Chat } from "../../servers/support/chat.js";
import { Device } from "../../servers/support/device.js";
import { type Kind, traitsOf } from "../../servers/support/kinds.js";
import { destroySharedPostgres, Server } from "../../servers/support/server.js";
import { launchOptions } from "../../support/chromium.js";
import { serveSite } from "../../support/site.js";
import { database, SAMPLES, sampleFolder } from "./samples.js";

const [release, root] = [Number(process.argv[2]), process.argv[3]];
const steers = release > 1;
const site = await serveSite({ folders: { "/dist/": join(root, "web/dist") } });
const browser = await chromium.launch(launchOptions());

/** Runs code in the page, where `id` gives the id of an item by its title. */
const inPage = ({ page }: Device, code: string) =>
  page.evaluate(`(async () => {
    const { groups, todos } = plan.snapshot();
    const id = (title) => [...groups.flatMap((group) => [group, ...group.todos]), ...todos].find((item) => item.title === title).id;
    for (const result of await Promise.all([${code}])) if (!result.ok) throw new Error(result.text);
  })()`);

/** The chat has had a plan before, which the device saw deleted. */
async function deleteAPlan(chat: Chat, device: Device) {
  await device.type("Of the deleted plan");
  await device.settles();
  await chat.request("DELETE");
  await device.reaches({ sync: "deleted" });
  await device.open();
}

async function layOut(chat: Chat, device: Device) {
  await chat.write("Ship it", "Build", "Deploy", "Announce", "Tweet");
  await device.shows(await chat.snapshot());
  await inPage(
    device,
    'plan.user.add({ title: "Mine" }), plan.user.remove(id("Tweet")), plan.checkpoint("laid out")',
  );
  if (!steers) return;
  const docs = ["Outline", "Draft", "Translate"];
  await inPage(
    device,
    `plan.steer.rename(id("Deploy"), "Deploy slowly"), plan.steer.rename(id("Deploy"), "Deploy to staging"),
    plan.call("todo_write", { merge: true, groups: [{ title: "Docs", todos: ${JSON.stringify(docs)} }] })`,
  );
  // The second group replaces the first, and is approved under review. From release 3 the first must lose a step for that.
  const loseAStep = release > 2 ? 'plan.call("todo_remove", { id: id("Outline") }),' : "";
  await inPage(
    device,
    `plan.user.remove(id("Translate")), plan.beginTurn("reviewed", { review: true }), ${loseAStep}
    plan.call("todo_write", { merge: true, groups: [{ title: "Manual", todos: ${JSON.stringify(docs)} }] })`,
  );
  await inPage(device, 'plan.steer.approve(id("Manual")), plan.user.remove(id("Docs"))');
  await inPage(device, 'plan.call("todo_update", { id: id("Outline"), status: "done" })');
}

/** A turn leaves a task with a step that was checked, one that was skipped and one that was dropped. */
async function leaveEvidence({ page }: Device) {
  await page.evaluate(`(async () => {
    const { turn } = await plan.turn("begin", { key: "audit" });
    const apply = (name, args, more) => plan.turn("apply", { turn, calls: [{ name, args: JSON.stringify(args) }], ...more });
    const todos = [{ title: "Scan", status: "in_progress" }, "Patch", "Archive"];
    await apply("todo_write", { merge: true, groups: [{ title: "Audit", todos }] });
    const [scan, patch, archive] = plan.snapshot().groups.at(-1).todos;
    await apply("todo_remove", { id: archive.id }, { runs: [{ tool: "scanner", failed: true }, { tool: "scanner" }] });
    const { checks } = await apply("todo_update", { id: scan.id, status: "done" }, { check: true });
    const verdicts = checks.map(({ key }) => ({ key, result: "passed" }));
    await apply("todo_update", { id: scan.id, status: "done" }, { check: true, verdicts });
    await apply("todo_update", { id: patch.id, status: "skipped", note: "Nothing was found" });
    await plan.turn("end", { turn, reconcile: "off" });
  })()`);
}

/** The server loses its data, and the device refills it. */
async function refill(server: Server, device: Device) {
  await (await device.settles()).goOffline();
  await server.destroy();
  await server.start();
  await device.goOnline();
  await device.settles();
}

/** The device is left with one change that the server has, one that it will refuse, and others. */
async function leaveUnsent(chat: Chat, device: Device) {
  await device.goOffline();
  await device.type("Unanswered");
  const beforeTheAnswer = await database(device.page);
  await device.goOnline();
  await (await device.settles()).goOffline();
  await database(device.page, beforeTheAnswer);
  await device.open();
  await inPage(
    device,
    `plan.user.update(id("Mine"), { title: "Mine, reworded" }), plan.user.add({ title: "Unsent" }),
    plan.call("todo_update", { id: id("Build"), status: "done" }),
    plan.call("todo_update", { id: id("Announce"), title: "Too late" })`,
  );
  if (steers) await inPage(device, 'plan.steer.hold(id("Deploy to staging"))');
  const [{ todos }] = (await chat.snapshot()).groups;
  await chat.post("/user/remove", { id: todos[2].id });
  await chat.post("/tools/todo_add", { group: "Ship it", title: "Verify" });
}

/** The device still holds another chat's plan, which has been deleted since. */
async function missADeletion(server: Server, device: Device) {
  await device.page.evaluate('plans.get("deleted").user.add({ title: "Secret" })');
  const chat = new Chat(server, "deleted");
  while (!(await chat.outline()));
  await device.page.waitForFunction('plans.get("deleted").status().unsent === 0');
  await device.open(false);
  await chat.request("DELETE");
  await device.open();
}

async function makeSample(folder: string, kind: Kind) {
  await mkdir(join(folder, ".."), { recursive: true });
  await mkdir(folder); // It fails if the sample is there already.
  const server = await Object.assign(new Server(kind), { root }).start();
  const [chat, cable] = [new Chat(server, "sample"), await new Cable(server).lay()];
  const context = await browser.newContext({ baseURL: site.url });
  await context.exposeFunction("fetchToken", (id: string) =>
    new Chat(server, id).token(steers ? ["agent", "user", "steer"] : ["agent", "user"]),
  );
  const device = new Device(await context.newPage(), cable, chat.id);
  device.transport = traitsOf(kind).sockets ? "socket" : "http";

  // The last frame of each type that the page sent for this chat.
  const frames: Record<string, string> = {};
  const note = (url: string, frame: string) => {
    if (url.endsWith("/sample/sync") && frame.startsWith("{")) frames[JSON.parse(frame).type] = frame;
  };
  device.page.on("request", (request) => note(request.url(), request.postData() ?? ""));
  device.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => note(socket.url(), String(payload))),
  );

  await deleteAPlan(chat, await device.open());
  await layOut(chat, device);
  if (release > 2) await leaveEvidence(device);
  await refill(server, device);
  await device.page.evaluate('plan.setActivity("working"), plan.setActivity("idle")');
  await missADeletion(server, device);
  await leaveUnsent(chat, await device.settles());
  const shows = await device.page.evaluate(() => ({
    snapshot: plan.snapshot(),
    removed: plan.removed(),
    dropped: plan.dropped?.(),
    unsent: plan.status().unsent,
  }));
  const sample = { server: await chat.snapshot(), device: shows, frames, rows: await database(device.page) };
  await writeFile(join(folder, "sample.json"), `${JSON.stringify(sample, null, 1)}\n`);
  await context.close();
  cable.remove();

  // A clean stop folds the write-ahead log into the database's file.
  await server.kill("SIGTERM");
  await cp(server.data, join(folder, "data"), {
    recursive: true,
    filter: (path) => !/metadata|\.lock$/.test(path),
  });
  if (server.database) {
    // These lines tie a dump to the version of PostgreSQL that made it.
    const dump = join(folder, "data/dump.sql");
    await writeFile(
      dump,
      (await readFile(dump, "utf8")).replace(/^(--.*|SET .*|\\(un)?restrict .*|)\n/gm, ""),
    );
  }
  await server.destroy();
}

for (const [name, [kind]] of Object.entries<Kind[]>(SAMPLES[release])) {
  await makeSample(sampleFolder(release, name), kind);
}
await Promise.all([browser.close(), site.close(), destroySharedPostgres()]);
