// Regret matching plus, with stakes and bids updated in turn. What it learns is the weighted mean of its rounds.
import { power } from '../arithmetic.ts';
import { Auction, makeGrid, meanGain, type Grid, type Play, type Terms } from './auction.ts';
import type { Model } from './model.ts';

export interface Manner {
  /** Whether old regrets fade. */
  readonly forgets: boolean;
  /** How many more times it expects the latest regret to come. */
  readonly foresight: number;
  /** In the mean, round t weighs t to this power. */
  readonly recency: number;
  readonly roundsPerCheck: number;
}

export class Learner {
  /** Of the play in each round, times the round's weight. */
  readonly sums: Play;
  private round = 0;
  private readonly play: Play;
  private readonly auction: Auction;
  private readonly gains: Grid;
  private readonly regrets: { readonly bids: Grid; readonly high: Grid; readonly low: Grid };

  constructor(
    model: Model,
    terms: Terms,
    readonly manner: Manner,
  ) {
    const grid = (value?: number): Grid => makeGrid(terms, model, value);
    this.sums = { bids: grid(), stakes: grid() };
    this.play = { bids: grid(1 / terms.bids.length), stakes: grid(0.5) };
    this.auction = new Auction(terms, model);
    this.gains = grid();
    this.regrets = { bids: grid(), high: grid(), low: grid() };
  }

  learn(): void {
    const { auction, play, manner } = this;
    const round = ++this.round;
    const [weight, kept] = [power(round, manner.recency), manner.forgets ? round / (round + 1) : 1];
    auction.meetBankers(play);
    for (let bid = 0; bid < play.stakes.length; bid++) this.learnStakes(bid, weight, kept);
    auction.meetPlayers(play);
    this.learnBids(auction.valueBids(play.stakes, this.gains), weight, kept);
  }

  private learnStakes(bid: number, weight: number, kept: number): void {
    const { foresight } = this.manner;
    const [high, low] = [this.regrets.high[bid]!, this.regrets.low[bid]!];
    const [chances, gains, sums] = [this.play.stakes[bid]!, this.auction.asPlayer[bid]!, this.sums.stakes[bid]!];
    for (let index = 0; index < chances.length; index++) {
      const forHigh = gains[index]! * (1 - chances[index]!);
      const forLow = forHigh - gains[index]!;
      high[index] = Math.max(0, kept * high[index]! + forHigh);
      low[index] = Math.max(0, kept * low[index]! + forLow);
      const toHigh = Math.max(0, high[index]! + foresight * forHigh);
      const toLow = Math.max(0, low[index]! + foresight * forLow);
      if (toHigh + toLow > 0) chances[index] = toHigh / (toHigh + toLow);
      sums[index]! += weight * chances[index]!;
    }
  }

  private learnBids(gains: Grid, weight: number, kept: number): void {
    const { foresight } = this.manner;
    const [chances, regrets, sums] = [this.play.bids, this.regrets.bids, this.sums.bids];
    const pulls = new Float64Array(gains.length);
    for (let index = 0; index < gains[0]!.length; index++) {
      const mean = meanGain(chances, gains, index);
      let total = 0;
      for (let bid = 0; bid < gains.length; bid++) {
        const latest = gains[bid]![index]! - mean;
        const regret = Math.max(0, kept * regrets[bid]![index]! + latest);
        regrets[bid]![index] = regret;
        pulls[bid] = Math.max(0, regret + foresight * latest);
        total += pulls[bid]!;
      }
      for (let bid = 0; bid < gains.length; bid++) {
        if (total > 0) chances[bid]![index] = pulls[bid]! / total;
        sums[bid]![index]! += weight * chances[bid]![index]!;
      }
    }
  }
}
