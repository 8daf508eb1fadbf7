/** How many rounds to measure. */
export const rounds = (usual: number): number => Number(process.env.ROUNDS ?? usual);

function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

export const median = (samples: readonly number[]): number => quantile(samples, 0.5);

export const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, minimumSignificantDigits: value < 100 ? 3 : 1 });

export const count = (value: number): string => value.toLocaleString("en");

/** The median, and how far the quartiles are from it on average. */
export function spread(samples: readonly number[]): string {
  const middle = median(samples);
  const half = (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2;
  return `${figure(middle)} ±${Math.round((100 * half) / middle)}%`;
}

/** Round by round, so that a slow moment of the machine weighs on both sides. */
export const ratios = (samples: readonly number[], base: readonly number[]): number[] =>
  samples.map((sample, round) => sample / (base[round] ?? Number.NaN));

export function printTable(caption: string, head: readonly string[], rows: readonly string[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${caption}\n\n${lines.join("\n")}`);
}

/**
 * Measures every case once a round, in a new order each time, so that none always follows the same one.
 * The first round only warms up. Gives a function from a case to its samples.
 */
export async function interleave<Case, Sample>(
  cases: readonly Case[],
  total: number,
  measure: (each: Case) => Promise<Sample>,
): Promise<(like: Partial<Case>) => Sample[]> {
  const runs = cases.map((each) => ({ each, samples: [] as Sample[], place: 0 }));
  for (let round = 0; round <= total; round++) {
    for (const run of runs) run.place = Math.random();
    for (const { each, samples } of runs.toSorted((a, b) => a.place - b.place)) {
      const sample = await measure(each);
      if (round > 0) samples.push(sample);
    }
  }
  return (like) => {
    const keys = Object.keys(like) as (keyof Case)[];
    const [run, ...others] = runs.filter(({ each }) => keys.every((key) => each[key] === like[key]));
    if (!run || others.length > 0) throw new Error(`Not exactly one case is like ${JSON.stringify(like)}.`);
    return run.samples;
  };
}
