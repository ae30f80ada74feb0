import { HAND_SIZE } from '../types.ts';
import type { Code } from './deck.ts';
import { strengthOf, type Shapes } from './shapes.ts';

/** Enough for a margin of 0.0044 at worst, where 0.005 is promised. */
const TRIALS = 50_000;
const SEED = 0x2545f491;
const Z_95 = 1.96;

export interface Simulated {
  /** Against the first opponent. */
  readonly win: number;
  readonly tie: number;
  readonly lose: number;
  readonly holdsTable: number;
}

/** Deals whole tables from a fixed seed, so that a request always gets the same answer. */
export function simulate(shapes: Shapes, held: readonly Code[], rest: readonly Code[], opponents: number): Simulated {
  // The held cards stay in front, and a partial shuffle of the others deals the table behind them.
  const cards = Uint8Array.from([...held, ...rest]);
  const random = randomFractions(SEED);
  const strengthAfterDealing = (start: number): number => {
    for (let at = Math.max(start, held.length); at < start + HAND_SIZE; at++) {
      const pick = at + Math.floor(random() * (cards.length - at));
      const card = cards[pick]!;
      cards[pick] = cards[at]!;
      cards[at] = card;
    }
    return strengthOf(shapes, cards, start);
  };

  let [wins, ties, holds] = [0, 0, 0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const own = strengthAfterDealing(0);
    let theirs = strengthAfterDealing(HAND_SIZE);
    if (own > theirs) wins++;
    if (own === theirs) ties++;
    for (let seat = 2; seat <= opponents && own >= theirs; seat++) theirs = strengthAfterDealing(seat * HAND_SIZE);
    if (own >= theirs) holds++;
  }
  return { win: wins / TRIALS, tie: ties / TRIALS, lose: (TRIALS - wins - ties) / TRIALS, holdsTable: holds / TRIALS };
}

/** Half of Wilson's 95% interval. Unlike the textbook one it is never 0, which would claim an exact answer. */
export function marginOf(probability: number): number {
  const spread = (probability * (1 - probability)) / TRIALS + (Z_95 / (2 * TRIALS)) ** 2;
  return (Z_95 * Math.sqrt(spread)) / (1 + Z_95 ** 2 / TRIALS);
}

/** A counter put through MurmurHash3's final mix. Math.random cannot be seeded. */
function randomFractions(seed: number): () => number {
  const state = Int32Array.of(seed);
  return () => {
    state[0]! += 0x9e3779b9;
    let bits = state[0]!;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
