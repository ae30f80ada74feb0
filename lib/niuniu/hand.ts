import { formatCard, SUITS, type Card } from '../cards/card.ts';
import { checkCount } from './deal.ts';
import { NAMES } from './names.ts';
import { multiplierOf, pointsOf, type Rules } from './rules.ts';
import { findPair, typeOf } from './score.ts';
import { checkGame } from './table-checks.ts';
import { HAND_SIZE, type HandType } from './types.ts';

export interface HandAnswer {
  type: HandType;
  name: string;
  chineseName: string;
  points: number;
  multiplier: number;
  /** For the niu types: three cards that sum to a multiple of ten. */
  triple?: string[];
  /** For the niu types: the other two. */
  pair?: string[];
}

export interface ScoredHand {
  readonly type: HandType;
  /** Lowest first, so that no answer depends on the order of the cards. */
  readonly cards: readonly Card[];
  readonly ranks: readonly number[];
}

export function scoreHand(held: readonly Card[], rules: Rules): ScoredHand {
  const suitPlace = ({ suit }: Card): number => (suit ? SUITS.indexOf(suit) : -1);
  const cards = held.toSorted((a, b) => a.rank - b.rank || suitPlace(a) - suitPlace(b));
  const ranks = cards.map((card) => card.rank);
  const flush = cards.every(({ suit }) => suit !== undefined && suit === cards[0]!.suit);
  return { type: typeOf(ranks, flush, rules), cards, ranks };
}

export function explainHand(held: readonly Card[], rules: Rules): HandAnswer {
  checkCount({ cards: held }, HAND_SIZE);
  checkGame([{ cards: held }], HAND_SIZE, rules);

  const { type, cards, ranks } = scoreHand(held, rules);
  const [name, chineseName] = NAMES[type];
  const answer: HandAnswer = {
    type,
    name,
    chineseName,
    points: pointsOf(type, rules),
    multiplier: multiplierOf(type, rules),
  };
  const pair = type.startsWith('niu-') ? findPair(ranks) : undefined;
  if (pair) {
    answer.triple = cards.filter((_, place) => !pair.includes(place)).map(formatCard);
    answer.pair = pair.map((place) => formatCard(cards[place]!));
  }
  return answer;
}
