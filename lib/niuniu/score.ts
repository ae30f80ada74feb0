import { ACE, KING, TEN } from '../cards/card.ts';
import type { Rules } from './rules.ts';
import { PLAIN_TYPES, type HandType, type SpecialType } from './types.ts';

/** Five ranks, lowest first. */
export type SortedRanks = readonly number[];

type Test = (ranks: SortedRanks, flush: boolean, rules: Rules) => boolean;

const MEETS: Readonly<Record<SpecialType, Test>> = {
  bomb: (ranks) => ranks[0] === ranks[3] || ranks[1] === ranks[4],
  'five-flower': (ranks) => ranks[0]! > TEN,
  'five-small': (ranks, _, { fiveSmall }) => ranks[4]! <= fiveSmall.maxRank && sumOf(ranks) <= fiveSmall.maxSum,
  straight: isRun,
  flush: (_, flush) => flush,
  'full-house': isFullHouse,
  'straight-flush': (ranks, flush) => flush && isRun(ranks),
};

/** The one scoring function: `hand`, `showdown`, `odds` and the build-time table all come from it. */
export function typeOf(ranks: SortedRanks, flush: boolean, rules: Rules): HandType {
  for (const special of rules.specials) if (MEETS[special](ranks, flush, rules)) return special;
  return findPair(ranks) ? PLAIN_TYPES[sumOf(ranks) % 10 || 10]! : 'no-niu';
}

/**
 * The places of the two cards that a niu leaves over. They have the same last digit as the whole hand, so ten pairs
 * cover every triple.
 */
export function findPair(ranks: SortedRanks): [number, number] | undefined {
  const lastDigit = sumOf(ranks) % 10;
  for (let first = 0; first < ranks.length; first++) {
    for (let second = first + 1; second < ranks.length; second++) {
      if ((valueOf(ranks[first]!) + valueOf(ranks[second]!)) % 10 === lastDigit) return [first, second];
    }
  }
  return undefined;
}

function valueOf(rank: number): number {
  return Math.min(rank, TEN);
}

function sumOf(ranks: SortedRanks): number {
  return valueOf(ranks[0]!) + valueOf(ranks[1]!) + valueOf(ranks[2]!) + valueOf(ranks[3]!) + valueOf(ranks[4]!);
}

function isFullHouse(ranks: SortedRanks): boolean {
  const [low, high] = [ranks[0], ranks[4]];
  return low !== high && ranks[1] === low && ranks[3] === high && (ranks[2] === low || ranks[2] === high);
}

function isRun(ranks: SortedRanks): boolean {
  const aceHigh = ranks[0] === ACE && ranks[1] === TEN && ranks[4] === KING;
  return ranks.every((rank, index) => index < (aceHigh ? 2 : 1) || rank === ranks[index - 1]! + 1);
}

/** The rank that high-card ties compare: the one held most often in a bomb or full house, and otherwise the highest. */
export function tieRankOf(type: HandType, ranks: SortedRanks): number {
  return ranks[type === 'bomb' || type === 'full-house' ? 2 : 4]!;
}
