// Simulates rounds of the bidding game that `strategy` solves, dealing every seat from one deck.
import { outcomeOf, payBets } from '../bank.ts';
import type { Game } from '../game.ts';
import { Dealer } from '../odds/dealer.ts';
import { commissionOn, factorOf } from '../pairing.ts';
import type { Rules } from '../rules.ts';
import type { PlayerResult } from '../seat.ts';
import { openingKey } from '../strategy/openings.ts';
import type { SolvedGame } from '../strategy/strategy.ts';
import { robotOf, type Choices, type Robot, type Style } from './styles.ts';

export interface Seating extends Choices {
  readonly styles: readonly Style[];
  readonly sees: number;
}

/** A chair serves `payBets` as both a bettor and a result. It is mutated each round, to avoid allocation. */
export interface Chair {
  readonly owner: string;
  readonly robot: Robot;
  readonly bets: readonly [{ readonly hand: number; stake: number }];
  result: PlayerResult['result'];
  /** An undefined balance is unlimited. */
  balance: number | undefined;
  /** This is the seat's net gain in the last round. */
  net: number;
}

export class RobotTable {
  readonly chairs: readonly Chair[];
  /** These describe the last round. `banker` and `bid` are indexes, and `staked` is not multiplied by the bid. */
  banker = 0;
  bid = 0;
  staked = 0;
  commission = 0;
  /** This counts the rounds so far in which a balance may have limited a payment. */
  limitedRounds = 0;

  private readonly dealer: Dealer;
  /** `players[banker]` lists every chair but the banker's. */
  private readonly players: readonly (readonly Chair[])[];
  /** Index 0 holds the banker's multiplier, and `seat + 1` that of each other seat. */
  private readonly multipliers: number[];

  constructor(
    private readonly game: Game,
    private readonly seating: Seating,
    solved: SolvedGame | undefined,
  ) {
    const dealer = (this.dealer = new Dealer(game));
    this.chairs = seating.styles.map((style, seat) => ({
      owner: `seat ${seat + 1}`,
      robot: robotOf(style, seating, solved, dealer),
      bets: [{ hand: seat + 1, stake: 0 }],
      result: 'push',
      balance: undefined,
      net: 0,
    }));
    this.players = this.chairs.map((_, banker) => this.chairs.toSpliced(banker, 1));
    this.multipliers = [0, ...this.chairs.map(() => 0)];
  }

  playRound(): void {
    this.dealAndBid();
    const { dealer, chairs, banker, multipliers } = this;
    const { multiplier, ties } = dealer.gradeOf(banker);
    multipliers[0] = multiplier;
    this.staked = 0;
    for (let seat = 0; seat < chairs.length; seat++) {
      if (seat === banker) continue;
      const chair = chairs[seat]!;
      this.staked += chair.bets[0].stake = chair.robot.stake(this.bid);
      chair.result = outcomeOf(dealer.lead(seat, banker), ties);
      multipliers[seat + 1] = dealer.gradeOf(seat).multiplier;
    }

    if (!this.payInFull()) this.payWithinBalances();
    for (const chair of chairs) if (chair.balance !== undefined) chair.balance += chair.net;
  }

  /** This fast path avoids the slow `payBets`. It returns false if a balance may limit a payment. */
  private payInFull(): boolean {
    const { chairs, banker, multipliers } = this;
    const { rules } = this.game;
    const factor = factorOf(this.seating.bids[this.bid]!);
    let ofBanker = 0;
    this.commission = 0;
    for (let seat = 0; seat < chairs.length; seat++) {
      if (seat === banker) continue;
      const { result, bets } = chairs[seat]!;
      const multiplier = result === 'win' ? multipliers[seat + 1]! : result === 'lose' ? -multipliers[0]! : 0;
      const gain = bets[0].stake * factor * multiplier;
      if (!this.pay(chairs[seat]!, gain, rules)) return false;
      ofBanker -= gain;
    }
    return this.pay(chairs[banker]!, ofBanker, rules);
  }

  private pay(chair: Chair, gain: number, rules: Rules): boolean {
    const commission = commissionOn(gain, rules);
    chair.net = gain - commission;
    this.commission += commission;
    return chair.balance === undefined || (rules.capWins ? Math.abs(gain) : -gain) <= chair.balance;
  }

  private payWithinBalances(): void {
    const { chairs, banker } = this;
    this.limitedRounds++;
    const round = { banker: chairs[banker]!, bettors: this.players[banker]!, bid: this.seating.bids[this.bid]! };
    const { payments } = payBets(round, chairs, this.multipliers, this.game.rules);
    this.commission = 0;
    payments.forEach(({ net, commission }, at) => {
      (at === 0 ? round.banker : round.bettors[at - 1]!).net = net;
      this.commission += commission;
    });
  }

  private dealAndBid(): void {
    const { dealer, chairs } = this;
    let equals = 0;
    this.bid = 0;
    for (let seat = 0; seat < chairs.length; seat++) {
      dealer.deal(seat, this.seating.sees);
      const bid = chairs[seat]!.robot.bid(openingKey(dealer.opening.shape, dealer.opening.marks, this.game));
      if (bid < this.bid) continue;
      equals = bid > this.bid ? 1 : equals + 1;
      this.bid = bid;
      // This is reservoir sampling: the nth highest bidder takes the bank one time in n, so all have the same chance.
      if (dealer.below(equals) === 0) this.banker = seat;
    }
  }
}
