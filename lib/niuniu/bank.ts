// A round against a banker. People bet on hands; in a showdown, each hand has the one bet of its own player.
import type { Codec } from '../cards/codec.ts';
import type { Holding } from './deck.ts';
import type { Game } from './game.ts';
import { compare, judgeHands, type JudgedHand } from './judge.ts';
import { commissionOn, factorOf, winnerOf } from './pairing.ts';
import { exactAmount, exactSum, payBanked, type Payment } from './payout.ts';
import type { Rules } from './rules.ts';
import { answerSeat, type Person, type PlayerResult, type Seat, type SeatAnswer } from './seat.ts';

export interface Bet {
  /** Its place among the hands that meet the banker, from 1. */
  readonly hand: number;
  readonly stake: number;
  /** It wins or loses just its stake. */
  readonly flat?: boolean | undefined;
}

export interface Bettor extends Person {
  readonly bets: readonly Bet[];
}

export interface BankedRound {
  readonly banker: Seat;
  readonly hands: readonly Holding[];
  readonly bettors: readonly Bettor[];
  readonly bid: number;
}

export interface SettledRound {
  /** The banker's first, and then the others. */
  readonly hands: readonly JudgedHand[];
  /** For each hand but the banker's. */
  readonly results: readonly PlayerResult[];
  /** The banker's first, and then those of the bettors. */
  readonly payments: readonly Payment[];
  /** By bettor, and then by bet. */
  readonly owedByBet: readonly (readonly number[])[];
}

export function settleBets({ banker, hands: holdings, bettors, bid }: BankedRound, game: Game): SettledRound {
  const { rules } = game;
  const hands = judgeHands([banker, ...holdings], game);
  const bank = hands[0]!;
  const results = holdings.map((_, index) => resultOf(hands[index + 1]!, bank, rules));

  const owedOn = ({ hand, stake, flat }: Bet, bettor: Bettor): number => {
    const { result } = results[hand - 1]!;
    if (result === 'push') return 0;
    const winner = result === 'win' ? hands[hand]! : bank;
    const amount = exactAmount(stake * factorOf(bid) * (flat ? 1 : winner.grade.multiplier), bettor);
    if (result === 'win') return rules.houseBanks ? amount - commissionOn(amount, rules) : amount;
    // Subtracting from 0 keeps a multiplier of 0 from giving -0.
    return 0 - amount;
  };
  const owedByBet = bettors.map((bettor) => bettor.bets.map((bet) => owedOn(bet, bettor)));
  const owed = bettors.map((bettor, index) => exactSum(owedByBet[index]!, bettor));
  return { hands, results, owedByBet, payments: payBanked(banker, bettors, owed, rules) };
}

function resultOf(hand: JudgedHand, bank: JudgedHand, rules: Rules): PlayerResult {
  const { lead, decidedBy } = compare(hand, bank);
  const winner = winnerOf(lead, rules);
  if (winner === undefined) return { result: 'push', decidedBy };
  return { result: winner === 'player' ? 'win' : 'lose', decidedBy: lead === 0 ? 'banker' : decidedBy };
}

export interface BankerAnswer extends SeatAnswer {
  holdsTable: boolean;
}

export function answerBanker(banker: Seat, round: SettledRound, codec: Codec, warnings: string[]): BankerAnswer {
  const answer = answerSeat(banker, round.hands[0]!, round.payments[0]!, codec, warnings) as BankerAnswer;
  answer.holdsTable = round.results.every(({ result }) => result !== 'win');
  return answer;
}
