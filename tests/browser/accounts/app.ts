// An app whose server keeps each account's plans in a store of their own, so two accounts can have one chat id.

import { test as base, type Page } from "@playwright/test";
import { createPlanServer } from "../../../web/dist/server.js";
import { memoryStore } from "../../servers/embedded/memory-store.js";
import { titles } from "../../servers/support/chat.js";
import { serveSite } from "../../support/site.js";

export { expect } from "@playwright/test";

const PAGE = `<!doctype html><html lang="en"><title>App</title><link rel="icon" href="data:,">
<chatplan-panel></chatplan-panel>
<script type="module">
  import "/package/panel.js";
  import "/storage/tab.js";
  import { createPlans } from "/package/chatplan.js";
  window.enter = (options, chatId) => {
    window.plans = createPlans({ sync: { url: "/api/plans", transport: "http" }, ...options });
    document.querySelector("chatplan-panel").plan = window.plan = chatId && plans.get(chatId);
  };
</script>`;

export class App {
  readonly stores = { alice: new Map(), bob: new Map() };
  readonly roles = { alice: ["user", "steer"], bob: ["user", "steer"] };
  /** Answers in place of the plan server, while it gives anything. */
  middleware = (_request: Request): Response | undefined => undefined;
  url = "";

  serverOf(account: string) {
    return createPlanServer({
      store: memoryStore(this.stores[account]),
      authorize: () => this.roles[account],
    });
  }

  async titlesOf(account: string, chatId: string) {
    return titles(await this.serverOf(account).get(chatId).snapshot());
  }

  /** `dist` is the built package that the page loads. */
  async start(dist = new URL("../../../web/dist", import.meta.url).pathname) {
    const api = (request: Request) => {
      const [, account] = /session=(\w+)/.exec(request.headers.get("cookie") ?? "") ?? [];
      const refusal = this.middleware(request) ?? (account ? undefined : new Response(null, { status: 401 }));
      return refusal ?? this.serverOf(account).fetch(request);
    };
    const folders = { "/package/": dist, "/storage/": new URL("../storage/page", import.meta.url).pathname };
    const site = await serveSite({ api, folders, pages: { "/": PAGE, "/login": "<!doctype html>Sign in" } });
    this.url = site.url;
    return site;
  }

  signIn(page: Page, account: string) {
    return page.context().addCookies([{ name: "session", value: account, url: this.url }]);
  }

  /** Signs in, loads the page and opens a chat, if one is given. */
  async visit(page: Page, account: string, chatId?: string, options: object = { account }) {
    await this.signIn(page, account);
    await page.goto(this.url);
    await page.evaluate(([options, chatId]) => enter(options, chatId), [options, chatId]);
  }
}

export const test = base.extend<{ app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  app: async ({}, use) => {
    const app = new App();
    const site = await app.start();
    await use(app);
    await site.close();
  },
});

export const shown = (page: Page) => page.evaluate(() => titles(plan));
export const status = (page: Page) => page.evaluate(() => ({ ...plan.status(), error: undefined }));
export const listed = (page: Page, name = "plans") =>
  page.evaluate(async (name) => (await window[name].list()).map(({ chatId }) => chatId).sort(), name);
