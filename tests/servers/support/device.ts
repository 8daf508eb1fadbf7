import type { BrowserContext, Page } from "@playwright/test";
import type { Plan, PlanStatus, Plans, Snapshot } from "../../../web/src/model/types.js";
import { outline } from "../../engine/conformance/scenario.js";
import type { Cable } from "./cable.js";
import { test as base, expect, kindsWith, onBothServers, onServers } from "./fixtures.js";
import { traitsOf } from "./kinds.js";

declare global {
  const plans: Plans;
  const plan: Plan;
  function fetchToken(chatId: string): Promise<string>;
}

type Transport = "socket" | "http";

interface DeviceOptions {
  /**
   * One with the roles `agent` and `user` unless given. A device that is offline keeps retrying, and a retry may
   * still hold the last token when it gets through. So take a good token away before `goOffline`, not after.
   */
  token?: (chatId: string) => Promise<string> | string | null;
  /** False for an app that has not turned sync on yet. */
  sync?: boolean;
  /** The fixture's unless given. */
  transport?: Transport;
}

/** A tab with the built package and the panel, on a device with its own IndexedDB and its own network. */
export class Device {
  readonly page: Page;
  transport: Transport = "socket";
  readonly #cable: Cable;
  readonly #chatId: string;

  constructor(page: Page, cable: Cable, chatId: string) {
    this.page = page;
    this.#cable = cable;
    this.#chatId = chatId;
  }

  /** Loads the app, or loads it again. */
  async open(sync = true): Promise<this> {
    await this.page.goto("/");
    await this.page.evaluate(
      async ({ url, transport, chatId, scripts }) => {
        const [{ createPlans, indexedDbStorage }] = await Promise.all(
          scripts.map((script) => import(script)),
        );
        const sync = url ? { url, token: fetchToken, transport } : undefined;
        const plans = createPlans({ storage: indexedDbStorage(), sync });
        const plan = plans.get(chatId);
        Object.assign(globalThis, { plans, plan });
        document.body.append(Object.assign(document.createElement("chatplan-panel"), { plan }));
        await Promise.all([plan.ready(), plans.preload()]);
      },
      {
        url: sync && this.#cable.url,
        transport: this.transport,
        chatId: this.#chatId,
        scripts: ["/dist/chatplan.js", "/dist/panel.js"],
      },
    );
    return this;
  }

  async newTab(): Promise<Device> {
    const tab = new Device(await this.page.context().newPage(), this.#cable, this.#chatId);
    return Object.assign(tab, { transport: this.transport }).open();
  }

  /** Only the server goes out of reach, so the app itself can still be loaded. */
  async goOffline(): Promise<void> {
    this.#cable.cut();
    await this.reaches({ sync: "offline" });
  }

  /** The browser's event ends the back-off, which otherwise may take 30 seconds. */
  async goOnline(): Promise<void> {
    this.#cable.mend();
    await this.page.evaluate(() => dispatchEvent(new Event("online")));
  }

  async type(title: string): Promise<void> {
    const input = this.page.getByRole("textbox", { name: "Add a task" });
    await input.fill(title);
    await input.press("Enter");
    await expect.poll(async () => outline(await this.snapshot())).toContain(title);
  }

  snapshot(): Promise<Snapshot> {
    return this.page.evaluate(() => plan.snapshot());
  }

  async reaches(status: Partial<Record<keyof PlanStatus, unknown>>): Promise<this> {
    const read = () => this.page.evaluate(() => ({ ...plan.status(), error: plan.status().error?.code }));
    await expect.poll(read, { intervals: [20, 50, 100] }).toMatchObject(status);
    return this;
  }

  /** Waits until it is live with nothing unsent. */
  settles(): Promise<this> {
    return this.reaches({ sync: "live", unsent: 0 });
  }

  /** Waits until it shows this plan, with the same ids and times. `revision` is each replica's own. */
  async shows({ groups, todos }: Snapshot): Promise<void> {
    await expect
      .poll(() => this.snapshot(), { intervals: [20, 50, 100] })
      .toEqual({ revision: expect.any(Number), groups, todos });
  }
}

export const test = base.extend<{
  /** How devices sync: by socket where the server has one, unless given. */
  transport: Transport;
  newDevice: (options?: DeviceOptions) => Promise<Device>;
}>({
  transport: [({ kind }, use) => use(traitsOf(kind).sockets ? "socket" : "http"), { option: true }],
  newDevice: async ({ browser, baseURL, chat, layCable, transport: usual }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: Error[] = [];
    await use(async ({ token = () => chat.token(), sync, transport = usual } = {}) => {
      const context = await browser.newContext({ baseURL });
      contexts.push(context.on("weberror", (event) => errors.push(event.error())));
      await context.exposeFunction("fetchToken", token);
      const device = new Device(await context.newPage(), await layCable(), chat.id);
      return Object.assign(device, { transport }).open(sync);
    });
    for (const context of contexts) await context.close();
    expect(errors, "errors that nothing caught").toEqual([]);
  },
});

/**
 * On every server by its usual transport, and on the Go server and the Worker over HTTP too. `make test` has one
 * server for each transport.
 */
export function onEveryLink(declare: () => void): void {
  onServers(kindsWith(), declare, ["go", "node-sqlite"]);
  test.describe("over HTTP", { tag: "@extra" }, () => {
    test.use({ transport: "http" });
    onBothServers(declare);
  });
}

/** On the Go server, and in `make test-all` on the Worker too. */
export const onStandaloneLinks = (declare: () => void) => onServers(["go", "worker"], declare, ["go"]);
