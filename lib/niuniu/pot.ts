import type { Codec } from '../cards/codec.ts';
import { withWarnings, type Warned } from '../cards/warnings.ts';
import type { Game } from './game.ts';
import { compare, judgeHands } from './judge.ts';
import { exactAmount, payPot, totalCommission } from './payout.ts';
import { refuseHouseBank } from './rules.ts';
import {
  addResult,
  answerSeat,
  findSharedIds,
  warningsFor,
  type Player,
  type PlayerResult,
  type SeatAnswer,
} from './seat.ts';

export interface PotAnswer extends Warned {
  /** `place` is one more than the number of better hands, so two who share first place are followed by third. */
  players: (SeatAnswer & PlayerResult & { place: number })[];
  /** The house's take. It and all the nets sum to zero. */
  commission: number;
}

export function answerPot(players: readonly Player[], game: Game, codec: Codec): PotAnswer {
  refuseHouseBank(game.rules, 'a pot has no banker');
  const hands = judgeHands(players, game);
  const places = hands.map(
    (hand) => 1 + hands.filter((other) => other !== hand && compare(other, hand).lead > 0).length,
  );
  const won = places.map((place) => place === 1);
  const best = hands[places.indexOf(1)]!;
  const runnerUp = hands[places.indexOf(1 + won.filter(Boolean).length)];

  const debts = players.map((player, seat) =>
    won[seat] ? 0 : exactAmount(player.stake * best.grade.multiplier, player),
  );
  const payments = payPot(players, debts, won, game.rules);

  const resultOf = (seat: number): PlayerResult => {
    if (!won[seat]) return { result: 'lose', decidedBy: compare(best, hands[seat]!).decidedBy };
    if (!runnerUp) return { result: 'push', decidedBy: 'push' };
    return { result: 'win', decidedBy: compare(best, runnerUp).decidedBy };
  };
  const warnings = warningsFor(findSharedIds(players), game.warnings);
  const answer: PotAnswer = {
    players: players.map((player, seat) => {
      const answered = answerSeat(player, hands[seat]!, payments[seat]!, codec, warnings);
      const placed = addResult(answered, resultOf(seat)) as PotAnswer['players'][number];
      placed.place = places[seat]!;
      return placed;
    }),
    commission: totalCommission(payments),
  };
  return withWarnings(answer, warnings);
}
