// With more than two seats nothing proves that learning converges, so the result is always measured.
import { Auction, type Terms } from './auction.ts';
import { Learner, type Manner } from './learner.ts';
import type { Model } from './model.ts';
import { meanPlay, measure, withoutBadBids, type MeasuredPlay } from './play.ts';

export interface Solution extends MeasuredPlay {
  /** False when the solver ran out of rounds first. */
  readonly isSettled: boolean;
}

// These three are shares of the game's scale: what one pairing pays on average, at the highest bid and stake.
/** A play is settled when a best reply gains no more than this. */
export const TOLERANCE = 0.0002;
/** While it is cheap, the solver goes on to this. */
const AIM = 0.00005;
/** No hand makes a bid that gains this much less than its best. */
const SLACK = 0.002;

/** Most games are solved by its first check. With few seats, or stakes far apart, it stalls. */
const EAGER: Manner = { memory: 0.6, foresight: 2, recency: 8, roundsPerCheck: 15 };
const STEADY: Manner = { memory: 1, foresight: 0, recency: 2, roundsPerCheck: 100 };

const MOST_ROUNDS = 1000;
/** In steps of the model, and not in time, so that a request always gets the same answer. */
const MOST_WORK = 8e7;
/** Dropping bad bids changes the gains, which may show others to be bad. */
const MOST_CLEANINGS = 12;

export function solve(model: Model, terms: Terms, scale: number): Solution {
  const auction = new Auction(terms, model);
  if (terms.sees === 0) {
    // Often every play is as good as any other, and this one then risks the least.
    const passing = terms.bids.map((amount) => ({
      amount,
      chances: model.vector(Number(amount === 0)),
      stakes: model.vector(terms.lowStake),
    }));
    const play = measure(passing, auction);
    if (play.exploitability === 0) return { ...play, isSettled: true };
  }
  const search = new Search(auction, scale);

  // Eagerly, for as long as each check halves the exploitability.
  const eager = new Learner(auction, EAGER);
  let before = 4 * TOLERANCE * scale;
  let now = search.advance(eager);
  while (now <= before / 2 && search.wantsMore(AIM)) [before, now] = [now, search.advance(eager)];

  const steady = new Learner(auction, STEADY);
  while (search.wantsMore(TOLERANCE)) search.advance(steady);
  return search.best!;
}

/** The best play so far, and the rounds that are left to find a better one. */
class Search {
  best: Solution | undefined;
  private roundsLeft: number;

  constructor(
    private readonly auction: Auction,
    private readonly scale: number,
  ) {
    this.roundsLeft = Math.min(MOST_ROUNDS, MOST_WORK / (auction.model.size * auction.terms.bids.length));
  }

  wantsMore(share: number): boolean {
    const isReached = this.best?.isSettled && this.best.exploitability <= share * this.scale;
    return !isReached && this.roundsLeft > 0;
  }

  /** Learns on to the next check, and gives the least exploitability that it finds there. */
  advance(learner: Learner): number {
    const { auction, scale } = this;
    const rounds = Math.min(learner.manner.roundsPerCheck, Math.max(this.roundsLeft, EAGER.roundsPerCheck));
    for (let round = 0; round < rounds; round++) learner.learn();
    this.roundsLeft -= rounds;

    let play = measure(meanPlay(learner.learnt, auction), auction);
    let least = play.exploitability;
    // Once cleaning has spoilt a play, more of it does not bring the play back.
    for (let cleanings = 0; cleanings <= MOST_CLEANINGS && play.exploitability <= 2 * least; cleanings++) {
      const bids = withoutBadBids(play.bids, SLACK * scale, auction.model);
      if (!bids) {
        this.consider({ ...play, isSettled: play.exploitability <= TOLERANCE * scale });
        break;
      }
      // Even a play that is not settled must not advise against its own gains, so it keeps those that it was cleaned by.
      const cleaned = measure(bids, auction);
      this.consider({ ...play, bids, exploitability: cleaned.exploitability, isSettled: false });
      play = cleaned;
      least = Math.min(least, play.exploitability);
    }
    return least;
  }

  private consider(solution: Solution): void {
    const { best = solution } = this;
    const isBetter =
      solution.isSettled === best.isSettled ? solution.exploitability <= best.exploitability : solution.isSettled;
    if (isBetter) this.best = solution;
  }
}
