// Each test of the deal is an e-value: the wealth of an imagined gambler who bets against a fair deal.
//
// Each hand gives a score whose mean is at most 0 in fair play. The gambler starts with 1, and stakes a share of the
// wealth on each. At a share of 0.5, the scores 1 and -1 leave 1.5 × 0.5. By Markov's inequality, at most one fair file
// in W reaches a wealth of W, so 1 / W is a p-value. Wealth is a product, so the order of hands does not matter.
import { sum } from '../niuniu/arithmetic.ts';

/** The starting wealth is split evenly over these shares. Large ones catch a bold cheat, small ones a careful one. */
const SHARES = Float64Array.from({ length: 8 }, (_, step) => 0.9 / 2 ** step);

/** Gives the e-value of scores of at least -1. Each of `missing` hands that were left out gets the worst score, -1. */
export function wealthOfScores(scores: readonly (readonly [score: number, times: number])[], missing: number): number {
  return meanWealth((share) => sum(scores.map(([score, times]) => times * Math.log1p(share * score))), missing);
}

function meanWealth(logOfWealth: (share: number, at: number) => number, missing: number): number {
  let total = 0;
  for (let at = 0; at < SHARES.length; at++)
    total += Math.exp(logOfWealth(SHARES[at]!, at) + (missing && missing * Math.log1p(-SHARES[at]!)));
  return total / SHARES.length;
}

/** A running product could overflow or underflow in a file sorted by hand, so powers of this are kept apart. */
const SCALE = 2 ** 500;
const SMALLEST = 1 / SCALE;

/** Gives `array`, or a much longer copy if it has no room for `length`. Its spare room takes no memory until it is used. */
function withRoom(array: Float64Array, length: number): Float64Array {
  if (length <= array.length) return array;
  const longer = new Float64Array(16 * length);
  longer.set(array);
  return longer;
}

/** Computes `wealthOfScores` incrementally for many players. Flat arrays take less memory than an object for each. */
export class Bets {
  readonly hands: number[] = [];
  private wealths: Float64Array = new Float64Array();
  private scales: Float64Array = new Float64Array();

  /** Players are numbered from 0, in the order in which they are added. */
  addPlayer(): void {
    const end = this.hands.push(0) * SHARES.length;
    this.wealths = withRoom(this.wealths, end).fill(1, end - SHARES.length, end);
    this.scales = withRoom(this.scales, end);
  }

  add(player: number, score: number): void {
    const { wealths } = this;
    const first = player * SHARES.length;
    this.hands[player]!++;
    for (let at = 0; at < SHARES.length; at++) {
      const wealth = (wealths[first + at]! *= 1 + SHARES[at]! * score);
      if (wealth < SCALE && wealth > SMALLEST) continue;
      const step = wealth > 1 ? 1 : -1;
      wealths[first + at] = wealth / SCALE ** step;
      this.scales[first + at]! += step;
    }
  }

  wealthOf(player: number, missing: number): number {
    const first = player * SHARES.length;
    const logAt = (at: number): number => Math.log(this.wealths[at]!) + this.scales[at]! * Math.log(SCALE);
    return meanWealth((_, at) => logAt(first + at), missing);
  }
}

/** How far the fifth card moved a hand from its expected level, with the variance of that move. Its mean is 0. */
export interface Swing {
  readonly value: number;
  readonly variance: number;
}

const SUMS = 5;
/** The precision (1 / variance) of the normal prior for the slope a in `Trends`. */
const SLOPE_PRECISION = 10;
/** A missing hand may cost a trend this much: the largest swing against a banker, times an excess boldness of 4. */
const WORST_HAND = 30;

/**
 * Tests for foresight: do good swings go with bold bids or stakes? This is the method of mixtures. For a swing x with
 * variance v, a boldness b, and t = a b + c, the factor exp(t x - t² w / 2) with w = (x² + 2 v) / 3 has a mean of at
 * most 1 (Delyon, 2009). Integrating the product over normal priors for a and c gives an e-value from five sums.
 */
export class Trends {
  readonly hands: number[] = [];
  private sums: Float64Array = new Float64Array();
  /** The precision of the prior for the offset c, which absorbs how bold a player usually is. */
  private readonly offsetPrecision: number;

  /** `reach` is roughly how far from 0 a player's usual boldness may be. A larger one costs a little power. */
  constructor(reach: number) {
    this.offsetPrecision = SLOPE_PRECISION / reach ** 2;
  }

  addPlayer(): void {
    this.sums = withRoom(this.sums, this.hands.push(0) * SUMS);
  }

  add(player: number, boldness: number, { value, variance }: Swing): void {
    const { sums } = this;
    const first = player * SUMS;
    const weight = (value * value + 2 * variance) / 3;
    this.hands[player]!++;
    sums[first]! += value;
    sums[first + 1]! += boldness * value;
    sums[first + 2]! += weight;
    sums[first + 3]! += boldness * weight;
    sums[first + 4]! += boldness * boldness * weight;
  }

  /** Gives the e-value, ignoring mere good cards and any negative trend. `missing` is as in `wealthOfScores`. */
  wealthOf(player: number, missing: number = 0): number {
    const [x = 0, bx = 0, w = 0, bw = 0, bbw = 0] = this.sums.subarray(player * SUMS, (player + 1) * SUMS);
    const usual = bw / (w + this.offsetPrecision);
    const trend = Math.max(0, bx - usual * x - missing * WORST_HAND);
    const spread = bbw - usual * bw + SLOPE_PRECISION + (missing * WORST_HAND ** 2) / 3;
    return (
      Math.exp((trend * trend) / (2 * spread)) /
      Math.sqrt(((w + this.offsetPrecision) / this.offsetPrecision) * (spread / SLOPE_PRECISION))
    );
  }
}

/** Says why a test was left out or weakened. lib/audit/findings.ts has the words for each. */
export interface Gap {
  readonly code:
    | 'unsuited-rounds'
    | 'no-players'
    | 'too-many-players'
    | 'too-many-listed'
    | 'unnamed-players'
    | 'shared-id'
    | 'placeholder'
    | 'fixed-banker'
    | 'order-unknown'
    | 'arranged-cards'
    | 'no-choices'
    | 'too-many-seats'
    | 'seats-by-role'
    | 'no-seats'
    | 'bidding';
  readonly count?: number;
  readonly player?: string | undefined;
}
