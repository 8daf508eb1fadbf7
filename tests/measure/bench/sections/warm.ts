import { withBrowser } from "../browser.js";
import { count, interleave, median, printTable, ratios, rounds, spread } from "../figures.js";

const SIZES = [20, 2000];

/** The first change after `preload()`, against later ones in the same tab. */
export const warm = (): Promise<void> =>
  withBrowser(async (open) => {
    const maker = await open("warm");
    for (const items of SIZES) await maker.call("prepare", items);
    await maker.page.close();

    const cases = SIZES.map((items) => ({ items }));
    const samples = await interleave(cases, rounds(13), async ({ items }) => {
      const { page, call } = await open("warm");
      const { warming, times } = await call<{ warming: number; times: number[] }>("measure", items);
      await page.close();
      return { warming, first: Number(times[0]), later: median(times.slice(10)) };
    });

    printTable(
      "Milliseconds in a new tab, with strict durability:",
      ["Items", "`preload()`", "The first change", "A later one", "Ratio"],
      SIZES.map((items) => {
        const of = (name: "warming" | "first" | "later") => samples({ items }).map((times) => times[name]);
        const columns = [of("warming"), of("first"), of("later"), ratios(of("first"), of("later"))];
        return [count(items), ...columns.map(spread)];
      }),
    );
  });
