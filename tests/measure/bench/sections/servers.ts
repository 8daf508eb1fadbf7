import { printTable, rounds, spread } from "../figures.js";
import { runGoBenchmarks } from "../go.js";

export async function server(): Promise<void> {
  const samples = runGoBenchmarks("./host/cmd/chatplan", "ToolCall|Sockets", rounds(5), 2);
  printTable(
    "A tool call to the Go server, against a handler that commits one row:",
    ["Clients", "Calls a second", "The floor's", "Share"],
    ["1", "16"].map((clients) => [
      clients,
      ...["calls/s", "floor-calls/s", "of-floor"].map((unit) =>
        spread(samples(`ToolCall/clients=${clients}`, unit)),
      ),
    ]),
  );
  const onPostgres = runGoBenchmarks("./host/cmd/chatplan", "Postgres", rounds(5), 2);
  printTable(
    "Milliseconds for a tool call to the Go server on PostgreSQL, which does not wait for the disk:",
    ["Items", "Warm", "After another server's change", "New to the chat"],
    ["20", "2000"].map((items) => [
      items,
      ...["warm-ms", "overtaken-ms", "new-ms"].map((unit) =>
        spread(onPostgres("Postgres", `${unit}/${items}`)),
      ),
    ]),
  );
  printTable(
    "1,000 sockets on one chat:",
    ["Milliseconds until all have a change", "KiB a socket, both ends"],
    [
      [
        spread(samples("Sockets", "ns/op").map((time) => time / 1e6)),
        spread(samples("Sockets", "KiB/socket")),
      ],
    ],
  );
}
