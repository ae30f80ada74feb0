// One round after another of the game that `strategy` solves, with a real deck.
import { outcomeOf, payBets } from '../bank.ts';
import type { Game } from '../game.ts';
import { Dealer } from '../odds/dealer.ts';
import type { Payment } from '../payout.ts';
import type { PlayerResult } from '../seat.ts';
import { openingKey } from '../strategy/openings.ts';
import type { SolvedGame } from '../strategy/strategy.ts';
import type { Marks } from '../suits.ts';
import { robotOf, type Choices, type Robot, type Style } from './styles.ts';

export interface Seating extends Choices {
  /** One for each seat. */
  readonly styles: readonly Style[];
  readonly sees: number;
}

/** A seat, in the form in which `payBets` takes a bettor and a result. It is changed in place for each round. */
export interface Chair {
  readonly owner: string;
  readonly robot: Robot;
  readonly bets: readonly [{ readonly hand: number; stake: number }];
  result: PlayerResult['result'];
  /** Undefined for no limit. */
  balance: number | undefined;
  /** In the last round. */
  net: number;
}

export class Table {
  readonly chairs: readonly Chair[];
  /** Of the last round: the banker's seat, the place of its bid, the stakes before that bid, and the commission. */
  banker = 0;
  bid = 0;
  staked = 0;
  commission = 0;

  private readonly dealer: Dealer;
  /** By the banker's seat. */
  private readonly players: readonly (readonly Chair[])[];
  /** The banker's, and then each seat's. */
  private readonly multipliers: number[];
  private readonly keyOf: (indexOfShape: number, marks: Marks) => number;

  constructor(
    private readonly game: Game,
    private readonly seating: Seating,
    solved: () => SolvedGame,
  ) {
    const dealer = (this.dealer = new Dealer(game));
    this.chairs = seating.styles.map((style, seat) => ({
      owner: `seat ${seat + 1}`,
      robot: robotOf(style, seating, solved, (limit) => dealer.below(limit)),
      bets: [{ hand: seat + 1, stake: 0 }],
      result: 'push',
      balance: undefined,
      net: 0,
    }));
    this.players = this.chairs.map((_, banker) => this.chairs.toSpliced(banker, 1));
    this.multipliers = [0, ...this.chairs.map(() => 0)];
    this.keyOf = (indexOfShape, marks) => openingKey(indexOfShape, marks, game);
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

    const round = { banker: chairs[banker]!, bettors: this.players[banker]!, bid: this.seating.bids[this.bid]! };
    const { payments } = payBets(round, chairs, multipliers, this.game.rules);
    this.commission = 0;
    for (let at = 0; at < payments.length; at++)
      this.pay(at === 0 ? round.banker : round.bettors[at - 1]!, payments[at]!);
  }

  private dealAndBid(): void {
    const { dealer, chairs } = this;
    let equals = 0;
    this.bid = 0;
    for (let seat = 0; seat < chairs.length; seat++) {
      dealer.deal(seat);
      const bid = chairs[seat]!.robot.bid(dealer.firstCards(seat, this.seating.sees, this.keyOf));
      if (bid < this.bid) continue;
      equals = bid > this.bid ? 1 : equals + 1;
      this.bid = bid;
      // The nth of the highest bidders takes the bank one time in n, which gives them all the same chance.
      if (dealer.below(equals) === 0) this.banker = seat;
    }
  }

  private pay(chair: Chair, { net, commission }: Payment): void {
    chair.net = net;
    if (chair.balance !== undefined) chair.balance += net;
    this.commission += commission;
  }
}
