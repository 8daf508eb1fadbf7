// The panel's main tests, for the browsers that Playwright does not drive. The mouse and the keys are real.

import { expect, type Page } from "@playwright/test";
import type { Tab } from "../storage/tabs.js";
import { GROUPS, mount, numbered, OWN } from "./stage.js";

/** What Puppeteer's pages have, and the tabs of the WebKit driver. */
export type HandledTab = Tab & {
  mouse: Pick<Page["mouse"], "move" | "down" | "up">;
  keyboard: Pick<Page["keyboard"], "type" | "press">;
};

const labelled = (label) => `[aria-label="${label}"]`;

/** One panel in a tab. Selectors are looked up in its shadow root. */
class Hands {
  constructor(readonly tab: HandledTab) {}

  static async open(open, { groups = GROUPS, own = OWN, attributes = "" } = {}) {
    const tab = await open();
    await tab.evaluate(mount, { groups, own, attributes, style: "width: 380px; max-height: 560px" });
    return new Hands(tab);
  }

  texts(selector) {
    return this.tab.evaluate(
      (selector) =>
        [...panel.shadowRoot.querySelectorAll(selector)].map((element) => element.textContent.trim()),
      selector,
    );
  }

  expectTexts(selector, texts) {
    return expect.poll(() => this.texts(selector)).toEqual(texts);
  }

  /** The middle of an element, once a press there would reach it. */
  async middle(selector) {
    const find = (selector) => {
      const element = panel.shadowRoot.querySelector(selector);
      const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
      const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
      return element?.contains(panel.shadowRoot.elementFromPoint(...point)) ? point : null;
    };
    await expect.poll(() => this.tab.evaluate(find, selector), selector).not.toBeNull();
    return this.tab.evaluate(find, selector);
  }

  async hover(selector) {
    await this.tab.mouse.move(...(await this.middle(selector)));
  }

  async click(selector) {
    await this.hover(selector);
    await this.tab.mouse.down();
    await this.tab.mouse.up();
  }

  expectFocus(selector) {
    const focused = (selector) => Boolean(panel.shadowRoot.activeElement?.matches(selector));
    return expect.poll(() => this.tab.evaluate(focused, selector), selector).toBe(true);
  }

  async type(selector, text) {
    await this.expectFocus(selector);
    await this.tab.keyboard.type(text);
  }

  /** The titles of the rows whose buttons can be seen. */
  rowsWithButtons() {
    return this.tab.evaluate(() =>
      [...panel.shadowRoot.querySelectorAll(".row:has(.actions)")]
        .filter((row) => getComputedStyle(row.querySelector(".actions")).opacity === "1")
        .map((row) => row.querySelector(".title").textContent),
    );
  }
}

export const panelCases: Record<string, (open: () => Promise<HandledTab>) => Promise<void>> = {
  async "the panel shows the agent's work, takes the user's edits and follows another tab"(open) {
    const agent = await open();
    await agent.evaluate(() => lay(plan, "Earlier"));
    const hands = await Hands.open(open, { groups: [], own: [] });
    await agent.evaluate(() => lay(plan, { title: "<b>One</b>", status: "in_progress" }, "Two"));
    await hands.expectTexts("[part=title]", ["<b>One</b>", "Two"]);
    await hands.click("[name=add]");
    await hands.type("[name=add]", "Mine\n");
    await hands.expectTexts("[part=title]", ["<b>One</b>", "Two", "Mine"]);
    await hands.click(labelled("Two"));
    await hands.expectTexts("[part~=done] [part=title]", ["Two"]);

    const hints = await agent.evaluate(async () => {
      await until(plan, () => plan.status().untold === 2);
      return (await plan.call("todo_list")).hints.map(({ code }) => code).sort();
    });
    expect(hints).toEqual(["user_added", "user_changed"]);
  },

  async "a row's buttons appear under the pointer and with the keyboard's focus, and they work"(open) {
    const hands = await Hands.open(open, { groups: [], own: numbered(3, "Item") });
    const { mouse, keyboard } = hands.tab;
    await mouse.move(600, 300);
    await expect.poll(() => hands.rowsWithButtons()).toEqual([]);
    await hands.hover(labelled("Item 1"));
    await expect.poll(() => hands.rowsWithButtons()).toEqual(["Item 1"]);

    await hands.click(labelled("Edit: Item 1"));
    await hands.type("[name=title]", " now\n");
    await hands.expectTexts("[part=title]", ["Item 0", "Item 1 now", "Item 2"]);
    await mouse.move(600, 300);
    await hands.expectFocus("[name=edit]");
    await keyboard.press("ArrowDown");
    await expect.poll(() => hands.rowsWithButtons()).toEqual(["Item 2"]);

    await hands.click(labelled("Remove: Item 0"));
    await hands.click("[name=undo]");
    await hands.expectTexts("[part=title]", ["Item 0", "Item 1 now", "Item 2"]);
    await hands.hover(".item:last-of-type .grip");
    await mouse.down();
    await hands.hover(labelled("Item 0"));
    await mouse.up();
    await hands.expectTexts("[part=title]", ["Item 2", "Item 0", "Item 1 now"]);
  },

  async "the menu rewords and holds, a blocked step is answered, and Approve asks for the agent"(open) {
    const hands = await Hands.open(open, { own: [], attributes: "steer" });
    await hands.click(labelled("Actions: Handle an expired session"));
    await hands.click("[name=do-edit]");
    await hands.type("[name=title]", " too\n");
    await hands.click(labelled("Actions: Keep the return URL"));
    await hands.middle("#menu");
    await hands.tab.keyboard.press("Escape");
    await hands.expectTexts("[role=menuitem]", []);
    await hands.click(labelled("Actions: Keep the return URL"));
    await hands.click("[name=do-hand]");
    await hands.expectTexts(".now b", ["Needs approval"]);
    await hands.click("[name=go]");
    await hands.expectTexts(".now b", ["Up next"]);
    await hands.click("[name=answer]");
    await hands.type("[name=answer]", "In the vault\n");
    await hands.expectTexts(".yours", ["You In the vault"]);
    expect(await hands.texts("[part=title]")).toContain("Handle an expired session too");
    const reasons = () => hands.tab.evaluate(() => events.map(({ reason }) => reason));
    await expect.poll(reasons).toEqual(["approved", "answered"]);
  },

  async "a compact panel opens at the current step, which stays put while rows come above it"(open) {
    const todos = numbered(300, "Step").map((step) => ({ ...step, note: "With a note" }));
    todos[250].status = "in_progress";
    const hands = await Hands.open(open, {
      groups: [{ title: "Task", todos }],
      own: [],
      attributes: "compact",
    });
    await hands.click("[name=open]");
    await hands.middle(labelled("Step 250"));
    await hands.tab.evaluate(async () => {
      for (let n = 0; n < 12; n++)
        await plan.call("todo_add", { title: `New ${n}`, after: idOf("Step 241") });
    });
    await hands.middle(labelled("Step 250"));
  },
};
