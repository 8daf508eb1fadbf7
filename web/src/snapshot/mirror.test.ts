import { expect, test } from "@playwright/test";
import { Mirror } from "./mirror.js";

const times = { createdAt: "t", updatedAt: "t" };
const group = (id, rank = id) => ({ key: `node/${id}`, kind: "group", id, rank, title: id });
const item = (id, group, more = {}) => {
  const place = group ? { kind: "step", group } : { kind: "own" };
  return { key: `node/${id}`, ...place, id, rank: id, title: id, status: "pending", ...times, ...more };
};

/** A stored plan and a mirror that follows it. */
function follow(...first) {
  const stored = new Map();
  const mirror = new Mirror();
  let revision = 0;
  const head = () => ({ stamp: `s${revision}`, revision, nodes: stored.size });
  const write = (records, deleted = []) => {
    for (const record of records) stored.set(record.key, record);
    for (const key of deleted) stored.delete(key);
    revision++;
    mirror.apply({ head: head(), since: mirror.stamp, records, deleted });
  };
  write(first);
  return {
    mirror,
    write,
    stored,
    whole: () => structuredClone({ head: head(), records: [...stored.values()] }),
  };
}

test("what did not change keeps its identity, also across a full reload", () => {
  const gone = item("gone", "g", { removal: 1 });
  const plan = follow(
    group("g"),
    group("h"),
    item("a", "g"),
    item("b", "g"),
    item("c", "h"),
    item("u"),
    gone,
  );
  const [before, removed] = [plan.mirror.snapshot(), plan.mirror.removed()];
  plan.write([item("a", "g", { status: "in_progress" })]);
  const after = plan.mirror.snapshot();
  expect(after.groups[0].status).toBe("active");
  expect(before.groups[0].todos[0].status).toBe("pending");
  expect(after.groups[0].todos[1]).toBe(before.groups[0].todos[1]);
  expect(after.groups[1]).toBe(before.groups[1]);
  expect(after.todos).toBe(before.todos);
  plan.mirror.apply(plan.whole());
  expect(plan.mirror.snapshot()).toBe(after);
  expect(plan.mirror.removed()).toBe(removed);
  for (const part of [
    after,
    after.groups,
    after.groups[0],
    after.groups[0].todos,
    after.todos[0],
    removed[0],
  ]) {
    expect(Object.isFrozen(part)).toBe(true);
  }
});

test("removals are listed newest first, with a group's steps as one entry", () => {
  const { mirror } = follow(
    group("g"),
    item("alone", "g", { removal: 1, withGroup: true }),
    item("b", "g", { removal: 2, withGroup: true }),
    item("a", "g", { removal: 2, withGroup: true }),
    item("own", "", { removal: 3 }),
    item("unpasted", "", { removal: 4, unlisted: true }),
  );
  expect(mirror.snapshot()).toEqual({ revision: 1, groups: [], todos: [] });
  expect(mirror.removed()).toEqual([
    { id: "own", title: "own" },
    {
      id: "g",
      title: "g",
      todos: [expect.objectContaining({ id: "a" }), expect.objectContaining({ id: "b" })],
    },
    { id: "alone", title: "alone", group: "g" },
  ]);
});

test("damage is found before anything changes", () => {
  const { mirror, whole } = follow(group("g"), item("a", "g"));
  const before = mirror.snapshot();
  const { head } = whole();
  for (const changes of [
    { head, records: [group("g")] },
    { head, since: mirror.stamp, records: [item("b", "g")] },
    { head, since: mirror.stamp, records: [item("a", "g", { status: "exploded" })] },
    { head: { ...head, refused: 1 }, since: mirror.stamp, records: [] },
  ]) {
    expect(() => mirror.apply(changes)).toThrow(/damaged/);
    expect(mirror.snapshot()).toBe(before);
  }
});

test("after any changes the snapshot is what a plain rebuild gives", () => {
  let seed = 1;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const { mirror, write, stored, whole } = follow(group("g"), group("h"));
  for (let round = 0; round < 1500; round++) {
    const [id, rank] = [pick([..."abcdef"]), pick([..."ABa"])];
    const status = pick(["pending", "in_progress", "done"]);
    pick([
      () => write([item(id, pick(["g", "h", ""]), { rank, status, removal: pick([0, 0, 0, round]) })]),
      () => write([{ ...(stored.get(`node/${id}`) ?? item(id)), status }]),
      () => write([{ ...group(pick(["g", "h"]), rank), title: status }]),
      () => write([], [`node/${id}`]),
      () => mirror.apply(whole()),
    ])();
    if (pick([true, false])) expect(JSON.stringify(shape(mirror.snapshot()))).toBe(rebuild(stored));
  }
});

const pairs = (items) => items.map(({ id, status }) => [id, status]);
const shape = ({ groups, todos }) => [
  groups.map((g) => [g.id, g.title, g.status, pairs(g.todos)]),
  pairs(todos),
];

function rebuild(stored) {
  const nodes = [...stored.values()].sort((a, b) => (a.rank + a.id < b.rank + b.id ? -1 : 1));
  const lane = (id) => nodes.filter((node) => node.kind !== "group" && node.group === id && !node.removal);
  const groups = nodes.flatMap((node) => {
    const todos = lane(node.id);
    const has = (status) => todos.some((step) => step.status === status);
    const status = has("in_progress") ? "active" : has("pending") ? "pending" : "done";
    return todos.length > 0 ? [{ ...node, status, todos }] : [];
  });
  return JSON.stringify(shape({ groups, todos: lane(undefined) }));
}

test("links are frozen, and keep their identity while other members of their item change", () => {
  const links = () => [{ title: "Report", url: "https://example.com/" }];
  const plan = follow(group("g"), item("a", "g", { links: links() }));
  const step = () => plan.mirror.snapshot().groups[0].todos[0];
  const first = step();
  expect([first.links, first.links[0]].every(Object.isFrozen)).toBe(true);
  plan.write([item("a", "g", { links: links(), moves: 1 })]);
  expect(step()).toBe(first);
  plan.write([item("a", "g", { links: links(), held: true })]);
  expect(step().held).toBe(true);
  expect(step().links).toBe(first.links);
  expect(() => plan.write([item("a", "g", { links: "none" })])).toThrow(/damaged/);
});
