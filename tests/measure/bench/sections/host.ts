import { printTable, ratios, rounds, spread } from "../figures.js";
import { runGoBenchmarks } from "../go.js";

/** `host.New` beside `host.Open`. Within a round the two take turns. */
export async function host(): Promise<void> {
  const alone = runGoBenchmarks("./host/internal/engine", "Function", rounds(9));
  const calls = runGoBenchmarks("./host", "Call", rounds(9), 2);
  const callRow = (title: string, samples: typeof calls, name: string) => {
    const [native, sandboxed] = [samples(name, "new-µs"), samples(name, "open-µs")];
    return [title, spread(native), spread(sandboxed), spread(ratios(native, sandboxed))];
  };
  printTable(
    "Microseconds for one status change in a plan of 20 steps:",
    ["", "host.New", "host.Open", "Ratio"],
    [
      callRow("The engine's share", alone, "Function"),
      callRow("The whole call, in memory", calls, "Call/memory"),
      callRow("The whole call, on SQLite", calls, "Call/sqlite"),
    ],
  );

  const starts = runGoBenchmarks("./host", "Start", rounds(9));
  const startRow = (title: string, unit: string) => [
    title,
    spread(starts("Start", unit)),
    spread(ratios(starts("Start", unit), starts("Start", "new-ms"))),
  ];
  printTable(
    "From the constructor until the first change is made:",
    ["", "Milliseconds", "Times host.New"],
    [
      startRow("host.New", "new-ms"),
      startRow("host.Open, with a filled CacheDir", "cached-ms"),
      startRow("host.Open, cold", "cold-ms"),
    ],
  );
}
