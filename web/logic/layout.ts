// How the cards of a hand lie on the felt.
import { formatCard, JOKER, TEN, type Card } from '../../lib/cards/card.ts';
import { parseHand } from '../../lib/cards/parse.ts';
import type { AnyHandAnswer, Rules } from '../../lib/index.ts';
import { sum } from '../../lib/niuniu/arithmetic.ts';
import { rankOf } from '../../lib/niuniu/deck.ts';
import { shapeOf } from '../../lib/niuniu/judge.ts';
import { makesNiu, valueOf } from '../../lib/niuniu/score.ts';
import { PLAIN_TYPES } from '../../lib/niuniu/types.ts';

export interface LaidCard {
  readonly card: Card;
  /** Its place in the hand as it was entered. */
  readonly index: number;
  /** What a wild joker stands for, or what a swapped 3 or 6 counts as. */
  readonly countsAs?: Card | undefined;
}

export function inOrder(cards: readonly Card[]): LaidCard[] {
  return cards.map((card, index) => ({ card, index }));
}

/** Takes the first card that fits out of `cards`. */
export function takeFrom(cards: LaidCard[], fits: (card: Card) => boolean): LaidCard {
  const at = cards.findIndex(({ card }) => fits(card));
  return cards.splice(at, 1)[0]!;
}

/** The cards in their groups: the three of the niu and the other two, or all five together. */
export function layOut(
  cards: readonly Card[],
  { type, triple, pair, jokersAs = [] }: AnyHandAnswer,
  rules: Rules,
): LaidCard[][] {
  const standIns = parseHand(jokersAs);
  const left = inOrder(cards).map((laid) =>
    laid.card.rank === JOKER ? { ...laid, countsAs: standIns.shift() } : laid,
  );
  if (!triple || !pair) return [left];

  const take = (name: string | number): LaidCard => takeFrom(left, (card) => formatCard(card) === name);
  const [three, two] = [triple.map(take), pair.map(take)];
  if (!rules.swap) return [three, two];
  const isNiuAsItIs = makesNiu(shapeOf(three.map(playedAs)), [0, 1, 2], { ...rules, swap: false });
  const niu = PLAIN_TYPES.findIndex((plain) => plain === type);
  return [isNiuAsItIs ? three : swapTo(0, three), niu < 0 ? two : swapTo(niu % TEN, two)];
}

function playedAs({ card, countsAs = card }: LaidCard): Card {
  return countsAs;
}

/** With the fewest swaps of a 3 and a 6 that give the sum this last digit. */
function swapTo(digit: number, cards: LaidCard[]): LaidCard[] {
  const valueAsPlayed = (laid: LaidCard): number => valueOf(rankOf(playedAs(laid)));
  const readings = [cards];
  // The list grows as it is read, so each reading has as many swaps as those before it, or more.
  for (const reading of readings) {
    if (sum(reading.map(valueAsPlayed)) % TEN === digit) return reading;
    reading.forEach((laid, at) => {
      const value = valueAsPlayed(laid);
      if (laid !== cards[at] || (value !== 3 && value !== 6)) return;
      readings.push(reading.with(at, { ...laid, countsAs: { rank: 9 - value, suit: undefined } }));
    });
  }
  return cards;
}
