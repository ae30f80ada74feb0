// The seats of a round, as the queries that settle one take them and answer for them.
import * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import type { Codec } from '../cards/codec.ts';
import { DECIDERS } from '../niuniu/judge.ts';
import type { RuleSet } from '../niuniu/rules.ts';
import { RESULTS, type Player, type Seat } from '../niuniu/seat.ts';
import { TIE_STEPS } from '../niuniu/ties.ts';
import { HAND_TYPES, MOST_SEATS } from '../niuniu/types.ts';
import {
  declared,
  described,
  fields,
  hand,
  isHand,
  listOf,
  oneOf,
  wholeNumber,
  type Fields,
} from '../schema/fields.ts';
import { splitFields } from './hand.ts';

export interface SeatRequest {
  readonly cards: Hand;
  /** Echoed in the answer. */
  readonly id?: string | number | undefined;
  /** The most that the seat can lose. No limit by default. */
  readonly balance?: number | undefined;
}

export interface PlayerRequest extends SeatRequest {
  /** A whole number, 1 by default. */
  readonly stake?: number | undefined;
}

/** A request that has been checked, with its cards read. */
export interface ReadRound<Round> {
  readonly round: Round;
  readonly rules: RuleSet;
  readonly codec: Codec;
}

/** For a bid or a stake of which only a mean is wanted. */
export const LARGEST_AMOUNT = 1e9;

const ID = 'text, or a whole number that JSON holds exactly';
const id = v.union([v.string(), v.pipe(v.number(), v.safeInteger(ID))], ID);

export const accountFields = {
  id: v.optional(described(id, 'A name to echo in the answer')),
  balance: v.optional(described(wholeNumber(0), 'The most that can be lost')),
};

export const playerFields = fields({
  cards: hand("A player's five cards"),
  stake: v.optional(described(wholeNumber(1), 'The stake (default: 1)'), 1),
  ...accountFields,
});

type CheckedPlayer = v.InferOutput<typeof playerFields>;

export function playersField<Input, Output>(
  seat: v.GenericSchema<Input, Output> & Fields,
  fewest: number,
  most: number,
): v.GenericSchema<Input[], Output[]> {
  return declared(
    listOf<Input, Output>(seat, fewest, most, 'players'),
    { kind: 'seats', each: 'player', seat },
    'The players',
  );
}

const PLAYER_SOURCES = Array.from({ length: MOST_SEATS }, (_, at) => ({ owner: `player ${at + 1}`, seat: at + 1 }));

export function readPlayers(players: readonly CheckedPlayer[], codec: Codec): Player[] {
  return players.map(({ cards, stake, id, balance }, index) => {
    const source = PLAYER_SOURCES[index]!;
    return { cards: codec.read(cards, source), owner: source.owner, seat: source.seat, stake, id, balance };
  });
}

const bankerSeat = fields({ cards: hand("The banker's five cards"), ...accountFields });

export const bankerField = declared<Hand | SeatRequest, Hand | SeatRequest>(
  v.union([bankerSeat.entries.cards, bankerSeat], 'five cards, or an object with "cards"'),
  { kind: 'seat', each: 'banker', seat: bankerSeat },
  "The banker's five cards, alone or with an id and a balance",
);

const BANKER_SOURCE = { owner: 'the banker', seat: 'banker' } as const;

export function readBanker(given: Hand | SeatRequest, codec: Codec): Seat {
  const { cards, id, balance }: SeatRequest = isHand(given) ? { cards: given } : given;
  const { owner, seat } = BANKER_SOURCE;
  return { cards: codec.read(cards, BANKER_SOURCE), owner, seat, id, balance };
}

export const amount = v.pipe(v.number(), v.integer());

export const personAnswerFields = {
  id: v.optional(id),
  owed: amount,
  commission: amount,
  net: amount,
  balanceAfter: v.optional(amount),
};
export const shownHandFields = { type: oneOf(HAND_TYPES), multiplier: wholeNumber(0), ...splitFields };
export const seatAnswerFields = { ...personAnswerFields, ...shownHandFields };
export const resultFields = {
  result: oneOf(RESULTS),
  decidedBy: oneOf(DECIDERS),
  tieBrokenBy: v.optional(oneOf(TIE_STEPS)),
};
export const bankerAnswer = fields({ ...seatAnswerFields, holdsTable: v.boolean() });
