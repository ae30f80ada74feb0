import { HAND_SIZE } from '../types.ts';
import { ALL_SUITS, SUIT_COUNT, suitsByRank, type Code } from './deck.ts';
import { LEVEL_SPAN, levelOf, type Shapes } from './shapes.ts';

// Hands are counted a shape at a time: the suits of each rank can be chosen on their own, so their ways multiply.

const CHOOSE = [[1], [1, 1], [1, 2, 1], [1, 3, 3, 1], [1, 4, 6, 4, 1]];
const SIZE = Uint8Array.from(
  { length: 16 },
  (_, suits) => (suits & 1) + ((suits >> 1) & 1) + ((suits >> 2) & 1) + (suits >> 3),
);

/** The ways to pick `count` of a set of suits, at `suits * 8 + count`. */
const WAYS = Uint8Array.from({ length: 16 * 8 }, (_, at) => CHOOSE[SIZE[at >> 3]!]![at & 7] ?? 0);

/** For each level, how many ways `rest` has to complete `held` to a hand of it. */
export function countLevels({ all, levels }: Shapes, held: readonly Code[], rest: readonly Code[]): number[] {
  const [inHand, inDeck] = [suitsByRank(held), suitsByRank(rest)];
  const totals = new Array<number>(levels).fill(0);
  for (const { ranks, counts, plain, flush } of all) {
    let ways = 1;
    let heldCards = 0;
    let flushSuits = ranks.length === HAND_SIZE ? ALL_SUITS : 0;
    for (let at = 0; at < ranks.length; at++) {
      const [own, free] = [inHand[ranks[at]!]!, inDeck[ranks[at]!]!];
      const toDraw = counts[at]! - SIZE[own]!;
      ways *= toDraw < 0 ? 0 : WAYS[free * 8 + toDraw]!;
      heldCards += SIZE[own]!;
      flushSuits &= own || free;
    }
    if (ways === 0 || heldCards < held.length) continue;
    totals[levelOf(flush)]! += SIZE[flushSuits]!;
    totals[levelOf(plain)]! += ways - SIZE[flushSuits]!;
  }
  return totals;
}

/** For each strength, how many five-card hands in `rest` have it. */
export function countStrengths({ all, levels }: Shapes, rest: readonly Code[]): Int32Array {
  const inDeck = suitsByRank(rest);
  const totals = new Int32Array(levels * LEVEL_SPAN);
  for (const { ranks, counts, plain, flush, perSuit } of all) {
    const top = ranks.length - 1;
    let lowerWays = 1;
    let flushSuits = ranks.length === HAND_SIZE ? ALL_SUITS : 0;
    for (let at = 0; at < top; at++) {
      const free = inDeck[ranks[at]!]!;
      lowerWays *= WAYS[free * 8 + counts[at]!]!;
      flushSuits &= free;
    }

    // Each suit of the top rank in turn is the highest card, and that rank's other cards come from lower suits.
    const topSuits = inDeck[ranks[top]!]!;
    const others = counts[top]! - 1;
    for (let suit = 0; suit < SUIT_COUNT; suit++) {
      if (((topSuits >> suit) & 1) === 0) continue;
      const ways = lowerWays * WAYS[(topSuits & ((1 << suit) - 1)) * 8 + others]!;
      const flushes = (flushSuits >> suit) & 1;
      totals[flush + perSuit * suit]! += flushes;
      totals[plain + perSuit * suit]! += ways - flushes;
    }
  }
  return totals;
}
