export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The ways to pick `count` of `from`. Each step is a whole number, so the result is exact. */
export function binomial(from: number, count: number): number {
  if (count < 0 || count > from) return 0;
  let ways = 1;
  for (let picked = 0; picked < count; picked++) ways = (ways * (from - picked)) / (picked + 1);
  return ways;
}

/** Engines may round `**` differently, and an answer must be the same on all of them. */
export function power(base: number, exponent: number): number {
  return exponent === 0 ? 1 : base * power(base, exponent - 1);
}

/** Spreads every bit of a number over all 32. The constants are those of MurmurHash3. */
export function mix(number: number): number {
  const once = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** The first of those that score highest. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  if (items.length === 0) return undefined;
  return items.reduce((leader, item) => (score(item) > score(leader) ? item : leader));
}
