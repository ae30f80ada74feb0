import cephes from 'cephes';
import { sum } from '../../niuniu/arithmetic.ts';
import { HAND_TYPES } from '../../niuniu/types.ts';
import { keptName, type AuditedRound, type DealtHand } from '../round.ts';
import { fairDealOf } from './fair-deal.ts';

/** Wait for this before asking for a chance. The command is CommonJS, in which a module cannot wait by itself. */
export const statisticsReady = cephes.compiled;

export interface GroupFairness {
  group: string;
  hands: number;
  /** The chance that a fair deal strays at least this far from the exact counts. */
  p: number;
}

/** A column of player ids may be headed `seat`, and memory must not follow it. */
const MOST_SEAT_GROUPS = 200;
/** The usual rule: with fewer expected in a class, the chi-square distribution is a poor fit. */
const FEWEST_EXPECTED = 5;
/** Below it a group is worth a second look. */
const SUSPECT_P = 0.01;
/** A seat that has one role in this share of its hands was probably numbered after the bidding. */
const ONE_ROLE = 0.98;
const ALL_HANDS = 'all';

/** By level. Each hand adds the chances of its own rule set to `expected`, so one file may mix them. */
class Tally {
  readonly dealt = HAND_TYPES.map(() => 0);
  readonly expected = HAND_TYPES.map(() => 0);
  /** How often bidding may have given it each role. */
  readonly byBidding = { banker: 0, player: 0 };

  add({ level }: DealtHand, chances: readonly number[], role?: 'banker' | 'player'): void {
    this.dealt[level]!++;
    for (let at = 0; at < chances.length; at++) this.expected[at]! += chances[at]!;
    if (role) this.byBidding[role]++;
  }
}

/** Counts the types that each seat was dealt, and tests them against the exact counts. */
export class Fairness {
  private readonly seats = new Map<string, Tally>();
  private readonly roles = { banker: new Tally(), player: new Tally() };
  private hasTooManySeats = false;

  constructor(private readonly blindBanker: boolean) {}

  add({ game, hands, query }: AuditedRound): void {
    const hasBidding = query === 'showdown';
    const { chances } = fairDealOf(game);
    const isBidFor = hasBidding && !this.blindBanker;
    // With the winner of the bidding taken out, every place is weaker than the deck. All the hands together are not.
    const isPooled = isBidFor && hands.some(({ place }) => place === undefined);
    for (const hand of hands) {
      const group = isPooled ? ALL_HANDS : hand.place;
      const role = hand.isBanker ? 'banker' : 'player';
      if (group !== undefined) this.tallyOf(group)?.add(hand, chances, isBidFor ? role : undefined);
      if (this.blindBanker) this.roles[role].add(hand, chances);
    }
  }

  report(): { fairness: GroupFairness[]; warnings: string[] } {
    const test = ([group, { dealt, expected }]: [string, Tally]): GroupFairness => ({
      group,
      hands: sum(dealt),
      p: chiSquareP(dealt, expected),
    });
    const seats = [...this.seats].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    const mayBeBiased = ({ dealt, expected, byBidding }: Tally): boolean =>
      Math.max(byBidding.banker, byBidding.player) >= ONE_ROLE * sum(dealt) && chiSquareP(dealt, expected) < SUSPECT_P;
    const warnings = [
      this.hasTooManySeats &&
        `"fairness" covers only the first ${MOST_SEAT_GROUPS} seats. A seat should be a place at the table; a person's id belongs under "player".`,
      seats.some(([, tally]) => mayBeBiased(tally)) &&
        'A seat with a low p in "fairness" is almost always, or almost never, the banker. After bidding on four cards, the banker has better hands even in fair play. Give each place at the table in a "seat" column.',
    ];
    return {
      fairness: [...seats, ...(this.blindBanker ? Object.entries(this.roles) : [])].map(test),
      warnings: warnings.filter((warning) => warning !== false),
    };
  }

  private tallyOf(place: string): Tally | undefined {
    const known = this.seats.get(place);
    if (known) return known;
    const name = keptName(place);
    if (!this.seats.has(name)) {
      if (this.seats.size < MOST_SEAT_GROUPS) this.seats.set(name, new Tally());
      else this.hasTooManySeats = true;
    }
    return this.seats.get(name);
  }
}

/** Beyond these the chance is 1 or 0 to any precision that matters, and Cephes throws on the underflow. */
const STATISTIC_RANGE = { least: 1e-20, most: 1400 };

/** Pearson's test. A rare type is pooled with those below it, and too few hands for two classes give 1. */
export function chiSquareP(observed: readonly number[], exact: readonly number[]): number {
  const scale = sum(observed) / sum(exact);
  let pool = { dealt: 0, expected: 0 };
  const classes = [pool];
  for (const [level, count] of [...exact.entries()].reverse()) {
    const leftToPlace = scale * sum(exact.slice(0, level + 1));
    if (pool.expected >= FEWEST_EXPECTED && leftToPlace >= FEWEST_EXPECTED) {
      pool = { dealt: 0, expected: 0 };
      classes.push(pool);
    }
    pool.dealt += observed[level]!;
    pool.expected += scale * count;
  }
  if (classes.length < 2) return 1;
  const statistic = sum(classes.map(({ dealt, expected }) => (dealt - expected) ** 2 / expected));
  if (statistic > STATISTIC_RANGE.most) return 0;
  return statistic < STATISTIC_RANGE.least ? 1 : cephes.chdtrc(classes.length - 1, statistic);
}
