// A page with one panel on the real engine and IndexedDB. In the page: `plans`, `plan`, `panel`, `idOf(title)`,
// and `events`, which has the details of the panel's events.

import type { Page } from "@playwright/test";
import { test as base, expect } from "../../support/fixtures.js";

export { expect };

export const GROUPS = [
  {
    title: "Upgrade the auth library",
    todos: [
      { title: "Bump the version", status: "done" },
      { title: "Run the test suite", status: "done" },
    ],
  },
  {
    title: "Fix the login redirect",
    todos: [
      { title: "Reproduce it in a test", status: "done" },
      { title: "Keep the return URL", status: "in_progress", note: "Done when the e2e test passes" },
      { title: "Handle an expired session" },
    ],
  },
  {
    title: "Ship the hotfix",
    todos: [
      { title: "Deploy to staging", status: "blocked", note: "Needs the staging API key" },
      { title: "Roll out to production" },
    ],
  },
];

export const OWN = [
  { title: "Update the changelog", note: "Mention single sign-on" },
  { title: "Tell support" },
];

export const numbered = (length, prefix) => Array.from({ length }, (_, i) => ({ title: `${prefix} ${i}` }));

export function mount({ groups, own, attributes, style, stored }) {
  return Promise.all([import("/dist/chatplan.js"), import("/dist/panel.js")]).then(
    async ([{ createPlans }]) => {
      document.documentElement.style.cssText = "color-scheme: light dark; font-family: Inter, sans-serif";
      document.body.innerHTML = `<main><h1 hidden>Chat</h1><chatplan-panel ${attributes}></chatplan-panel></main>`;
      const plans = createPlans();
      if (!stored) await plans.clear();
      const plan = plans.get("chat");
      const panel = document.querySelector("chatplan-panel");
      const idOf = (title) => {
        const { groups, todos } = plan.snapshot();
        return [...groups, ...groups.flatMap((g) => g.todos), ...todos].find((entry) => entry.title === title)
          .id;
      };
      const events = [];
      for (const name of ["chatplan-continue", "chatplan-link"]) {
        document.addEventListener(name, ({ detail }) => events.push(detail));
      }
      Object.assign(window, { plans, plan, panel, idOf, events });
      const written = groups.length > 0 && (await plan.call("todo_write", { groups }));
      if (written && !written.ok) throw new Error(written.text);
      for (const item of own) await plan.user.add(item);
      await plan.ready();
      panel.style.cssText = style;
      panel.plan = plan;
      await panel.updateComplete;
    },
  );
}

export class Stage {
  constructor(readonly page: Page) {}

  async open({
    groups = GROUPS,
    own = OWN,
    attributes = "",
    style = "max-width: 380px",
    stored = false,
  } = {}) {
    await this.page.goto("/");
    await this.page.evaluate(mount, { groups, own, attributes, style, stored });
  }

  get panel() {
    return this.page.locator("chatplan-panel");
  }

  get input() {
    return this.page.getByRole("textbox", { name: "Add a task" });
  }

  part(name) {
    return this.page.locator(`[part~=${name}]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A task's heading, which folds it. */
  fold(title) {
    return this.part("group-title").getByRole("button", { name: title });
  }

  box(title) {
    return this.page.getByRole("checkbox", { name: title, exact: true });
  }

  row(title) {
    return this.part("item").filter({ has: this.page.getByText(title, { exact: true }) });
  }

  /** Picks from a row's menu. */
  async choose(title, choice) {
    await this.button(`Actions: ${title}`).click();
    await this.page.getByRole("menuitem", { name: choice, exact: true }).click();
  }

  field(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** Runs a function in the page once the panel's edits have ended. A click only starts one. */
  async settled(run, argument?) {
    await this.page.waitForFunction(() => !panel.shadowRoot.querySelector(".saving"), null, { polling: 10 });
    return this.page.evaluate(run, argument);
  }

  /** The details of the events so far. */
  events() {
    return this.settled(() => events);
  }

  /** A later click of a double or triple click, wherever the pointer is. */
  async clickAgain(clickCount) {
    await this.page.mouse.down({ clickCount });
    await this.page.mouse.up({ clickCount });
  }

  /** Makes a tool call, with titles in place of ids, and waits until it is drawn. */
  agent(tool, args) {
    return this.settled(
      async ([tool, { id, after, ...rest }]) => {
        const result = await plan.call(tool, { ...rest, id: id && idOf(id), after: after && idOf(after) });
        if (!result.ok) throw new Error(result.text);
        await panel.updateComplete;
      },
      [tool, args],
    );
  }

  setStatus(id, status, note) {
    return this.agent("todo_update", { id, status, note });
  }

  activity(activity) {
    return this.page.evaluate((activity) => plan.setActivity(activity), activity);
  }

  /** The user's lane as the plan holds it. */
  lane() {
    return this.settled(() => plan.snapshot().todos);
  }

  async expectLane(titles) {
    await expect(this.part("lane").locator("[part=title]")).toHaveText(titles);
    expect((await this.lane()).map(({ title }) => title)).toEqual(titles);
  }

  async paste(text, field = this.input) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await field.press("ControlOrMeta+v");
  }

  /** Makes IndexedDB refuse writes as it does when it is full, or take them again. */
  storageFull(full) {
    return this.settled((full) => {
      window.realPut ??= IDBObjectStore.prototype.put;
      const refuse = () => {
        throw new DOMException("No room", "QuotaExceededError");
      };
      IDBObjectStore.prototype.put = full ? refuse : realPut;
    }, full);
  }

  /** Lays fields over the plan's status, for the states that take a server to reach. */
  report(fields) {
    return this.settled(async (fields) => {
      window.reported = { ...plan.status(), ...fields };
      const dismissRefused = async () => {
        window.reported = { ...reported, refused: [] };
        panel.requestUpdate();
      };
      if (panel.plan === plan) panel.plan = { ...plan, status: () => reported, dismissRefused };
      panel.requestUpdate();
      await panel.updateComplete;
    }, fields);
  }
}

/** A test with a stage also fails if the page throws. */
export const test = base.extend({
  stage: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new Stage(page));
    expect(errors).toEqual([]);
  },
});
