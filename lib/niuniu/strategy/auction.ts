import { binomial, power, sum } from '../arithmetic.ts';
import { factorOf } from '../pairing.ts';
import type { Model } from './model.ts';

/** The terms of the bidding. */
export interface Terms {
  readonly seats: number;
  /** How many cards each seat has when it bids and stakes. */
  readonly sees: number;
  /** Lowest first, from the 0 that is a pass. Other arrays are by a bid's place here. */
  readonly bids: readonly number[];
  /** A stake's gain is linear, so only these two can be best. */
  readonly lowStake: number;
  readonly highStake: number;
}

/** What to do with some cards. Both lists have an entry for 0, which is a pass, and for each bid. */
export interface Advice {
  /** Draw a bid by `chance`. `gain` is the mean of a round in which it is made. */
  bids: { bid: number; chance: number; gain: number }[];
  stakes: { bankerBid: number; stake: number }[];
}

/** By bid, and then by class. */
export type Grid = Float64Array[];

/** How every seat plays. */
export interface Play {
  /** The chance of making the bid. */
  readonly bids: Grid;
  /** The chance of the high stake, against a banker who made the bid. */
  readonly stakes: Grid;
}

export function makeGrid({ bids }: Terms, { shares }: Model, value: number = 0): Grid {
  return bids.map(() => new Float64Array(shares.length).fill(value));
}

/** What each choice is worth to one seat, when all the others follow a play. */
export class Auction {
  /** From a stake of 1, against a banker who made the bid. */
  readonly asPlayer: Grid;
  /** From making the bid: the gain as the banker, times the chance of being it. */
  readonly asBanker: Grid;
  /** By our bid and then the banker's: the chance of playing against that, times what it multiplies the stakes by. */
  facing: number[][] = [];

  /** By bid: the chance of a seat that made it to be the banker, given one other seat with less, or with the same. */
  private chancesToBank: (readonly [overLess: number, overSame: number])[] = [];
  private readonly weights: Float64Array;

  constructor(
    private readonly terms: Terms,
    private readonly model: Model,
  ) {
    this.asPlayer = makeGrid(terms, model);
    this.asBanker = makeGrid(terms, model);
    this.weights = new Float64Array(model.shares.length);
  }

  /** The first half of valuing a play, which needs only its bids. Only a banker's own bid tells of their hand. */
  meetBankers(play: Pick<Play, 'bids'>): void {
    const { terms, model, weights } = this;
    const { shares } = model;
    const chances = play.bids.map((byClass, bid) => {
      let chance = 0;
      for (let index = 0; index < shares.length; index++) {
        weights[index] = shares[index]! * byClass[index]!;
        chance += weights[index]!;
      }
      for (let index = 0; index < shares.length && chance > 0; index++) weights[index]! /= chance;
      model.gainsAgainst(weights, 'player', this.asPlayer[bid]!);
      return chance;
    });

    this.chancesToBank = chances.map((same, bid) => {
      const less = sum(chances.slice(0, bid));
      return [chanceToBank(1, terms.seats - 2, same, less), chanceToBank(2, terms.seats - 2, same, less)];
    });
    this.facing = chances.map((_, own) =>
      chances.map((chance, bid) =>
        bid < own ? 0 : this.scale(bid) * chance * this.chancesToBank[bid]![Number(bid === own)]!,
      ),
    );
  }

  /** The second half, after `meetBankers` on the same bids. */
  meetPlayers(play: Play): void {
    const { terms, model, weights } = this;
    const { shares } = model;
    const bidLess = new Float64Array(shares.length);
    play.bids.forEach((bidSame, bid) => {
      const [overLess, overSame] = this.chancesToBank[bid]!;
      const [stakes, scale] = [play.stakes[bid]!, this.scale(bid)];
      for (let index = 0; index < shares.length; index++) {
        const stake = stakeAt(terms, stakes[index]!);
        weights[index] = scale * shares[index]! * stake * (bidLess[index]! * overLess + bidSame[index]! * overSame);
        bidLess[index]! += bidSame[index]!;
      }
      model.gainsAgainst(weights, 'banker', this.asBanker[bid]!);
    });
  }

  /** Writes the gain of a whole round from each bid, for a seat that then chooses these stakes. */
  valueBids(stakes: Grid, gains: Grid): Grid {
    const { terms, asPlayer, asBanker, facing } = this;
    const againstHigher = new Float64Array(this.weights.length);
    for (let bid = gains.length - 1; bid >= 0; bid--) {
      // A higher bid is as likely to bank whichever lower one we made.
      const [whenSame, whenHigher] = [facing[bid]![bid]!, facing[0]![bid]!];
      const [own, banked, played, high] = [gains[bid]!, asBanker[bid]!, asPlayer[bid]!, stakes[bid]!];
      for (let index = 0; index < own.length; index++) {
        const staked = played[index]! * stakeAt(terms, high[index]!);
        own[index] = banked[index]! + againstHigher[index]! + whenSame * staked;
        againstHigher[index]! += whenHigher * staked;
      }
    }
    return gains;
  }

  /** There is a pairing for each other seat. */
  private scale(bid: number): number {
    return (this.terms.seats - 1) * factorOf(this.terms.bids[bid]!);
  }
}

export function meanGain(chances: Grid, gains: Grid, index: number): number {
  let mean = 0;
  for (let bid = 0; bid < gains.length; bid++) mean += chances[bid]![index]! * gains[bid]![index]!;
  return mean;
}

export function stakeAt({ lowStake, highStake }: Terms, chanceOfHigh: number): number {
  return lowStake + (highStake - lowStake) * chanceOfHigh;
}

/** The chance that a given one of `equals` banks, when each of `others` bids the same or less with these chances. */
function chanceToBank(equals: number, others: number, same: number, less: number): number {
  let chance = 0;
  for (let joining = 0; joining <= others; joining++) {
    chance += (binomial(others, joining) * power(same, joining) * power(less, others - joining)) / (equals + joining);
  }
  return chance;
}
