// From what the learner has added up to a play that a person can follow, and how good that play is.
import { Auction, makeGrid, meanGain, type Grid, type Play, type Terms } from './auction.ts';
import type { Model } from './model.ts';

export interface MeasuredPlay extends Play {
  /** What each choice is worth against this play. */
  readonly auction: Auction;
  /** The gain of a round from each bid, with this play's stakes. */
  readonly gains: Grid;
  /** What a seat could gain in a round by its best reply. */
  readonly exploitability: number;
}

/** A choice that is rarer than this is left over from the early rounds. */
const LEAST_CHANCE = 0.005;

/** The mean play. Bids must stay mixed, and a stake is rounded to one choice. */
export function meanPlay(sums: Play, model: Model): Play {
  const totalsOf = (grid: Grid): Float64Array =>
    grid[0]!.map((_, index) => grid.reduce((total, byClass) => total + byClass[index]!, 0));
  const weights = totalsOf(sums.bids);
  const usual = sums.bids.map((byClass) =>
    byClass.map((sum, index) => (sum < LEAST_CHANCE * weights[index]! ? 0 : sum)),
  );
  const totals = totalsOf(usual);
  const bids = usual.map((byClass) => byClass.map((sum, index) => sum / totals[index]!));

  const strengths = new Float64Array(weights.length);
  model.gainsAgainst(model.shares, 'player', strengths);
  const notAbove = new Float64Array(weights.length);
  const stakes = sums.stakes.map((byClass, bid) => {
    bids[bid]!.forEach((chance, index) => (notAbove[index]! += model.shares[index]! * chance));
    return roundStakes(
      byClass.map((sum, index) => sum / weights[index]!),
      notAbove,
      strengths,
    );
  });
  return { bids, stakes };
}

/**
 * Of the undecided hands the strongest stake high, as many as did so on average; `shares` are of the seats that meet
 * this bid. Against a bid that nobody makes, half of all hands may be undecided, and rounding each by itself would
 * move the stakes far enough to make that bid worth trying.
 */
function roundStakes(chances: Float64Array, shares: Float64Array, strengths: Float64Array): Float64Array {
  const isUndecided = (index: number): boolean =>
    shares[index]! > 0 && Math.abs(chances[index]! - 0.5) < 0.5 - LEAST_CHANCE;
  const undecided = [...chances.keys()].filter(isUndecided).sort((a, b) => strengths[b]! - strengths[a]!);
  let highShare = undecided.reduce((sum, index) => sum + shares[index]! * chances[index]!, 0);
  const stakes = chances.map(Math.round);
  for (const index of undecided) {
    stakes[index] = Number(highShare > shares[index]! / 2);
    highShare -= shares[index]!;
  }
  return stakes;
}

export function measure({ bids, stakes }: Play, model: Model, terms: Terms): MeasuredPlay {
  const auction = new Auction(terms, model);
  auction.meetBankers({ bids });
  auction.meetPlayers({ bids, stakes });
  const gains = auction.valueBids(stakes, makeGrid(terms, model));
  const bestStakes = auction.asPlayer.map((byClass) => byClass.map((gain) => Number(gain > 0)));
  const replies = auction.valueBids(bestStakes, makeGrid(terms, model));
  const exploitability = model.shares.reduce(
    (sum, share, index) =>
      sum + share * Math.max(0, replies[bestBid(replies, index)]![index]! - meanGain(bids, gains, index)),
    0,
  );
  return { bids, stakes, auction, gains, exploitability };
}

function bestBid(gains: Grid, index: number): number {
  let best = 0;
  for (let bid = 1; bid < gains.length; bid++) if (gains[bid]![index]! > gains[best]![index]!) best = bid;
  return best;
}

/**
 * Gives the best bid the chance of any that gains more than `slack` less; undefined if there is no such bid.
 * Exploitability alone would let them stay, since a rare hand adds almost nothing to it.
 */
export function withoutBadBids({ bids, stakes, gains }: MeasuredPlay, slack: number): Play | undefined {
  let better: Grid | undefined;
  for (let index = 0; index < gains[0]!.length; index++) {
    const best = bestBid(gains, index);
    for (let bid = 0; bid < gains.length; bid++) {
      const chance = bids[bid]![index]!;
      if (chance === 0 || gains[bid]![index]! >= gains[best]![index]! - slack) continue;
      better ??= bids.map((byClass) => byClass.slice());
      better[best]![index] = Math.min(1, better[best]![index]! + chance);
      better[bid]![index] = 0;
    }
  }
  return better && { bids: better, stakes };
}
