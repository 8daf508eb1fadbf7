// What open pages cost a server over HTTP, by the age of a chat, the number of chats and a chat's size.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Activity } from "../../../../web/src/model/types.js";
import { pauseFor } from "../../../../web/src/sync/pace.js";
import { run } from "../../../support/run.js";
import { ROOT } from "../../../support/site.js";
import { count, figure, median, printTable, rounds } from "../figures.js";
import { type Followed, followTurn, type Poll } from "../load/following.js";
import { type Hold, holdWhileOvertaken, WRITE_EVERY_MS } from "../load/overtaken.js";
import { type Polled, pollChats } from "../load/polling.js";
import { type StartTarget, startGo, startNode, type Target } from "../load/targets.js";

const NODE = "`chatplan/server`";
const SERVERS: Record<string, StartTarget> = { [NODE]: startNode, "`chatplan serve`": startGo };
const TURNS = [1, 11, 101];
const CHATS = [20, 200, 2000];
const ITEMS = [800, 8000];

const HOUR_MS = 3_600_000;
/** An agent that works all hour is taken to change its plan every ten seconds. */
const CHANGES_AN_HOUR = 360;
/** The share of one core that plans may take, which leaves room for bursts. */
const SHARE_OF_A_CORE = 0.5;

/** The samples of each server, in the order of the sizes. */
type ByServer<Sample> = Record<string, Sample[]>;

export async function servers(): Promise<void> {
  await run(ROOT, ["node_modules/.bin/tsx", "tests/servers/drivers/install.ts", "all"]);
  const followed = await onEachServer(TURNS, followTurn);
  printFollowing(followed);
  const polled = await onEachServer(CHATS, pollChats);
  printPolling(polled);
  await printHolds();
  printHour(followed[NODE]);
  printCapacity(polled);
}

