import { execFileSync } from "node:child_process";
import { ROOT } from "../../../web/build/files.js";

/** Runs Go benchmarks. Gives a function from a benchmark's name and a unit to its samples. */
export function runGoBenchmarks(folder: string, pattern: string, times: number, seconds = 1) {
  const flags = ["-run", "^$", "-bench", pattern, "-count", String(times), "-benchtime", `${seconds}s`];
  const output = execFileSync("go", ["test", folder, ...flags], { cwd: ROOT, encoding: "utf8" });
  const lines = output.split("\n").map((line) => line.trim().split(/\s+/));
  return (name: string, unit: string): number[] => {
    const samples = lines
      .filter((words) => words[0]?.replace(/-\d+$/, "") === `Benchmark${name}`)
      .map((words) => Number(words[words.indexOf(unit) - 1]));
    if (samples.length === times && samples.every(Number.isFinite)) return samples;
    throw new Error(`Benchmark${name} did not report ${unit}:\n${output}`);
  };
}
