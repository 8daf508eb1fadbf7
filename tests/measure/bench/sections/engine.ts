import { withBrowser } from "../browser.js";
import { count, interleave, printTable, rounds, spread } from "../figures.js";
import { runGoBenchmarks } from "../go.js";
import { SIZES } from "../site.js";

export async function engine(): Promise<void> {
  const inGo = runGoBenchmarks("./tests/measure/bench", ".", rounds(5), 0.3);
  const row = (title: string, at: (items: number) => number[]) => [
    title,
    ...SIZES.map((items) => spread(at(items))),
  ];
  await withBrowser(async (open) => {
    const { call } = await open("engine");
    for (const items of SIZES) await call("prepare", items);
    const cases = SIZES.map((items) => ({ items }));
    const inPage = await interleave(cases, rounds(11), ({ items }) => call<number>("measure", items));
    printTable(
      "Microseconds for one status change, with no storage:",
      ["Items", ...SIZES.map(count)],
      [
        row("Native", (items) => inGo(`Native/${items}`, "µs/call")),
        row("wazero", (items) => inGo(`Wazero/${items}`, "µs/call")),
        row("Chromium", (items) => inPage({ items })),
      ],
    );
  });
}
