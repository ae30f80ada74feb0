// The solver takes the seats' hands to be independent. The gain of every hand against any mix of hands is then one
// histogram of strengths and two running sums, and no matrix of hand against hand is needed.
import { SUIT_COUNT } from '../deck.ts';
import type { Game } from '../game.ts';
import { payoffsOf, type Role } from '../pairing.ts';
import { tiesGoBySuit } from '../rules.ts';
import { insertRank } from '../shapes.ts';
import { strengthsOf, type Standing } from '../standing.ts';
import { drawsAfter, type Opening, type Outcome } from './openings.ts';
import { dot, type Vector } from './vectors.ts';

/** What each class can become. Its outcomes run from its start to that of the next class. */
interface Outcomes {
  readonly starts: Int32Array;
  readonly strengths: Int32Array;
  readonly chances: Float64Array;
}

/** Openings with the same chance of each strength play alike, and are one class. */
export class Model {
  /** By opening. */
  readonly classOf: readonly number[];
  /** By class: its share of all deals. */
  readonly shares: Vector;
  /** The classes, by their gain against a random hand. */
  readonly strongestFirst: readonly number[];
  /** How many steps one pass over every class takes. */
  readonly size: number;
  readonly meanMultiplier: number;

  private readonly outcomes: Outcomes;
  /** By strength. */
  private readonly multipliers: Float64Array;

  constructor(
    private readonly game: Game,
    openings: readonly Opening[],
  ) {
    const multipliers = multipliersOf(openings);
    const strengthOf = strengthsOf(multipliers.keys());
    this.multipliers = Float64Array.from(strengthOf.keys(), (standing) => multipliers.get(standing)!);

    const draws = drawsAfter(openings[0]!.shape.length, game);
    const classes = new Map<string, number>();
    const [shares, starts, strengths, chances]: [number[], number[], number[], number[]] = [[], [0], [], []];
    const waysByStrength = new Int32Array(strengthOf.size);
    this.classOf = openings.map(({ share, outcomes }) => {
      const reached = tally(outcomes, strengthOf, waysByStrength);
      const ways = reached.map((strength) => waysByStrength[strength]!);
      const key = `${reached.join()} ${ways.join()}`;
      for (const strength of reached) waysByStrength[strength] = 0;

      const index = classes.get(key) ?? classes.size;
      if (index === classes.size) {
        classes.set(key, index);
        strengths.push(...reached);
        for (const count of ways) chances.push(count / draws);
        starts.push(strengths.length);
      }
      shares[index] = (shares[index] ?? 0) + share;
      return index;
    });

    this.shares = new Float64Array(shares);
    this.size = strengths.length + shares.length;
    this.outcomes = {
      starts: new Int32Array(starts),
      strengths: new Int32Array(strengths),
      chances: new Float64Array(chances),
    };
    this.meanMultiplier = dot(this.histogramOf(this.shares), this.multipliers);
    const gains = this.vector();
    this.gainsAgainst(this.shares, 'player', gains);
    this.strongestFirst = [...gains.keys()].sort((a, b) => gains[b]! - gains[a]!);
  }

  vector(value: number = 0): Vector {
    return new Float64Array(this.shares.length).fill(value);
  }

  /** Writes each class's gain in `role`, at a stake of 1, summed over an opponent of each class with these weights. */
  gainsAgainst(weights: Vector, role: Role, gains: Vector): void {
    writeMeans(this.outcomes, this.gainsByStrength(this.histogramOf(weights), role), gains);
  }

  /** By strength. */
  private histogramOf(weights: Vector): Float64Array {
    const { starts, strengths, chances } = this.outcomes;
    const histogram = new Float64Array(this.multipliers.length);
    for (let index = 0; index < weights.length; index++) {
      const weight = weights[index]!;
      if (weight === 0) continue;
      const end = starts[index + 1]!;
      for (let at = starts[index]!; at < end; at++) histogram[strengths[at]!]! += weight * chances[at]!;
    }
    return histogram;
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

function writeMeans({ starts, strengths, chances }: Outcomes, byStrength: Float64Array, byClass: Vector): void {
  for (let index = 0; index < byClass.length; index++) {
    const end = starts[index + 1]!;
    let mean = 0;
    for (let at = starts[index]!; at < end; at++) mean += chances[at]! * byStrength[strengths[at]!]!;
    byClass[index] = mean;
  }
}

function multipliersOf(openings: readonly Opening[]): Map<Standing, number> {
  const multipliers = new Map<Standing, number>();
  for (const { outcomes } of openings)
    outcomes.forEach(({ grade }) => multipliers.set(grade.standing, grade.multiplier));
  return multipliers;
}

/** Adds the ways of the outcomes to `waysByStrength`, and gives the strengths that they reach, weakest first. */
function tally(
  outcomes: readonly Outcome[],
  strengthOf: ReadonlyMap<Standing, number>,
  waysByStrength: Int32Array,
): number[] {
  const reached: number[] = [];
  for (const { grade, ways } of outcomes) {
    const strength = strengthOf.get(grade.standing)!;
    if (waysByStrength[strength] === 0) insertRank(reached, strength);
    waysByStrength[strength]! += ways;
  }
  return reached;
}
