import * as v from 'valibot';
import { formatRank, KING, type Hand } from '../cards/card.ts';
import { inField } from '../cards/source.ts';
import { percent } from '../cards/wording.ts';
import { described, fields, hand, parseFields, wholeNumber, withCards } from '../schema/fields.ts';
import { countDraws, type DrawAnswer } from '../straight/draw.ts';
import { cardIdsField, codecOf, type CardIdsOption } from './card-ids.ts';
import type { Prepared, Query } from './query.ts';
import { readWild, runFields, type RunOptions } from './run-options.ts';

export interface DrawOptions extends RunOptions, CardIdsOption {
  /** Cards known to be out of the pack. */
  readonly seen?: Hand | undefined;
  /** In the whole pack, besides its 52 cards: from 0 to 4. Default 2. */
  readonly jokers?: number | undefined;
  /** Of the run. Default 5. */
  readonly length?: number | undefined;
  /** Default: as many as bring the hand to `length`, and at least 1. */
  readonly draws?: number | undefined;
}

const optionFields = fields({
  seen: v.optional(hand('Cards known to be out of the deck', 'cards')),
  jokers: v.optional(described(wholeNumber(0, 4), 'How many jokers the whole pack has, from 0 to 4'), 2),
  length: v.optional(described(wholeNumber(1, KING), 'The length of the run to look for (for draw: 5 by default)')),
  draws: v.optional(described(wholeNumber(1), 'How many cards are drawn (default: up to that length, and at least 1)')),
  ...runFields,
  cardIds: cardIdsField,
});

const requestFields = fields({ cards: v.optional(hand('The cards held; 0 is a joker')), ...optionFields.entries });

/**
 * The outs and the exact chance of completing a straight, with jokers in the pack.
 *
 * @example
 * draw('4 5 7 joker', { ace: 'either' }).outs; // [0, 3, 6, 8]
 * @throws {InputError} For cards that the pack could not hold, or more draws than it has left.
 */
export function draw(cards: Hand, options: DrawOptions = {}): DrawAnswer {
  return drawQuery.answer(withCards(cards, options));
}

function prepare({
  seen = [],
  length = 5,
  wild,
  cardIds,
  ...rest
}: v.InferOutput<typeof optionFields>): Prepared<DrawAnswer> {
  const codec = codecOf(cardIds);
  const [gone, rules] = [codec.read(seen, inField('seen')), { ...rest, length, wild: readWild(wild, KING) }];
  return { codec, answer: (cards) => countDraws(codec.read(cards), gone, rules), columns: ['outs', 'probability'] };
}

function describe({ outs, probability }: DrawAnswer): string {
  const next = outs.length === 0 ? 'No one card completes it.' : `Outs: ${outs.map(formatRank).join(' ')}.`;
  return `The chance of a straight is ${percent(probability)}. ${next}`;
}

export const drawQuery: Query<DrawAnswer> = {
  name: 'draw',
  summary: 'Which cards complete this straight, and what is the chance of drawing to it?',
  path: '/v1/straight/draw',
  methods: ['GET', 'POST'],
  request: requestFields,
  response: fields({ outs: v.array(wholeNumber(0, KING)), probability: v.number() }),
  example: { cards: '4 5 7 joker', ace: 'either' },
  answer(request) {
    const { cards = [], ...options } = parseFields(requestFields, request);
    return prepare(options).answer(cards);
  },
  describe,
  perHand: {
    prepare: (options) => prepare(parseFields(optionFields, options, 'The options')),
    brief: (answer) => String(answer.probability),
  },
};
