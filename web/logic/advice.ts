// From the solver's mix of bids to one thing to do.
import type { AnyRuleSet, StrategyAnswer, StrategyOptions } from '../../lib/index.ts';
import { gameOf } from '../../lib/queries/rule-set.ts';
import { likeliestBid } from '../../lib/queries/strategy-text.ts';
import type { State } from './link.ts';
import { numbersIn } from './numbers.ts';

export interface Plan {
  readonly bid: number;
  readonly gain: number;
  /** Other bids that gain about as much. */
  readonly asGood: readonly number[];
  readonly stake: number;
  /** A higher stake, and the banker's bids that call for it. */
  readonly raise?: { readonly stake: number; readonly against: readonly number[] } | undefined;
}

/** Too little to show in a gain with two decimals. */
const SAME_GAIN = 0.005;

export function planOf(answer: StrategyAnswer): Plan {
  const { bid, gain } = likeliestBid(answer);
  const good = answer.bids
    .filter((other) => other.chance > 0 || other.gain > gain - SAME_GAIN)
    .map((other) => other.bid);
  // A seat never meets a banker who bid less than it did.
  const stakes = answer.stakes.filter(({ bankerBid }) => bankerBid >= good[0]!);
  const stake = Math.min(...stakes.map((each) => each.stake));
  const higher = stakes.filter((each) => each.stake > stake);
  const raise = higher[0] && { stake: higher[0].stake, against: higher.map(({ bankerBid }) => bankerBid) };
  return { bid, gain, asGood: good.filter((other) => other !== bid), stake, raise };
}

export function biddingOf({ rules, seats, sees, topBid, topStake }: State): StrategyOptions {
  return { rules, seats, sees, bids: numbersIn([1, topBid]), stakes: numbersIn([1, topStake]) };
}

/** The solver has one warning of its own, beside those of the rules. */
export function stoppedShort({ warnings = [] }: { warnings?: string[] }, rules: AnyRuleSet): boolean {
  return warnings.length > gameOf(rules).warnings.length;
}

/** In every deck, whatever the rules. */
export function exampleHand(size: number): string {
  return ['10s', '4h', '6d', '9c'].slice(0, size).join(' ');
}
