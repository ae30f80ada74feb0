// The order of hands, short of their suits.

/** What a hand is compared by, with a character for each measure. Text compares as a list does, and cannot overflow. */
export type Standing = string;

/** `measures` are small whole numbers, the one that counts most first. */
export function standingOf(measures: readonly number[]): Standing {
  return String.fromCharCode(...measures);
}

/** 1 when `a` is the higher, -1 when `b` is, and 0 when they are equal. */
export function compareStandings(a: Standing, b: Standing): number {
  return a === b ? 0 : a > b ? 1 : -1;
}

/** For counting and dealing, a standing's _strength_ is its place among all that there are, from 0 and with no gaps. */
export function strengthsOf(standings: Iterable<Standing>): Map<Standing, number> {
  return new Map([...new Set(standings)].sort().map((standing, strength) => [standing, strength]));
}
