// The seats of a round, as `showdown` and `pot` both take them and show them.
import * as v from 'valibot';
import type { Hand } from '../cards/card.ts';
import type { Codec } from '../cards/codec.ts';
import { DECIDERS } from '../niuniu/judge.ts';
import { nameOf } from '../niuniu/names.ts';
import { RESULTS, type Player, type PlayerResult, type Seat, type SeatAnswer } from '../niuniu/seat.ts';
import { HAND_TYPES, MOST_SEATS } from '../niuniu/types.ts';
import { declared, described, fields, hand, isHand, oneOf, wholeNumber } from './fields.ts';
import { describeJokers, splitFields } from './hand.ts';
import { signed, textTable } from './terminal.ts';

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

const ID = 'text, or a whole number that JSON holds exactly';
const id = v.union([v.string(), v.pipe(v.number(), v.safeInteger(ID))], ID);

export const accountFields = {
  id: v.optional(described(id, 'A name to echo in the answer')),
  balance: v.optional(described(wholeNumber(0), 'The most that can be lost')),
};

const player = fields({
  cards: hand("A player's five cards"),
  stake: v.optional(described(wholeNumber(1), 'The stake (default: 1)'), 1),
  ...accountFields,
});

type CheckedPlayer = v.InferOutput<typeof player>;

export function playersField(fewest: number, most: number): v.GenericSchema<PlayerRequest[], CheckedPlayer[]> {
  const list = `a list of ${fewest} to ${most} players`;
  return declared(
    v.pipe(v.array(player, list), v.minLength(fewest, list), v.maxLength(most, list)),
    { kind: 'seats', each: 'player', seat: player },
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

/** The fields of a `SeatAnswer`. */
export const seatAnswerFields = {
  id: v.optional(id),
  type: oneOf(HAND_TYPES),
  multiplier: wholeNumber(0),
  owed: amount,
  commission: amount,
  net: amount,
  balanceAfter: v.optional(amount),
  ...splitFields,
};

export const resultFields = { result: oneOf(RESULTS), decidedBy: oneOf(DECIDERS) };

const BECAUSE = { type: ' on type', 'high-card': ' on the high card', banker: ' a tie to the banker', push: '' };

export function describeResult({ result, decidedBy }: PlayerResult): string {
  return { win: 'wins', lose: 'loses', push: 'pushes' }[result] + BECAUSE[decidedBy];
}

export interface SeatRow extends SeatAnswer {
  readonly name: string;
  readonly outcome: string;
}

/** `owed` and the commission are shown only in a round where they tell more than `net`. */
export function describeSeats(seats: readonly SeatRow[], commission: number): string {
  const isAllPaid = seats.every(({ owed, net }) => owed === net);
  const split = ({ triple, pair }: SeatRow): string =>
    triple && pair ? `${triple.join(' ')} + ${pair.join(' ')}` : '';
  const table = textTable(seats, [
    { heading: 'Seat', cell: ({ name, id }) => (id === undefined ? name : `${name} (${id})`) },
    { heading: 'Hand', cell: ({ type }) => nameOf(type) },
    { heading: 'Cards', cell: (seat) => [split(seat), describeJokers(seat)].filter(Boolean).join(', ') },
    { heading: 'Pays', cell: ({ multiplier }) => `x${multiplier}`, isNumber: true },
    { heading: 'Owed', cell: ({ owed }) => (isAllPaid ? '' : signed(owed)), isNumber: true },
    { heading: 'Commission', cell: (seat) => String(seat.commission || ''), isNumber: true },
    { heading: 'Net', cell: ({ net }) => signed(net), isNumber: true },
    { heading: 'Balance', cell: ({ balanceAfter }) => String(balanceAfter ?? ''), isNumber: true },
    { heading: 'Result', cell: ({ outcome }) => outcome },
  ]);
  return commission === 0 ? table : `${table}\n\nThe house takes ${commission}.`;
}
