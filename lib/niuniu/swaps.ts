// Which 3s and 6s of a hand count as each other. An answer gives only the split, and a person wants to see why it adds up.
import { TEN, type Card } from '../cards/card.ts';
import { sum } from './arithmetic.ts';
import { rankOf } from './deck.ts';
import { shapeOf } from './judge.ts';
import type { Rules } from './rules.ts';
import { makesNiu, valueOf } from './score.ts';
import { PLAIN_TYPES, type HandType } from './types.ts';

/** For each card, the rank that it counts as, where that is not its own. */
type Swaps = (number | undefined)[];

/** The cards are as they are played, with any wild joker replaced. */
export function swapsIn(triple: readonly Card[], pair: readonly Card[], type: HandType, rules: Rules): [Swaps, Swaps] {
  if (!rules.swap) return [[], []];
  const isNiuAsItIs = makesNiu(shapeOf(triple), [0, 1, 2], { ...rules, swap: false });
  const niu = PLAIN_TYPES.findIndex((plain) => plain === type);
  return [isNiuAsItIs ? [] : swapTo(0, triple), niu < 0 ? [] : swapTo(niu % TEN, pair)];
}

/** The fewest that give the sum this last digit. */
function swapTo(digit: number, cards: readonly Card[]): Swaps {
  const values = cards.map((card) => valueOf(rankOf(card)));
  const readings: Swaps[] = [values.map(() => undefined)];
  // The list grows as it is read, so each reading has as many swaps as those before it, or more.
  for (const reading of readings) {
    if (sum(values.map((value, at) => reading[at] ?? value)) % TEN === digit) return reading;
    values.forEach((value, at) => {
      if (reading[at] === undefined && (value === 3 || value === 6)) readings.push(reading.with(at, 9 - value));
    });
  }
  return [];
}
