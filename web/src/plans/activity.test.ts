import { expect, test } from "@playwright/test";
import { withClock } from "../../../tests/support/clock.js";
import { Activities } from "./activity.js";

const word = (activity, more = {}) => ({ activity, hadLease: () => false, ...more });

function lease() {
  const said = [];
  return {
    said,
    activity: new Activities(
      (report) => said.push(report.activity),
      () => {},
    ),
  };
}

test(
  "the agent's side renews every 10 seconds until it is idle",
  withClock(async (pass) => {
    const { said, activity } = lease();
    activity.set("idle");
    activity.set("working");
    await pass(20_000);
    activity.set("idle");
    await pass(20_000);
    expect(said).toEqual(["working", "working", "working", "idle"]);
  }),
);

test(
  "word from elsewhere lapses after 30 seconds, or after what was left of them",
  withClock(async (pass) => {
    const { activity } = lease();
    activity.hearTab({ activity: "working" });
    await pass(29_950);
    expect(activity.shown).toBe("working");
    await pass(50);
    expect(activity.shown).toBe("idle");
    activity.hearServer(word("waiting", { ttl: 1000 }));
    await pass(1000);
    expect(activity.shown).toBe("idle");
  }),
);

test("an agent that waits here is over once it works elsewhere", () => {
  for (const hear of ["hearTab", "hearServer"]) {
    const { activity } = lease();
    activity.set("waiting");
    activity[hear](word("working"));
    activity[hear](word("idle"));
    expect(activity.shown).toBe("idle");
  }
});

test("a wait here goes on while another agent works, and ends when the server has let it go", () => {
  const { activity } = lease();
  activity.set("waiting");
  activity.hearTab({ activity: "working", agent: "scout" });
  activity.hearServer(word("working", { waiting: true }));
  expect(activity.shown).toBe("working");
  activity.hearTab({ activity: "idle", agent: "scout" });
  activity.hearServer(word("idle"));
  expect(activity.shown).toBe("waiting");
  activity.hearServer(word("idle", { hadLease: () => true }));
  expect(activity.shown).toBe("idle");
});

test("the chat is working while any agent is", () => {
  const { activity } = lease();
  const after = (word, agent?) => {
    activity.set(word, agent);
    return activity.shown;
  };
  expect([after("working", "a"), after("working", "b"), after("waiting"), after("idle", "a")]).toEqual(
    Array(4).fill("working"),
  );
  expect([after("idle", "b"), after("idle")]).toEqual(["waiting", "idle"]);
});

test(
  "the server's word of a wait needs no renewal, and shows when the work beside it lapses",
  withClock(async (pass) => {
    const { activity } = lease();
    activity.hearServer(word("waiting", { ttl: 86_400_000 }));
    await pass(31_000);
    expect(activity.shown).toBe("waiting");
    activity.hearServer(word("working", { ttl: 500, waiting: true }));
    await pass(31_000);
    expect(activity.shown).toBe("waiting");
  }),
);
