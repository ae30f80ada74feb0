// The solver takes the seats' hands to be independent. The gain of every hand against any mix of hands is then one
// histogram of strengths and two running sums, and no matrix of hand against hand is needed.
import { SUIT_COUNT } from '../deck.ts';
import type { Game } from '../game.ts';
import { payoffsOf, type Role } from '../pairing.ts';
import { tiesGoBySuit } from '../rules.ts';
import { strengthsOf, type Standing } from '../standing.ts';
import type { Opening, Outcome } from './openings.ts';

/** The chance of each strength that some cards can reach, weakest first. */
type Spread = readonly (readonly [strength: number, chance: number])[];

/** Openings with the same chance of each strength play alike, and are one class. */
export class Model {
  /** By opening. */
  readonly classOf: readonly number[];
  /** By class: its share of all deals. */
  readonly shares: readonly number[];
  /** How many steps one pass over every class takes. */
  readonly size: number;

  /** A class's outcomes run from its start to that of the next. */
  private readonly starts: Int32Array;
  /** By outcome. */
  private readonly strengths: Int32Array;
  private readonly chances: Float64Array;
  /** By strength. */
  private readonly multipliers: Float64Array;

  constructor(
    private readonly game: Game,
    openings: readonly Opening[],
  ) {
    const multipliers = new Map<Standing, number>();
    for (const { outcomes } of openings)
      for (const { grade } of outcomes) multipliers.set(grade.standing, grade.multiplier);
    const strengthOf = strengthsOf(multipliers.keys());

    const classes = new Map<string, { readonly index: number; readonly spread: Spread; share: number }>();
    this.classOf = openings.map(({ share, outcomes }) => {
      const spread = spreadOf(outcomes, strengthOf);
      const key = spread.map(([strength, chance]) => `${strength}:${Math.round(chance * 1e6)}`).join();
      const found = classes.get(key) ?? { index: classes.size, spread, share: 0 };
      found.share += share;
      classes.set(key, found);
      return found.index;
    });

    const spreads = [...classes.values()].map(({ spread }) => spread);
    const all = spreads.flat();
    this.shares = [...classes.values()].map(({ share }) => share);
    this.size = all.length + classes.size;
    this.starts = new Int32Array(classes.size + 1);
    spreads.forEach(({ length }, index) => (this.starts[index + 1] = this.starts[index]! + length));
    this.strengths = Int32Array.from(all, ([strength]) => strength);
    this.chances = Float64Array.from(all, ([, chance]) => chance);
    this.multipliers = Float64Array.from(strengthOf.keys(), (standing) => multipliers.get(standing)!);
  }

  /** Writes each class's gain in `role`, at a stake of 1, summed over an opponent of each class with these weights. */
  gainsAgainst(weights: Float64Array, role: Role, gains: Float64Array): void {
    const { starts, strengths, chances } = this;
    const histogram = new Float64Array(this.multipliers.length);
    for (let index = 0; index < weights.length; index++) {
      const weight = weights[index]!;
      if (weight === 0) continue;
      for (let at = starts[index]!, end = starts[index + 1]!; at < end; at++)
        histogram[strengths[at]!]! += weight * chances[at]!;
    }

    const gainAt = this.gainsByStrength(histogram, role);
    for (let index = 0; index < gains.length; index++) {
      let gain = 0;
      for (let at = starts[index]!, end = starts[index + 1]!; at < end; at++)
        gain += chances[at]! * gainAt[strengths[at]!]!;
      gains[index] = gain;
    }
  }

  private gainsByStrength(histogram: Float64Array, role: Role): Float64Array {
    const { multipliers } = this;
    const { rules } = this.game;
    const { better, equal, worse } = payoffsOf(role, rules);
    // A suit is as likely to win as to lose, and with several decks it may be the same.
    const bySuit = tiesGoBySuit(rules) ? 1 - (rules.decks - 1) / (SUIT_COUNT * rules.decks - 1) : 0;
    const betweenEquals = (bySuit * (better + worse)) / 2 + (1 - bySuit) * equal;

    const gains = new Float64Array(histogram.length);
    let weaker = 0;
    for (let strength = 0; strength < gains.length; strength++) {
      gains[strength] = multipliers[strength]! * (better * weaker + betweenEquals * histogram[strength]!);
      weaker += histogram[strength]!;
    }
    let toStronger = 0;
    for (let strength = gains.length - 1; strength >= 0; strength--) {
      gains[strength]! += worse * toStronger;
      toStronger += multipliers[strength]! * histogram[strength]!;
    }
    return gains;
  }
}

function spreadOf(outcomes: readonly Outcome[], strengthOf: ReadonlyMap<Standing, number>): Spread {
  const chances = new Map<number, number>();
  for (const { grade, chance } of outcomes) {
    const strength = strengthOf.get(grade.standing)!;
    chances.set(strength, (chances.get(strength) ?? 0) + chance);
  }
  return [...chances].sort((a, b) => a[0] - b[0]);
}