async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "chatplan-bench-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Each size has a new process and a new database. */
async function onEachServer<Sample>(
  sizes: number[],
  measure: (target: Target, size: number) => Promise<Sample>,
) {
  const samples: ByServer<Sample> = {};
  for (const [name, start] of Object.entries(SERVERS)) {
    samples[name] = [];
    for (const size of sizes) {
      await inFolder(async (folder) => {
        const target = await start(folder);
        samples[name].push(await measure(target, size).finally(target.stop));
      });
    }
  }
  return samples;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The values, and each later one as a multiple of the first. No row for what a server does not show. */
function rowOf(labels: string[], values: number[]): string[][] {
  const [first, ...others] = values;
  if (Number.isNaN(first)) return [];
  const multiples = others.map((value) => (first === 0 ? "" : figure(value / first)));
  return [[...labels, ...values.map(figure), ...multiples]];
}

const columnsOf = (sizes: number[], name: (size: string) => string) => [
  ...sizes.map((size) => name(count(size))),
  ...sizes.slice(1).map((size) => `${count(size)} ÷ ${count(sizes[0])}`),
];

function printFollowing(followed: ByServer<Followed>): void {
  const downloaded = ({ changed }: Followed) => sum(changed.map(({ body }) => body)) / 1000;
  printTable(
    `KB of bodies that a page downloads while it follows one turn of ${followed[NODE][0].changed.length} changes:`,
    ["Server", ...columnsOf(TURNS, (turn) => `Turn ${turn}`)],
    Object.entries(followed).flatMap(([name, samples]) => rowOf([name], samples.map(downloaded))),
  );
}

function printPolling(polled: ByServer<Polled>): void {
  const measures: Record<string, (sample: Polled) => number> = {
    "An idle poll: bytes read": ({ poll }) => poll.read,
    "An idle poll: queries": ({ poll }) => poll.queries,
    "An idle poll: ms of CPU": ({ poll }) => poll.cpu,
    "A change and its poll: bytes read": ({ change }) => change.read,
    "A change and its poll: ms of CPU": ({ change }) => change.cpu,
    "MB resident": ({ memory }) => memory / 1e6,
  };
  printTable(
    "Open chats of ten turns on one process, over loopback. The CPU is the server's alone, SQLite's included:",
    ["Server", "Measure", ...columnsOf(CHATS, (chats) => `${chats} chats`)],
    Object.entries(polled).flatMap(([name, samples]) =>
      Object.entries(measures).flatMap(([measure, of]) => rowOf([name, measure], samples.map(of))),
    ),
  );
}

async function printHolds(): Promise<void> {
  const samples: { first: Hold; later: Hold[] }[] = [];
  for (const items of ITEMS)
    samples.push(await inFolder((folder) => holdWhileOvertaken(folder, items, rounds(5))));
  const states = {
    "has seen the chat": samples.map(({ later }) => later),
    "is new to it": samples.map(({ first }) => [first]),
  };
  const measures = {
    read: "Bytes read",
    loads: "Whole loads",
    queries: "Queries",
    cpu: "Ms of CPU",
  } as const;
  printTable(
    `${NODE} stores a hold while another process changes the chat every ${WRITE_EVERY_MS} ms:`,
    ["The process", "Measure", ...columnsOf(ITEMS, (items) => `${items} items`)],
    Object.entries(states).flatMap(([state, bySize]) => [
      [state, "Outcome", ...bySize.map((holds) => holds.at(-1).outcome), ""],
      ...Object.entries(measures).flatMap(([name, label]) =>
        rowOf(
          [state, label],
          bySize.map((holds) => median(holds.map((hold) => hold[name]))),
        ),
      ),
    ]),
  );
}

/** For a visible tab that shows the plan and that nobody touches. A round trip is taken to need no time. */
function pollsAnHour(activity: Activity): number {
  let polls = 0;
  for (let quietMs = 0; quietMs < HOUR_MS; polls++) {
    quietMs += pauseFor({ worksHere: false, activity, hidden: false, watched: true, quietMs });
  }
  return polls;
}

const TABS = [
  { name: "Its agent works all hour", activity: "working", changes: CHANGES_AN_HOUR },
  { name: "Idle and visible", activity: "idle", changes: 0 },
] as const;

function printHour(followed: Followed[]): void {
  const measures = { queries: "Queries", read: "Bytes read", up: "Bytes up", down: "Bytes down" } as const;
  const rows = TABS.flatMap(({ name, activity, changes }) =>
    followed.map((sample, index) => {
      const quiet = pollsAnHour(activity) - changes;
      const cells = (Object.keys(measures) as (keyof Poll)[]).map((measure) => {
        const each = sample[activity][measure];
        const changed = sum(sample.changed.map((poll) => poll[measure])) / sample.changed.length;
        const ofChanges = changes > 0 ? ` + ${changes} × ${count(Math.round(changed))}` : "";
        const total = Math.round(quiet * each + changes * changed);
        return `${count(quiet)} × ${count(each)}${ofChanges} = ${count(total)}`;
      });
      return [name, String(TURNS[index]), ...cells];
    }),
  );
  printTable(
    `An open tab's hour on ${NODE}: the polls that bring nothing, and those that bring a change. Bytes up and down ` +
      "include the headers of Node's fetch, to which a browser adds its own and your cookies:",
    ["The tab", "At turn", ...Object.values(measures)],
    rows,
  );
}

function printCapacity(polled: ByServer<Polled>): void {
  const budget = HOUR_MS * SHARE_OF_A_CORE;
  const rows = Object.entries(polled).flatMap(([server, samples]) => {
    const { poll, change, memory } = samples.at(-1);
    const kilobytes = (memory - samples[0].memory) / (CHATS.at(-1) - CHATS[0]) / 1000;
    return TABS.map(({ name, activity, changes }) => {
      const quiet = pollsAnHour(activity) - changes;
      const cpu = quiet * poll.cpu + changes * change.cpu;
      const ofChanges = changes > 0 ? ` + ${changes} × ${figure(change.cpu)}` : "";
      const derivation = `${count(quiet)} × ${figure(poll.cpu)}${ofChanges} = ${figure(cpu)}`;
      return [server, name, derivation, figure(budget / cpu), figure(kilobytes)];
    });
  });
  printTable(
    `The open chats that one process holds on ${SHARE_OF_A_CORE * 100}% of a core, which is ${count(budget)} ms an ` +
      `hour. The costs are those at ${count(CHATS.at(-1))} chats, so a larger count is a projection:`,
    ["Server", "Every tab", "Ms of CPU for a tab's hour", "Open chats", "KB more resident for each"],
    rows,
  );
}
