// The symbols of these units are the same in English and in Spanish.

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** The largest units of a time, such as "42 s", "3 min 5 s" or, with `units` at 1, "3 min". */
export function duration(seconds: number, units = 2): string {
  const largest = UNITS.findIndex(([, length]) => seconds >= length || length === 1);
  let rest = seconds;
  const amounts = UNITS.slice(largest).map(([symbol, length]) => {
    const amount = Math.floor(rest / length);
    rest %= length;
    return `${amount} ${symbol}`;
  });
  return amounts.slice(0, units).join(" ");
}
