import type { Codec } from '../cards/codec.ts';
import { withWarnings, type Warned } from '../cards/warnings.ts';
import type { Game } from './game.ts';
import { compare, judgeHands, type JudgedHand } from './judge.ts';
import { winnerOf } from './pairing.ts';
import { payBanked, payInFull, totalCommission, type Payment } from './payout.ts';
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

export interface SettledRound {
  /** The banker's first, as in `payments`. */
  readonly hands: readonly JudgedHand[];
  readonly payments: readonly Payment[];
  /** By player. */
  readonly results: readonly PlayerResult[];
}

export function settleRound({ banker, players, bid }: Round, game: Game): SettledRound {
  const hands = judgeHands([banker, ...players], game);
  const bank = hands[0]!;
  const results = players.map((_, index): PlayerResult => {
    const { lead, decidedBy } = compare(hands[index + 1]!, bank);
    const winner = winnerOf(lead, game.rules);
    if (winner === undefined) return { result: 'push', decidedBy };
    return { result: winner === 'player' ? 'win' : 'lose', decidedBy: lead === 0 ? 'banker' : decidedBy };
  });
  // What each player wins for a stake and a bid of 1. Subtracting from 0 keeps a multiplier of 0 from giving -0.
  const rates = results.map(({ result }, index) => {
    if (result === 'win') return hands[index + 1]!.grade.multiplier;
    return result === 'lose' ? 0 - bank.grade.multiplier : 0;
  });
  const owed = rates.map((rate, index) => players[index]!.stake * bid * rate);
  const exactlyOwed = (): bigint[] =>
    rates.map((rate, index) => BigInt(players[index]!.stake) * BigInt(bid) * BigInt(rate));
  const payments =
    payInFull(banker, players, owed, game.rules) ?? payBanked(banker, players, exactlyOwed(), game.rules);
  return { hands, results, payments };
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
