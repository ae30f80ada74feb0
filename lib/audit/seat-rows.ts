// Settles a round that was recorded with one row per seat.
import type { Card } from '../cards/card.ts';
import { InputError, quote } from '../cards/input-error.ts';
import type { Game, Grade } from '../niuniu/game.ts';
import { settlePot } from '../niuniu/pot.ts';
import { settleRound } from '../niuniu/showdown.ts';
import { bidOf } from './bid.ts';

export interface SeatRow {
  /** Names the row in a refusal. */
  readonly owner: string;
  /** Its place at the table. */
  readonly name: string | undefined;
  readonly cards: readonly Card[];
  readonly isBanker: boolean;
  readonly stake: number;
  readonly bid: number | undefined;
  readonly balance: number | undefined;
}

export interface SettledSeat {
  readonly grade: Grade;
  readonly net: number;
}

/** Gives the seats in the order of the rows. Refuses a round that cannot have happened. */
export function settleRows(seats: readonly SeatRow[], game: Game, hasBanker: boolean): SettledSeat[] {
  const twice = seats.find(({ name }, at) => name !== undefined && seats.findIndex((seat) => seat.name === name) < at);
  if (twice?.name !== undefined) {
    throw new InputError('invalid-row', `The seat ${quote(twice.name)} is in the round twice.`, {
      field: 'seat',
      text: twice.name,
    });
  }
  return hasBanker ? settleBanked(seats, game) : settleUnbanked(seats, game);
}

function settleUnbanked(seats: readonly SeatRow[], game: Game): SettledSeat[] {
  if (seats.length < 2) {
    throw new InputError(
      'invalid-row',
      'A round needs at least two players, in rows that stand together. This one has 1.',
    );
  }
  const { hands, payments } = settlePot(seats, game);
  return hands.map(({ grade }, at) => ({ grade, net: payments[at]!.net }));
}

function settleBanked(seats: readonly SeatRow[], game: Game): SettledSeat[] {
  const bankers = seats.filter(({ isBanker }) => isBanker);
  const players = seats.filter(({ isBanker }) => !isBanker);
  const [banker] = bankers;
  if (!banker || bankers.length > 1 || players.length === 0) {
    throw new InputError(
      'invalid-row',
      `A round needs one banker and at least one player, in rows that stand together. This one has ${bankers.length} and ${players.length}.`,
      { field: 'banker' },
    );
  }
  const bid = bidOf(
    banker.bid,
    players.map((player) => player.bid),
  );
  const { hands, payments } = settleRound({ banker, players, bid }, game);
  let playersSeen = 0;
  return seats.map(({ isBanker }) => {
    if (!isBanker) playersSeen++;
    // The banker is settled first.
    const at = isBanker ? 0 : playersSeen;
    return { grade: hands[at]!.grade, net: payments[at]!.net };
  });
}
