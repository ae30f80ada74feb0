// From the solver's mix of bids to one thing to do.
import {
  likeliestBid,
  stakingAfter,
  type Staking,
  type StrategyAnswer,
  type StrategyOptions,
} from '../../lib/for-page.ts';
import type { State } from './link.ts';
import { numbersIn } from './numbers.ts';

export interface Plan extends Staking {
  readonly bid: number;
  readonly gain: number;
  /** Other bids that gain about as much. */
  readonly asGood: readonly number[];
}

/** Too little to show in a gain with two decimals. */
const SAME_GAIN = 0.005;

export function planOf(answer: StrategyAnswer): Plan {
  const { bid, gain } = likeliestBid(answer);
  const good = answer.bids
    .filter((other) => other.chance > 0 || other.gain > gain - SAME_GAIN)
    .map((other) => other.bid);
  return { bid, gain, asGood: good.filter((other) => other !== bid), ...stakingAfter(bid, answer) };
}

export function biddingOf({ rules, seats, sees, topBid, topStake }: State): StrategyOptions {
  return { rules, seats, sees, bids: numbersIn([1, topBid]), stakes: numbersIn([1, topStake]) };
}

/** In every deck, whatever the rules. */
export function exampleHand(size: number): string {
  return ['10s', '4h', '6d', '9c'].slice(0, size).join(' ');
}
