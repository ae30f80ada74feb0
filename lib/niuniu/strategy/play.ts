// From what the learner has added up to a play that a person can follow, and how good that play is.
import { stakeOf, toBid, type Auction, type Bid, type Play, type Terms } from './auction.ts';
import type { LearntBid } from './learner.ts';
import type { Model } from './model.ts';
import { add, addProduct, divide, dot, raise, type Vector } from './vectors.ts';

export interface MeasuredPlay {
  readonly bids: readonly Bid[];
  /** Of a seat that follows it. */
  readonly meanGains: Vector;
  /** What a seat could gain in a round by its best reply. */
  readonly exploitability: number;
}

/** A choice that is rarer than this is left over from the early rounds. */
const LEAST_CHANCE = 0.005;

/** The mean play. Bids must stay mixed, and a stake is rounded to one choice. */
export function meanPlay(learnt: readonly LearntBid[], { terms, model }: Auction): Play {
  const weights = model.vector();
  for (const { made } of learnt) add(weights, made.sums, 1);
  const meanOf = (sums: Vector): Vector => divide(sums.slice(), weights);

  const totals = model.vector();
  const usual = learnt.map(({ bid, made, high }) => {
    const chances = meanOf(made.sums).map((chance) => (chance < LEAST_CHANCE ? 0 : chance));
    add(totals, chances, 1);
    return { amount: bid.amount, chances, highChances: meanOf(high.sums) };
  });

  const notAbove = model.vector();
  return usual.map(({ amount, chances, highChances }) => {
    divide(chances, totals);
    addProduct(notAbove, model.shares, chances, 1);
    return { amount, chances, stakes: roundStakes(highChances, notAbove, terms, model) };
  });
}

/**
 * Of the undecided hands the strongest stake high, as many as did so on average; `shares` are of the seats that meet
 * this bid. Against a bid that nobody makes, half of all hands may be undecided, and rounding each by itself would
 * move the stakes far enough to make that bid worth trying.
 */
function roundStakes(highChances: Vector, shares: Vector, terms: Terms, model: Model): Vector {
  const undecided = model.strongestFirst.filter(
    (index) => shares[index] !== 0 && Math.abs(highChances[index]! - 0.5) < 0.5 - LEAST_CHANCE,
  );
  let highShare = undecided.reduce((sum, index) => sum + shares[index]! * highChances[index]!, 0);
  const stakes = highChances.map((chance) => stakeOf(terms, chance >= 0.5));
  for (const index of undecided) {
    const share = shares[index]!;
    stakes[index] = stakeOf(terms, highShare > share / 2);
    highShare -= share;
  }
  return stakes;
}

export function measure(play: Play, auction: Auction): MeasuredPlay {
  const { terms, model } = auction;
  const bids = play.map((bid) => toBid(bid, model));
  auction.meetBankers(bids);
  auction.meetPlayers(bids);
  auction.addUpGains(bids);
  const meanGains = model.vector();
  for (const { chances, gains } of bids) addProduct(meanGains, chances, gains, 1);

  const replies = bids.map((bid) => {
    return { ...bid, stakes: bid.asPlayer.map((gain) => stakeOf(terms, gain > 0)), gains: model.vector() };
  });
  auction.addUpGains(replies);
  const edges = bestGains(replies, model);
  add(edges, meanGains, -1);
  return { bids, meanGains, exploitability: Math.max(0, dot(model.shares, edges)) };
}

function bestGains(bids: readonly Bid[], model: Model): Vector {
  const best = model.vector(-Infinity);
  for (const { gains } of bids) raise(best, gains);
  return best;
}

/**
 * Gives the best bid the chance of any that gains more than `slack` less; undefined if there is no such bid.
 * Exploitability alone would let them stay, since a rare hand adds almost nothing to it.
 */
export function withoutBadBids(bids: readonly Bid[], slack: number, model: Model): Bid[] | undefined {
  const best = bestGains(bids, model);
  const cleaner = bids.map((bid) => ({ ...bid, chances: bid.chances.slice() }));
  let hasBadBids = false;
  for (const { chances, gains } of cleaner) {
    for (let at = 0; at < best.length; at++) {
      if (chances[at] === 0 || best[at]! - gains[at]! <= slack) continue;
      const better = cleaner.find((bid) => bid.gains[at] === best[at])!.chances;
      better[at] = Math.min(1, better[at]! + chances[at]!);
      chances[at] = 0;
      hasBadBids = true;
    }
  }
  return hasBadBids ? cleaner : undefined;
}
