// Two accounts take turns at an example, in one profile.

import { expect, type Page } from "@playwright/test";

const SECRET = "Find a clinic";

export interface Turns {
  /** Makes the browser that user's, and loads the example in the page. */
  visitAs(user: "alice" | "bob", page: Page): Promise<unknown>;
  /** The example has a server, so a tab that stays open loses its access. */
  syncs?: boolean;
}

const statusOf = (page: Page) => page.locator("chatplan-panel").evaluate(({ plan }) => plan?.status());
const field = (page: Page) => page.getByRole("textbox", { name: "Add a task" });
const item = (page: Page, name: string) => page.getByRole("checkbox", { name });

async function add(page: Page, title: string) {
  await field(page).fill(title);
  await field(page).press("Enter");
  await expect(item(page, title)).toBeVisible();
  await expect.poll(() => statusOf(page)).toMatchObject({ unsent: 0 });
}

/** Neither sees the other's plan or draft, and "Delete the chat" deletes only one's own. */
export async function expectAccountsApart(page: Page, { visitAs, syncs }: Turns): Promise<void> {
  // A page of its own, since one that is denied logs errors.
  const left = await page.context().newPage();
  await visitAs("alice", left);
  await add(left, SECRET);
  await field(left).fill("Half a secret");

  await visitAs("bob", page);
  await expect(page.getByText("No tasks yet")).toBeVisible();
  await expect(field(page)).toHaveValue("");
  await add(page, "Buy milk");
  await expect(page.getByText(SECRET)).toHaveCount(0);
  if (syncs) await expect(left.getByText("You don’t have access")).toBeVisible();
  await expect(left.locator("chatplan-panel")).not.toContainText(syncs ? /clinic|Buy milk/ : "Buy milk");
  await left.close();
  await page.getByRole("button", { name: "Delete the chat" }).click();
  await expect(item(page, "Buy milk")).toHaveCount(0);

  await page.goto("about:blank");
  await visitAs("alice", page);
  await expect(item(page, SECRET)).toBeVisible();
  await expect(item(page, "Buy milk")).toHaveCount(0);
  await page.goto("about:blank");
}

/** For an example whose account is its cookie `session`. */
export const byCookie = (url: string) => async (user: string, page: Page) => {
  await page.context().addCookies([{ name: "session", value: user, url: new URL(url).origin }]);
  await page.goto(url);
};

/** For an example whose account is `localStorage.user`. */
export const byLocalStorage = (url: string) => async (user: string, page: Page) => {
  await page.goto(url);
  await page.evaluate((name) => localStorage.setItem("user", name), user);
  await page.reload();
};
