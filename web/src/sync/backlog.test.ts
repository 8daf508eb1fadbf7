import { expect, test } from "@playwright/test";
import { withClock } from "../../../tests/support/clock.js";
import { Backlog } from "./backlog.js";

function rig() {
  let head = {};
  const seen = new Set();
  const follow = (next = head) => {
    head = next;
    backlog.follow(head);
    seen.add(backlog.overdue);
  };
  const backlog = new Backlog(follow);
  return { backlog, follow, seen };
}

test(
  "a stream of changes that each arrive within three seconds is never overdue",
  withClock(async (pass) => {
    const { follow, seen } = rig();
    for (let seq = 1; seq < 20; seq++) {
      follow({ seq, acked: Math.max(seq - 2, 0) });
      await pass(1000);
    }
    expect([...seen]).toEqual([false]);
  }),
);

test(
  "a change is overdue three seconds after it was made, whatever arrives before it, until it arrives",
  withClock(async (pass) => {
    const { backlog, follow } = rig();
    follow({ seq: 1 });
    await pass(500);
    follow({ seq: 2 });
    await pass(2000);
    follow({ seq: 2, acked: 1 });
    await pass(950);
    expect(backlog.overdue).toBe(false);
    await pass(50);
    expect(backlog.overdue).toBe(true);
    follow({ seq: 3, acked: 2 });
    expect(backlog.overdue).toBe(false);
  }),
);

test(
  "a plan that starts again after a clear starts with no wait",
  withClock(async (pass) => {
    const { backlog, follow } = rig();
    follow({ seq: 1 });
    await pass(3000);
    follow({});
    follow({ seq: 1 });
    expect(backlog.overdue).toBe(false);
  }),
);
