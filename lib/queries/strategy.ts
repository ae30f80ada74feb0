import * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import { InputError } from '../cards/input-error.ts';
import type { Choices } from '../niuniu/room/styles.ts';
import type { Advice } from '../niuniu/strategy/auction.ts';
import type { Chart } from '../niuniu/strategy/chart.ts';
import { SUIT_FACTS } from '../niuniu/strategy/listing.ts';
import { likeliestBid } from '../niuniu/strategy/plan.ts';
import {
  checkSeen,
  OPENING_SIZES,
  SolvedGame,
  type ChartAnswer,
  type StrategyAnswer,
} from '../niuniu/strategy/strategy.ts';
import { MOST_SEATS } from '../niuniu/types.ts';
import {
  described,
  fields,
  hand,
  listOf,
  parseFields,
  warningsField,
  wholeNumber,
  withCards,
} from '../schema/fields.ts';
import { ValueCache } from '../schema/value-cache.ts';
import { codecOf } from './card-ids.ts';
import { chance } from './odds.ts';
import type { Listing, Query } from './query.ts';
import { gameFields, gameOf, type GameOptions } from './rule-set.ts';
import { LARGEST_AMOUNT } from './seats.ts';
import { describeStrategy } from './text/strategy.ts';

export interface StrategyOptions extends GameOptions {
  /** From 2 to 10. Default 5. */
  readonly seats?: number | undefined;
  /** How many cards each seat sees before it bids and stakes: 0, 3, or 4 (the default). */
  readonly sees?: number | undefined;
  /** Up to ten bids, besides passing. Default 1 to 4. */
  readonly bids?: readonly number[] | undefined;
  /** Default 1 to 5. */
  readonly stakes?: readonly number[] | undefined;
}

const USUAL_SIZE = 4;
const SIZES = '0, 3 or 4';

function amounts(most: number, description: string): v.GenericSchema<number[]> {
  const schema = v.pipe(
    listOf(wholeNumber(1, LARGEST_AMOUNT), 1, most, 'whole numbers'),
    v.checkItems((amount, at, all) => all.indexOf(amount) === at, 'a number that is not yet in the list'),
  );
  return described(schema, description);
}

export const USUAL_SEATS = 5;

export const biddingFields = fields({
  seats: v.optional(
    described(
      wholeNumber(2, MOST_SEATS),
      `How many seats there are, from 2 to ${MOST_SEATS} (default: ${USUAL_SEATS})`,
    ),
  ),
  sees: v.optional(
    described(
      v.pipe(v.number(SIZES), v.values(OPENING_SIZES, SIZES)),
      `How many cards each seat sees before it bids: ${SIZES}`,
    ),
    USUAL_SIZE,
  ),
  bids: v.optional(amounts(10, 'The bids that a seat may make, besides passing (default: 1,2,3,4)')),
  stakes: v.optional(amounts(100, 'The stakes that a player may choose (default: 1,2,3,4,5)')),
  ...gameFields.entries,
});

const requestFields = fields({
  cards: v.optional(hand('The cards that the seat sees; with none, a chart for all hands')),
  ...biddingFields.entries,
});

/** A solved game takes about half a megabyte, and the largest three. */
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
  return solvedGames.get([terms, rules], () => new SolvedGame(gameOf(rules).rules, terms, forChart));
}

export function solve(options: StrategyOptions, forChart: boolean = false): SolvedGame {
  return solvedGameOf(parseFields(biddingFields, options, 'The options'), forChart);
}

/**
 * What to bid and to stake on your first cards, at a table where everyone plays well. With `[]` for the cards, a chart for
 * all hands. The first call for a game solves it, and later ones only look the answer up.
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

const adviceFields = {
  bids: v.array(fields({ bid: wholeNumber(0), chance, gain: v.number() })),
  stakes: v.array(fields({ bankerBid: wholeNumber(0), stake: wholeNumber(1) })),
};
const measureFields = { exploitability: v.number(), warnings: warningsField };
const chartRow = fields({ description: v.string(), chineseDescription: v.string(), share: chance, ...adviceFields });

function columnsOf({ terms: { bids } }: SolvedGame): string[] {
  return ['bid', 'gain', ...bids.map((bid) => `chanceOfBid${bid}`), ...bids.map((bid) => `stakeAtBid${bid}`)];
}

function listAll(request: unknown): Listing {
  const options = parseFields(requestFields, request);
  if (options.cards !== undefined)
    throw new InputError(
      'invalid-request',
      'The list has every hand, so it takes no cards. Leave out the cards, or --all.',
    );
  const solved = solvedGameOf(options);
  return {
    columns: ['ranks', ...SUIT_FACTS, 'share', ...columnsOf(solved)],
    rows: solved.list().map((opening) => ({ ...opening, ranks: opening.ranks.join(' '), ...flatten(opening) })),
    warnings: solved.warnings,
  };
}

function flatten(answer: Advice): object {
  return Object.fromEntries([
    ...Object.entries(likeliestBid(answer)),
    ...answer.bids.map(({ bid, chance }) => [`chanceOfBid${bid}`, chance] as const),
    ...answer.stakes.map(({ bankerBid, stake }) => [`stakeAtBid${bankerBid}`, stake] as const),
  ]);
}

export const strategyQuery: Query<StrategyAnswer | ChartAnswer> = {
  name: 'strategy',
  summary: 'How high should these first NiuNiu cards bid for the bank, and what should they stake?',
  path: '/v1/niuniu/strategy',
  methods: ['GET', 'POST'],
  request: requestFields,
  response: v.union([
    fields({ ...adviceFields, ...measureFields }),
    fields({
      chart: v.array(chartRow),
      chartCost: v.number(),
      ...v.partial(v.object(adviceFields)).entries,
      ...measureFields,
    }),
  ]),
  example: { cards: '10 4 5 Q', rules: 'common' },
  answer(request) {
    const options = parseFields(requestFields, request);
    const cards = codecOf(options.cardIds).read(options.cards ?? []);
    if (cards.length === 0) return solvedGameOf(options, true).chart();
    // Before solving, which takes far longer.
    checkSeen(cards, options.sees);
    return solvedGameOf(options).advise(cards);
  },
  describe: describeStrategy,
  listAll,
  perHand: {
    size: USUAL_SIZE,
    prepare(given) {
      const options = parseFields(biddingFields, given, 'The options');
      const [codec, solved] = [codecOf(options.cardIds), solvedGameOf(options)];
      return {
        codec,
        size: options.sees || USUAL_SIZE,
        answer: (cards) => solved.advise(codec.read(cards)),
        columns: columnsOf(solved),
        flatten: (answer: StrategyAnswer) => flatten(answer),
      };
    },
    brief: (answer: StrategyAnswer) => String(likeliestBid(answer).bid),
  },
};
