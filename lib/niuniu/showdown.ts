import type { Codec } from '../cards/codec.ts';
import { withWarnings, type Warned } from '../cards/warnings.ts';
import { settleBets, type SettledRound } from './bank.ts';
import type { Game } from './game.ts';
import { totalCommission } from './payout.ts';
import { answerSeat, type Player, type PlayerResult, type Seat, type SeatAnswer } from './seat.ts';

export interface ShowdownAnswer extends Warned {
  banker: SeatAnswer & { holdsTable: boolean };
  players: (SeatAnswer & PlayerResult)[];
  /** The house's take. It and all the nets sum to zero. */
  commission: number;
}

export interface Round {
  readonly banker: Seat;
  readonly players: readonly Player[];
  readonly bid: number;
}

export function settleRound({ banker, players, bid }: Round, game: Game): SettledRound {
  const bettors = players.map(({ owner, seat, balance, stake }, index) => ({
    owner,
    seat,
    balance,
    bets: [{ hand: index + 1, stake }],
  }));
  return settleBets({ banker, hands: players, bettors, bid }, game);
}

export function answerShowdown(round: Round, game: Game, codec: Codec): ShowdownAnswer {
  const { hands, payments, results } = settleRound(round, game);
  const warnings = game.warnings.slice();
  // Fields are added one by one, since `Object.assign` and a spread take longer than settling the seat.
  const banker = answerSeat(round.banker, hands[0]!, payments[0]!, codec, warnings) as ShowdownAnswer['banker'];
  banker.holdsTable = results.every(({ result }) => result !== 'win');
  const players = results.map(({ result, decidedBy }, index) => {
    const seat = answerSeat(round.players[index]!, hands[index + 1]!, payments[index + 1]!, codec, warnings);
    const player = seat as SeatAnswer & PlayerResult;
    player.result = result;
    player.decidedBy = decidedBy;
    return player;
  });
  return withWarnings<ShowdownAnswer>({ banker, players, commission: totalCommission(payments) }, warnings);
}
