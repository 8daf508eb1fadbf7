// What a release left behind in the middle of its work opens whole, and its unsent changes arrive.

import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { FRAME_FORMAT } from "../../../web/src/generated/formats.js";
import { outline } from "../../engine/conformance/scenario.js";
import { Chat } from "../../servers/support/chat.js";
import { type Device, test } from "../../servers/support/device.js";
import { expect, onServers } from "../../servers/support/fixtures.js";
import { type Kind, traitsOf } from "../../servers/support/kinds.js";
import type { Server } from "../../servers/support/server.js";
import { database, type Rows, SAMPLES, sampleFolder } from "./samples.js";

test.use({ alone: true, chat: ({ server }, use) => use(new Chat(server, "sample")) });

const LANE = ["[ ] Mine, reworded", "[ ] Unanswered", "[ ] Unsent"];

/** The plan once the device's changes have arrived. */
const MERGED = {
  1: ["Ship it (pending)", "  [x] Build", "  [ ] Deploy", "  [ ] Verify", ...LANE],
  2: [
    ...["Ship it (pending)", "  [x] Build", "  [?] Deploy to staging", "  [ ] Verify"],
    ...["Manual (pending)", "  [x] Outline", "  [ ] Draft", ...LANE],
  ],
  3: [
    ...["Ship it (pending)", "  [x] Build", "  [?] Deploy to staging", "  [ ] Verify"],
    ...["Manual (pending)", "  [x] Outline", "  [ ] Draft"],
    ...["Audit (done)", "  [x] Scan", "  [s] Patch // Nothing was found", ...LANE],
  ],
};

const readSample = async (folder: string) => JSON.parse(await readFile(join(folder, "sample.json"), "utf8"));

async function startOn(server: Server, folder: string): Promise<void> {
  await server.destroy();
  await cp(join(folder, "data"), server.data, { recursive: true });
  await server.start();
}

/** The device must have been opened without sync, so that it has its database and has written nothing. */
async function fill(device: Device, rows: Rows): Promise<void> {
  await device.page.evaluate(() => plans.close());
  await database(device.page, rows);
}

/** The frames that an older release's own page sent. */
async function expectOutdated(chat: Chat, kind: Kind, frames: Record<string, string>): Promise<void> {
  expect(Object.keys(frames).sort()).toEqual(["activity", "hello", "push"]);
  for (const body of Object.values(frames)) {
    const { status, json } = await chat.request("POST", "/sync", { body });
    expect([status, json.error.code]).toEqual([409, "outdated"]);
    if (!traitsOf(kind).sockets) continue;
    const socket = await chat.socket();
    socket.wire.send(body);
    expect(await socket.closed).toBe(4426);
  }
}

for (const [release, samples] of Object.entries(SAMPLES)) {
  for (const [name, kinds] of Object.entries<Kind[]>(samples)) {
    onServers(kinds, (kind) => {
      test(`release ${release}: its server's data opens, and its device delivers all that it held`, async ({
        server,
        chat,
        newDevice,
      }) => {
        const sample = await readSample(sampleFolder(release, name));
        await startOn(server, sampleFolder(release, name));
        if (Number(release) < FRAME_FORMAT) await expectOutdated(chat, kind, sample.frames);
        expect(await chat.snapshot()).toEqual(sample.server);

        const token = (chatId: string) => new Chat(server, chatId).token(["agent", "user", "steer"]);
        const device = await newDevice({ sync: false, token });
        await fill(device, sample.rows);
        await device.open();
        await device.reaches({
          sync: "live",
          unsent: 0,
          refused: [{ code: "removed_by_user", title: "Too late" }],
        });
        expect((await chat.outline()).split("\n")).toEqual(MERGED[release]);
        await device.shows(await chat.snapshot());

        // The page asks about its other plans in the background, and one of them was deleted.
        await expect
          .poll(() => device.page.evaluate(() => plans.list()))
          .toMatchObject([{ chatId: "sample" }]);
        expect(await new Chat(server, "deleted").outline()).toBe("");
      });
    });
  }

  test(`release ${release}: a device shows its plan with no engine, and the engine forgets nothing of it`, async ({
    newDevice,
  }) => {
    const { rows, device: stored } = await readSample(sampleFolder(release, "go"));
    const device = await newDevice({ sync: false });
    const { page } = device;
    await fill(device, rows);
    await page.route("**/plan.wasm", (route) => route.abort());
    await page.goto("/");
    const shown = await page.evaluate(async () => {
      const plan = (await import("/dist/chatplan.js")).createPlans().get("sample");
      await plan.ready();
      const { unsent } = plan.status();
      return { snapshot: plan.snapshot(), removed: plan.removed(), dropped: plan.dropped(), unsent };
    });
    expect(shown).toEqual({ dropped: [], ...stored });
    expect(await database(page)).toEqual(rows);

    await page.unrouteAll();
    await device.open(false);
    const [, deploy, announce] = stored.snapshot.groups[0].todos;
    await device.reaches(
      deploy.held ? { unsent: stored.unsent, next: stored.snapshot.todos[0].id } : { next: deploy.id },
    );
    expect(await device.snapshot()).toEqual(stored.snapshot);
    const add = (group: string, title: string) =>
      page.evaluate((args) => plan.call("todo_add", args), { group, title });
    expect(await add("Ship it", "Tweet")).toMatchObject({ error: { code: "removed_by_user" } });
    if (release !== "1") {
      // The step answers to both of its former titles, and the group has the bars of the one that it repeats.
      const groups = [
        { title: "Ship it", todos: ["Deploy slowly", announce.title] },
        { title: "Manual", todos: ["Draft", "Translate"] },
        ...stored.snapshot.groups.slice(2),
      ];
      await page.evaluate((groups) => plan.call("todo_write", { groups }), groups);
      expect(outline(await device.snapshot())).toBe(outline(stored.snapshot));
    }
    await page.evaluate(() => plan.rewind("laid out"));
    expect((await device.snapshot()).groups[0].todos).toMatchObject([
      { status: "pending" },
      deploy,
      { title: "Announce" },
    ]);
  });
}
