// Searches for a symmetric Nash equilibrium by regret matching. With more than two seats, convergence is not
// guaranteed, so the result's exploitability is always measured.
import { Auction, type Terms } from './auction.ts';
import { Learner, type Tuning } from './learner.ts';
import type { Model } from './model.ts';
import { meanPlay, measure, withoutBadBids, type MeasuredPlay } from './play.ts';

export interface Solution extends MeasuredPlay {
  /** This is false when the solver ran out of rounds before it met TOLERANCE with no bad bids. */
  readonly isSettled: boolean;
}

// These three are shares of the game's scale: what one pairing pays on average, at the highest bid and stake.
/** A play is settled when its exploitability is at most this. */
export const TOLERANCE = 0.0002;
/** The solver continues to this tighter target for as long as it converges quickly. */
const AIM = 0.00005;
/** No hand may make a bid that trails its best bid by more than this. */
const SLACK = 0.002;

/** EAGER solves most games by its first check, but stalls with few seats or stakes far apart. STEADY is plain RM+. */
const EAGER: Tuning = { memory: 0.6, foresight: 2, recency: 8, roundsPerCheck: 15 };
const STEADY: Tuning = { memory: 1, foresight: 0, recency: 2, roundsPerCheck: 100 };

const MOST_ROUNDS = 1000;
/** Work is counted in steps of the model rather than time, so that a request always gets the same answer. */
const MOST_WORK = 8e7;
/** Dropping bad bids changes the gains, which may show others to be bad. */
const MOST_CLEANINGS = 12;

/** `effort` is the share of MOST_WORK that the search took. */
export function solve(model: Model, terms: Terms, scale: number): { solution: Solution; effort: number } {
  const auction = new Auction(terms, model);
  if (terms.sees === 0) {
    // With no cards seen, all plays are often equally good, and always passing then risks the least.
    const passing = terms.bids.map((amount) => ({
      amount,
      chances: model.vector(Number(amount === 0)),
      stakes: model.vector(terms.lowStake),
    }));
    const play = measure(passing, auction);
    if (play.exploitability === 0) return { solution: { ...play, isSettled: true }, effort: 0 };
  }
  const search = new Search(auction, scale);

  // The eager learner runs for as long as each check halves the exploitability.
  const eager = new Learner(auction, EAGER);
  let before = 4 * TOLERANCE * scale;
  let now = search.advance(eager);
  while (now <= before / 2 && search.wantsMore(AIM)) [before, now] = [now, search.advance(eager)];

  const steady = new Learner(auction, STEADY);
  while (search.wantsMore(TOLERANCE)) search.advance(steady);
  return { solution: search.best!, effort: search.effort };
}

/** Tracks the best play so far, and the budget of rounds left to find a better one. */
class Search {
  best: Solution | undefined;
  private rounds = 0;
  private readonly affordableRounds: number;

  constructor(
    private readonly auction: Auction,
    private readonly scale: number,
  ) {
    this.affordableRounds = MOST_WORK / (auction.model.size * auction.terms.bids.length);
  }

  get effort(): number {
    return Math.min(1, this.rounds / this.affordableRounds);
  }

  private get roundsLeft(): number {
    return Math.min(MOST_ROUNDS, this.affordableRounds) - this.rounds;
  }

  wantsMore(share: number): boolean {
    const isReached = this.best?.isSettled && this.best.exploitability <= share * this.scale;
    return !isReached && this.roundsLeft > 0;
  }

  /** Runs the learner to its next check, and returns the lowest exploitability found there. */
  advance(learner: Learner): number {
    const { auction, scale } = this;
    const rounds = Math.min(learner.tuning.roundsPerCheck, Math.max(this.roundsLeft, EAGER.roundsPerCheck));
    for (let round = 0; round < rounds; round++) learner.learn();
    this.rounds += rounds;

    let play = measure(meanPlay(learner.learnt, auction), auction);
    let least = play.exploitability;
    // Cleaning stops once it has doubled the exploitability, since more of it does not recover.
    for (let cleanings = 0; cleanings <= MOST_CLEANINGS && play.exploitability <= 2 * least; cleanings++) {
      const bids = withoutBadBids(play.bids, SLACK * scale, auction.model);
      if (!bids) {
        this.consider({ ...play, isSettled: play.exploitability <= TOLERANCE * scale });
        break;
      }
      // The cleaned bids keep the gains from before cleaning, so that even unsettled advice agrees with its own gains.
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
