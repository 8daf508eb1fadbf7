import { signToken } from "../../../../web/src/remote/index.js";
import { Server } from "../../../servers/support/server.js";
import { withBrowser } from "../browser.js";
import { count, figure, interleave, median, printTable, ratios, rounds, spread } from "../figures.js";
import type { Case } from "../page/change.js";
import { SIZES, STORES } from "../site.js";

const DURABILITIES = ["relaxed", "strict"];

/** Enough changes to fill the ring of remembered calls, and for the browser to optimise the code. */
const WARM_UPS = 8;

type Samples = (way: string, items: number, durability: string) => number[];

/** Runs every way at every size and durability in one page. */
async function race(ways: object, sizes: number[], report: (samples: Samples) => void, server?: Server) {
  const cases: Case[] = [];
  for (const way of Object.keys(ways)) {
    for (const items of sizes) {
      const name = `${way} ${items}`;
      const token =
        server && (await signToken({ secret: server.secret, chat: name, roles: ["agent", "user"] }));
      cases.push({ name, way, items, sync: server && { url: server.url, token: String(token) } });
    }
  }
  await withBrowser(async (open) => {
    const { call } = await open("change");
    for (const each of cases) await call("prepare", each, WARM_UPS);
    const runs = cases.flatMap((each) => DURABILITIES.map((durability) => ({ ...each, durability })));
    const samples = await interleave(runs, rounds(61), (run) =>
      call<number>("measure", run.name, run.durability),
    );
    for (const each of cases) await call("verify", each);
    report((way, items, durability) => samples({ way, items, durability }));
  });
}

/** One status change in each store. */
export function change(): Promise<void> {
  const { floor, chatplan, dexie, ...others } = STORES;
  const ways = {
    floor,
    chatplan,
    "chatplan callId": "chatplan, with a `callId`",
    "chatplan tick": "chatplan, the user's tick",
    "chatplan shared": "chatplan, open twice",
    dexie,
    "dexie put": "Dexie, `put` with no read",
    ...others,
  };
  return race(ways, SIZES, (samples) => {
    for (const durability of DURABILITIES) {
      const cell = (way: string, items: number) => {
        const [times, least] = [samples(way, items, durability), samples("floor", items, durability)];
        return way === "floor" ? `${spread(times)} ms` : spread(ratios(times, least));
      };
      const againstDexie = (items: number) =>
        spread(ratios(samples("chatplan", items, durability), samples("dexie", items, durability)));
      printTable(
        `One status change with ${durability} durability, in times the floor:`,
        ["Items", ...SIZES.map(count)],
        [
          ...Object.entries(ways).map(([way, title]) => [title, ...SIZES.map((items) => cell(way, items))]),
          ["chatplan, in times Dexie's `update`", ...SIZES.map(againstDexie)],
        ],
      );
    }
  });
}

/** The same at 2,000 items against 20, with what an app adds. */
export async function growth(): Promise<void> {
  const ways = {
    chatplan: "Alone",
    "chatplan panel": "With the panel",
    "chatplan checkpoints": "With 100 checkpoints",
    "chatplan sync": "With sync",
  };
  const report = (samples: Samples) => {
    const cells = (way: string, durability: string) => {
      const [small, large] = [samples(way, 20, durability), samples(way, 2000, durability)];
      return [`${figure(median(small))} ms`, `${figure(median(large))} ms`, spread(ratios(large, small))];
    };
    printTable(
      "One status change:",
      ["", ...DURABILITIES.flatMap((durability) => [`20, ${durability}`, "2,000", "Ratio"])],
      Object.entries(ways).map(([way, title]) => [
        title,
        ...DURABILITIES.flatMap((each) => cells(way, each)),
      ]),
    );
  };
  const server = await new Server("go").start();
  await race(ways, [20, 2000], report, server).finally(() => server.destroy());
}
