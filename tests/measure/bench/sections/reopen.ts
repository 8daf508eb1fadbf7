import { setTimeout } from "node:timers/promises";
import { withBrowser } from "../browser.js";
import { count, interleave, printTable, ratios, rounds, spread } from "../figures.js";
import { SIZES, STORES } from "../site.js";

/** The browser is still starting processes just after a tab has opened. */
const SETTLE_MS = 150;

const CAPTIONS = {
  shown: "Milliseconds in a new tab until the stored plan can be drawn:",
  changed: "Milliseconds in a new tab until the first change is saved:",
  reloaded: "Milliseconds after a reload until the stored plan can be drawn:",
};

type Times = Record<keyof typeof CAPTIONS, number>;

export const reopen = (): Promise<void> =>
  withBrowser(async (open) => {
    const cases = Object.keys(STORES).flatMap((store) => SIZES.map((items) => ({ store, items, visits: 0 })));
    const first = await open("reopen");
    for (const { store, items } of cases) await first.call("prepare", store, items);
    await first.page.close();

    const samples = await interleave(cases, rounds(13), async (each): Promise<Times> => {
      const { page, call, reload } = await open("reopen");
      await setTimeout(SETTLE_MS);
      const times = await call<Omit<Times, "reloaded">>("measure", each.store, each.items, each.visits++);
      await reload();
      await setTimeout(SETTLE_MS);
      const reloaded = await call<number>("measureShowing", each.store, each.items);
      await page.close();
      return { ...times, reloaded };
    });

    for (const [moment, caption] of Object.entries(CAPTIONS)) {
      const of = (store: string, items: number) =>
        samples({ store, items }).map((times) => times[moment as keyof Times]);
      const row = (title: string, cell: (items: number) => number[]) => [
        title,
        ...SIZES.map((items) => spread(cell(items))),
      ];
      printTable(
        caption,
        ["Items", ...SIZES.map(count)],
        [
          ...Object.entries(STORES).map(([store, title]) => row(title, (items) => of(store, items))),
          row("chatplan, in times Dexie", (items) => ratios(of("chatplan", items), of("dexie", items))),
        ],
      );
    }
  });
