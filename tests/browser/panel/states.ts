// Every state of the panel, each reached from the one before. The accessibility tests and the gallery walk them.

import { openChat } from "./chat.js";
import { openRecords } from "./records.js";
import { expect, type Stage } from "./stage.js";

const set = ({ page }: Stage, properties) =>
  page.evaluate((properties) => Object.assign(panel, properties).updateComplete, properties);

const REFUSED = [
  { code: "not_found", message: "No such item.", title: "Book the meeting room" },
  { code: "overwritten", message: "", kept: "item", title: "Tell support today", note: "Ask for Ana" },
];

const STEERED = [
  { title: "Migrate the database", todos: [{ title: "Back up the tables" }, { title: "Run the migration" }] },
  { title: "Ship the hotfix", todos: [{ title: "Deploy to staging" }, { title: "Roll out to production" }] },
];

export const STATES: Record<string, (stage: Stage) => Promise<unknown>> = {
  working: async (stage) => {
    await stage.open();
    await stage.agent("todo_update", { id: "Tell support", note: "A draft is in the outbox" });
    await stage.activity("working");
    await stage.row("Tell support").hover();
  },
  "waiting, with a long note": async (stage) => {
    await stage.agent("todo_update", {
      id: "Keep the return URL",
      note: "Which URLs are safe to return to? ".repeat(9),
    });
    await stage.activity("waiting");
  },
  "paused, editing": async (stage) => {
    await stage.activity("idle");
    await stage.button("Edit: Update the changelog").click();
    await stage.input.fill("Write the post-mortem");
    await stage.button("Add a note").click();
  },
  "removed, with undo": async (stage) => {
    await stage.button("Cancel").click();
    await stage.input.press("Enter");
    await stage.button("Remove: Handle an expired session").click();
    await expect(stage.box("Handle an expired session")).toBeHidden();
    // This button moves to where that one was, and on a touch screen a quick press is ignored as a double tap.
    await stage.page.waitForTimeout(400);
    await stage.button("Remove: Ship the hotfix").click();
    await expect(stage.fold("Ship the hotfix")).toBeHidden();
    await stage.page.getByRole("button", { name: "Removed items" }).click();
  },
  "failed save": async (stage) => {
    await stage.page.getByRole("button", { name: "Removed items" }).click();
    await stage.storageFull(true);
    await stage.paste("Call the bank\nRenew the certificate");
    await expect(stage.button("Discard")).toBeVisible();
  },
  "offline, with a refused change": async (stage) => {
    await stage.open();
    await stage.report({ sync: "offline", unsent: 2, refused: REFUSED });
  },
  spanish: (stage) => set(stage, { lang: "es" }),
  "read-only": async (stage) => {
    await stage.report({ sync: "off", unsent: 0, refused: [] });
    await set(stage, { lang: "en", readonly: true });
  },
  compact: async (stage) => {
    await stage.report({ sync: "offline", refused: REFUSED });
    await set(stage, { readonly: false, compact: true });
  },
  "compact, open": (stage) => stage.part("header").getByRole("button").click(),
  "steering, with the menu open": async (stage) => {
    await stage.open({ attributes: "steer" });
    await stage.page.evaluate(async () => {
      await plan.steer.comment(idOf("Keep the return URL"), "Only on our own domain");
      await plan.steer.hold(idOf("Roll out to production"));
    });
    await stage.button("Actions: Handle an expired session").click();
  },
  "steering, with editors": async (stage) => {
    await stage.page.getByRole("menuitem", { name: "Add a step below" }).click();
    await stage.choose("Keep the return URL", "Comment");
    await stage.choose("Ship the hotfix", "Reword");
  },
  "with editors whose steps have changed": async (stage) => {
    await stage.field("Comment").fill("Only on our own domain, and on staging");
    await stage.field("New step").fill("- Tag it\n- Sign it");
    await stage.field("Answer: Deploy to staging").fill("In the vault");
    await stage.setStatus("Deploy to staging", "in_progress");
    await stage.setStatus("Keep the return URL", "done");
    await stage.agent("todo_remove", { id: "Handle an expired session" });
    await stage.activity("waiting");
  },
  "under review": async (stage) => {
    await stage.open({ groups: [], own: [], attributes: "steer" });
    await stage.page.evaluate(() => plan.beginTurn("turn", { review: true }));
    await stage.agent("todo_write", { groups: STEERED });
  },
  "at a hold": async (stage) => {
    await stage.page.evaluate(async () => {
      await plan.steer.approve();
      await plan.steer.hold(idOf("Run the migration"));
    });
    await stage.setStatus("Back up the tables", "done");
  },
  "at a hold, compact, in Spanish": (stage) => set(stage, { compact: true, lang: "es" }),
  "two agents, with links": async (stage) => {
    await stage.open({ groups: STEERED, own: [] });
    await stage.page.evaluate(async () => {
      const [data, web] = [plan.agent("Data"), plan.agent("Web")];
      const note = "Following https://example.com/runbook.";
      await data.call("todo_update", { id: idOf("Back up the tables"), status: "in_progress", note });
      await web.call("todo_update", { id: idOf("Deploy to staging"), status: "in_progress" });
      await web.attach({ title: "Pull request 42", url: "https://example.com/pull/42" });
      await web.attach({ title: "deploy.yaml" });
      await plan.steer.hold(idOf("Roll out to production"));
      web.setActivity("working");
    });
  },
  "with a record of work": async (stage) => {
    await openRecords(stage);
    await stage.activity("working");
  },
  "with the record open, paused": async (stage) => {
    await stage.activity("idle");
    await stage.part("checked").locator("[name=work]").press("Enter");
    await stage.part("dropped").getByRole("button").press("Enter");
  },
  "sending back, in Spanish": async (stage) => {
    await stage.choose("Write the exporter", "Send back");
    await set(stage, { lang: "es" });
  },
  "done with gaps": async (stage) => {
    await stage.open({ stored: true, groups: [], own: [] });
    await stage.setStatus("Deploy to staging", "done");
  },
  "done with gaps, compact, in Spanish": (stage) => set(stage, { compact: true, lang: "es" }),
  "everything dropped": async (stage) => {
    await stage.open({ groups: STEERED.slice(1), own: [] });
    for (const { title } of STEERED[1].todos) await stage.agent("todo_remove", { id: title });
  },
  "right to left": async (stage) => {
    const todos = [
      { title: "إعادة إنتاج الخطأ", status: "done" },
      { title: "حفظ رابط العودة بعد OAuth", status: "in_progress", note: "ينتهي عند نجاح الاختبار" },
      { title: "Deploy v2 (staging)" },
      { title: "النشر", status: "blocked", note: "يحتاج إلى مفتاح" },
    ];
    const groups = [{ title: "إصلاح تسجيل الدخول", todos }];
    await stage.open({ groups, own: [{ title: "לעדכן את יומן השינויים" }], attributes: 'dir="rtl"' });
  },
  "docked, working": async (stage) => {
    await openChat(stage);
    await stage.activity("working");
  },
  "docked, adding": async (stage) => {
    await stage.activity("idle");
    await stage.part("add").press("Enter");
    await expect(stage.input).toBeFocused();
  },
  "docked, folded, with undo": async (stage) => {
    await stage.box("Tell support").press("Delete");
    await stage.button("Undo").press("Escape");
  },
  "all done": (stage) => {
    const titles = [
      "Set up CI",
      "Add search",
      "Fix the login",
      "Speed up the feed",
      "Write the docs",
      "Ship it",
    ];
    return stage.open({
      groups: titles.map((title) => ({ title, todos: [{ title, status: "done" }] })),
      own: [],
    });
  },
  empty: (stage) => stage.open({ groups: [], own: [] }),
  "empty, working": (stage) => stage.activity("working"),
  "compact, empty": (stage) => set(stage, { compact: true }),
  imported: async (stage) => {
    await set(stage, { compact: false });
    const buffer = Buffer.from("# Trip\nSome prose.\n- [x] Book the train\n- [ ] Pack\n");
    await stage.page
      .locator("[type=file]")
      .setInputFiles({ name: "trip.md", mimeType: "text/plain", buffer });
    await expect(stage.box("Pack")).toBeVisible();
  },
  "view only": (stage) => stage.report({ sync: "live", roles: ["read"] }),
  "deleted, and back": (stage) => stage.report({ refused: [{ code: "undeleted", message: "" }] }),
  "no access": async (stage) => {
    await stage.page.evaluate(() => plans.clear());
    await stage.report({ sync: "denied", roles: [] });
  },
  deleted: (stage) => stage.report({ sync: "deleted", roles: [] }),
  loading: async (stage) => {
    await stage.page.evaluate(() => plans.clear());
    await stage.report({ loaded: false });
  },
  damaged: (stage) => stage.report({ loaded: false, error: { code: "damaged" } }),
  "no plan": (stage) => set(stage, { plan: null }),
};
