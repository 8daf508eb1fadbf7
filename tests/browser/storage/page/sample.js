import "./tab.js";

/** Leaves every kind of record that a device makes by itself, and notes what the plans then show. */
export async function makeSample() {
  const idOf = (title) => plan.snapshot().groups[0].todos.find((step) => step.title === title).id;
  await lay(
    plan,
    { title: "Reproduce", status: "done" },
    { title: "Patch", note: "two\nlines" },
    "Test",
    "Announce",
  );
  await plan.checkpoint("turn");
  await plan.call("todo_update", { id: idOf("Test"), status: "blocked", note: "no runner" });
  const { item } = await plan.user.add({ title: "Añadir 🚀", note: "mine" });
  await plan.call("todo_update", { id: item.id, status: "in_progress", note: "on it" });
  const first = await plan.call("todo_add", { title: "Deploy", group: "Release" }, { callId: "call" });
  await plan.user.remove(idOf("Announce"));

  // Its token never comes, so its change stays in the outbox.
  const offline = reopen({ sync: { url: "/", token: () => new Promise(() => {}) } });
  await offline.get("unsent").user.add({ title: "Offline" });
  await offline.close();

  return { shows: { snapshot: plan.snapshot(), removed: plan.removed(), first }, rows: await dump() };
}

/** The same for what makes a plan format 2: steering, review, a named agent and a link. */
export async function makeSteeredSample() {
  const idOf = (title) => plan.snapshot().groups[0].todos.find((step) => step.title === title).id;
  await lay(plan, "Research", "Patch", "Test", "Deploy");
  await plan.checkpoint("planned");
  const scout = plan.agent("scout");
  await scout.call("todo_update", { id: idOf("Research"), status: "in_progress" }, { callId: "call" });
  await scout.attach({ title: "Notes", url: "https://example.com/notes" });
  await plan.steer.rename(idOf("Patch"), "Patch gently");
  await plan.steer.comment(idOf("Test"), "In Safari too");
  await plan.steer.insert({ title: "Ask support", after: idOf("Research") });
  await plan.steer.move(idOf("Test"), { before: idOf("Patch gently") });
  await plan.steer.hold(idOf("Deploy"));

  await plans.get("review").beginTurn("turn", { review: true });
  await lay(plans.get("review"), "Draft");

  const offline = reopen({ sync: { url: "/", token: () => new Promise(() => {}) } });
  const { item } = await offline.get("unsent").user.add({ title: "Offline" });
  await offline.get("unsent").steer.hold(item.id);
  await offline.close();

  return { shows: plan.snapshot(), rows: await dump() };
}
