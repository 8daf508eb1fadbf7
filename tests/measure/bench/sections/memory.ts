import { withBrowser } from "../browser.js";
import { count, figure, printTable } from "../figures.js";

const RUNS = [
  { title: "Calls on one plan", name: "overCalls", marks: [0, 1000, 10_000, 50_000, 100_000] },
  { title: "Chats, with 20 calls each", name: "overChats", marks: [1, 10, 100, 500, 1000] },
];

export const memory = (): Promise<void> =>
  withBrowser(async (open) => {
    const { call } = await open("memory");
    for (const { title, name, marks } of RUNS) {
      const sizes = await call<number[]>(name, marks);
      printTable(
        "Plans of 200 items:",
        [title, ...marks.map(count)],
        [["Wasm memory, MiB", ...sizes.map(figure)]],
      );
    }
  });
