import * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import type { Choices } from '../niuniu/room/styles.ts';
import type { Chart } from '../niuniu/strategy/chart.ts';
import {
  chartAnswer,
  checkSeen,
  OPENING_SIZES,
  SolvedGame,
  strategyAnswer,
  type ChartAnswer,
  type StrategyAnswer,
} from '../niuniu/strategy/strategy.ts';
import { MOST_SEATS } from '../niuniu/types.ts';
import { described, fields, hand, listOf, parseFields, wholeNumber, withCards, type List } from '../schema/fields.ts';
import { ValueCache } from '../schema/value-cache.ts';
import { codecOf } from './card-ids.ts';
import { defineHandQuery } from './query.ts';
import { gameFields, gameOf } from './rule-set.ts';
import { LARGEST_AMOUNT } from './seats.ts';

/** How many cards a seat sees before it bids, unless `sees` says otherwise. */
export const USUAL_OPENING = 4;
const SIZES = '0, 3 or 4';

function amounts(most: number, description: string): List<number> {
  const schema: List<number> = v.pipe(
    listOf(wholeNumber(1, LARGEST_AMOUNT), 1, most, 'whole numbers'),
    v.checkItems((amount, at, all) => all.indexOf(amount) === at, 'a number that is not yet in the list'),
  );
  return described(schema, description);
}

export const USUAL_SEATS = 5;

export const biddingFields = fields({
  /** The number of seats, from 2 to 10. Default 5. */
  seats: v.optional(
    described(
      wholeNumber(2, MOST_SEATS),
      `How many seats there are, from 2 to ${MOST_SEATS} (default: ${USUAL_SEATS})`,
    ),
  ),
  /** How many cards each seat sees before it bids and stakes: 0, 3, or 4 (the default). */
  sees: v.optional(
    described(
      v.pipe(v.number(SIZES), v.values(OPENING_SIZES, SIZES)),
      `How many cards each seat sees before it bids: ${SIZES}`,
    ),
    USUAL_OPENING,
  ),
  /** Up to ten bids, besides passing. Default 1 to 4. */
  bids: v.optional(amounts(10, 'The bids that a seat may make, besides passing (default: 1,2,3,4)')),
  /** The stakes that a player may choose. Default 1 to 5. */
  stakes: v.optional(amounts(100, 'The stakes that a player may choose (default: 1,2,3,4,5)')),
  ...gameFields.entries,
});
export type StrategyOptions = v.InferInput<typeof biddingFields>;

const requestFields = fields({
  cards: v.optional(hand('The cards that the seat sees; with none, a chart for all hands')),
  ...biddingFields.entries,
});

/** This LRU cache is small, because a solved game keeps its graded hands, which take a few megabytes. */
const solvedGames = new ValueCache<SolvedGame>(32);

type Bidding = v.InferOutput<typeof biddingFields>;

export function choicesOf({ bids = [1, 2, 3, 4], stakes = [1, 2, 3, 4, 5] }: Bidding): Choices {
  const lowestFirst = (a: number, b: number): number => a - b;
  return { bids: [0, ...bids].sort(lowestFirst), stakes: stakes.toSorted(lowestFirst) };
}

export function solvedGameOf(bidding: Bidding, forChart: boolean = false): SolvedGame {
  const { rules, seats = USUAL_SEATS, sees } = bidding;
  const { bids, stakes } = choicesOf(bidding);
  const terms = { seats, sees, bids, lowStake: stakes[0]!, highStake: stakes.at(-1)! };
  return solvedGames.get([terms, rules], () => new SolvedGame(gameOf(rules), terms, forChart));
}

export function solve(options: unknown, forChart: boolean = false): SolvedGame {
  return solvedGameOf(parseFields(biddingFields, options, 'The options'), forChart);
}

/**
 * What to bid and stake on your first cards, at a table where everyone plays well. With `[]` for the cards, it gives a
 * chart for all hands. The first call for a game solves it, and later calls only look the answer up.
 *
 * @example
 * strategy('K K Q 9', { rules: 'common' }).stakes[0].stake; // 5
 * @throws {InputError} For anything but `sees` cards of the deck, or more seats than it can serve.
 */
export function strategy(cards: readonly [] | '', options?: StrategyOptions): ChartAnswer;
export function strategy(cards: Hand, options?: StrategyOptions): StrategyAnswer & Partial<Chart>;
export function strategy(cards: Hand, options: StrategyOptions = {}): StrategyAnswer | ChartAnswer {
  return strategyQuery.answer(withCards(cards, options));
}

export const strategyQuery = defineHandQuery({
  name: 'strategy',
  summary: 'How high should these first NiuNiu cards bid for the bank, and what should they stake?',
  request: requestFields,
  response: v.union([strategyAnswer, chartAnswer]),
  example: { cards: '10 4 5 Q', rules: 'common' },
  answer(request) {
    const cards = codecOf(request.cardIds).read(request.cards ?? []);
    if (cards.length === 0) return solvedGameOf(request, true).chart();
    // The cards are checked first, since solving takes far longer.
    checkSeen(cards, request.sees);
    return solvedGameOf(request).advise(cards);
  },
  options: biddingFields,
  prepare(options) {
    const codec = codecOf(options.cardIds);
    const solved = solvedGameOf(options);
    return { codec, answer: (cards) => solved.advise(codec.read(cards)) };
  },
});
