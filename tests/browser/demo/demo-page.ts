import { expect as impatient, type Page } from "@playwright/test";

/** One wait can span a whole turn of a dozen requests, on a machine that is busy with other tests. */
export const expect = impatient.configure({ timeout: 60_000 });

export const PROVIDERS = ["OpenAI", "OpenAI-compatible", "Anthropic"];

export const LOGIN = "Fix the login redirect and ship it";
export const OFFSITE = "Organise a team offsite in May";
export const EXPORT = "Add a CSV export to the reports page";
export const DATABASE = "Choose a database for the new app";

/** The demo, as a person uses it. */
export class DemoPage {
  readonly panel;
  readonly log;
  readonly lastAnswer;
  readonly chats;
  readonly message;
  /** Why the last answer is unfinished. */
  readonly failure;

  constructor(readonly page: Page) {
    this.panel = page.locator("chatplan-panel");
    this.log = page.getByRole("log", { name: "Messages" });
    this.lastAnswer = this.log.locator(".answer").last();
    this.chats = page.getByRole("navigation", { name: "Chats" });
    this.message = page.getByRole("textbox", { name: "Message", exact: true });
    this.failure = this.log.getByRole("alert");
  }

  async open(url: string) {
    await this.page.goto(url);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
    return this;
  }

  /** Another tab of the same browser. */
  async newTab(url = this.page.url()) {
    return new DemoPage(await this.page.context().newPage()).open(url);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The titles of the panel's rows in that state. A finished group's are folded away. */
  rows(state: "item" | "current" | "done" | "pending" | "blocked" = "item") {
    return this.panel.locator(`[part~=item][part~=${state}] [part=title]`);
  }

  async send(text: string) {
    await expect(
      this.page.locator(".composer").getByRole("button", { name: "Send", exact: true }),
    ).toBeVisible();
    await this.message.fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Sends a message, and waits for the whole answer. */
  async ask(text: string) {
    const answers = this.log.locator(".answer");
    const count = await answers.count();
    await this.send(text);
    await expect(answers).toHaveCount(count + 1);
    await this.expectIdle();
  }

  async answer(title: string, text: string) {
    await this.panel.getByRole("textbox", { name: `Answer: ${title}` }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async editMessage(text: string) {
    await this.button("Edit message").last().click();
    await this.page.getByLabel("Edited message").fill(text);
    await this.button("Resend").click();
  }

  async addItem(title: string) {
    const input = this.panel.getByRole("textbox", { name: "Add a task" });
    await input.fill(title);
    await input.press("Enter");
    await expect(this.panel.getByRole("checkbox", { name: title, exact: true })).toBeAttached();
  }

  row(title: string) {
    return this.panel.locator("[part~=item]", { hasText: title });
  }

  /** Chooses from a row's menu, and types `text` into the editor that it opens. */
  async act(title: string, action: string, text?: string) {
    await this.row(title).hover();
    await this.button(`Actions: ${title}`).click();
    await this.panel.getByRole("menuitem", { name: action }).click();
    if (text === undefined) return;
    await this.panel.locator(":is(input, textarea):focus").fill(text);
    await this.panel.getByRole("button", { name: /^(Save|Add|Send back)$/ }).click();
    await expect(this.row(text)).toBeVisible();
  }

  async remove(title: string) {
    await this.act(title, "Remove");
    await expect(this.row(title)).toHaveCount(0);
  }

  /** The plan's tools that the transcript shows a call of, in order. */
  async calls() {
    const texts = await this.log.locator("pre").allTextContents();
    return texts.filter((text) => text.startsWith("todo_")).map((text) => text.slice(0, text.indexOf(" ")));
  }

  async setPace(label: "Relaxed" | "Fast" | "Step by step") {
    await this.page.getByLabel("Tour pace").selectOption({ label });
  }

  async suggest(prompt: string) {
    await this.setPace("Step by step");
    await this.page.getByRole("button", { name: new RegExp(`^${prompt}`) }).click();
  }

  /** Starts the tour and leaves it in its first step, where it stays until it is told to go on. */
  async startTour(prompt = LOGIN) {
    // Typed, the first story is not laid out for review.
    await this.setPace("Step by step");
    await this.send(prompt);
    await expect(this.button("Next step")).toBeEnabled();
  }

  /** Leaves the tour's first step paused. Whatever starts the tour again runs to its end at once. */
  async startAndStopTour(prompt = LOGIN) {
    await this.startTour(prompt);
    await this.button("Stop").click();
    await this.expectIdle();
    await this.setPace("Fast");
  }

  async finishTour() {
    await this.setPace("Fast");
    await this.expectIdle();
  }

  async expectIdle() {
    await expect(this.page.getByRole("button", { name: "Regenerate" })).toBeVisible();
  }

  async openSettings() {
    await this.page.getByRole("button", { name: /^Model: / }).click();
  }

  async useModel({ provider = "OpenAI-compatible", address = "", key = "", remember = false }) {
    await this.openSettings();
    await this.page.getByRole("radio", { name: new RegExp(`^${provider} `) }).check();
    await this.page.getByLabel("Address", { exact: true }).fill(address);
    await this.page.getByLabel("Model", { exact: true }).fill("test-model");
    await this.page.getByLabel("API key", { exact: true }).fill(key);
    await this.page.getByLabel("Remember the key").setChecked(remember);
    await this.button("Save").click();
  }

  async shareLink() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.button("Close").click();
    return link;
  }

  async deleteChat(title: string) {
    await this.chats.getByRole("link", { name: title }).hover();
    await this.button(`Delete ${title}`).click();
    await this.button("Delete").click();
    await expect(this.chats.getByRole("link", { name: title })).toHaveCount(0);
  }

  /** Waits until the service worker has cached the release and controls this tab. */
  async untilCached() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  }
}
