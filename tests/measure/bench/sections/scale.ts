import { type Tab, withBrowser } from "../browser.js";
import { figure, interleave, median, printTable, ratios, rounds, spread } from "../figures.js";

/** MiB of the engine's memory and of the JavaScript heap, after collecting its garbage. */
async function memoryOf({ page, call }: Tab): Promise<number> {
  const session = await page.createCDPSession();
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return usedSize / 2 ** 20 + (await call<number>("wasmMemory"));
}

export const scale = (): Promise<void> =>
  withBrowser(async (open) => {
    const tab = await open("scale");
    const operations = await tab.call<string[]>("operations");
    const cases = operations.flatMap((operation) => [1000, 10_000].map((items) => ({ operation, items })));
    const samples = await interleave(cases, rounds(7), async ({ operation, items }) => {
      await tab.call("prepare", operation, items);
      const before = await memoryOf(tab);
      const time = await tab.call<number>("measure");
      const memory = (await memoryOf(tab)) - before;
      await tab.call("finish");
      return { time, memory };
    });

    const cells = (operation: string, what: "time" | "memory") => {
      const at = (items: number) => samples({ operation, items }).map((sample) => sample[what]);
      return [figure(median(at(1000))), figure(median(at(10_000))), spread(ratios(at(10_000), at(1000)))];
    };
    printTable(
      "Time, and the memory that it adds:",
      ["", "1,000 items, ms", "10,000", "Ratio", "1,000 items, MiB", "10,000", "Ratio"],
      operations.map((operation) => [operation, ...cells(operation, "time"), ...cells(operation, "memory")]),
    );
  });
