// The solver takes the seats' hands to be independent. The gain of every hand against any mix of hands is then one
// histogram of strengths and two running sums, and no matrix of hand against hand is needed.
import { sum } from '../arithmetic.ts';
import { SUIT_COUNT } from '../deck.ts';
import type { Game, Grade } from '../game.ts';
import { payoffOfTie, payoffsOf, type Role } from '../pairing.ts';
import { insertRank } from '../shapes.ts';
import { strengthsOf, type Standing } from '../ties.ts';
import type { Opening, Completion } from './openings.ts';
import { dot, type Vector } from './vectors.ts';

/** This is a sparse matrix (CSR) of class by strength. Class i has the entries from `starts[i]` to `starts[i + 1]`. */
interface ClassOutcomes {
  readonly starts: Int32Array;
  readonly strengths: Int32Array;
  readonly chances: Float64Array;
}

/** This lists the strengths that an opening can reach, weakest first, and the ways to reach each. */
interface StrengthSums {
  readonly strengths: readonly number[];
  readonly ways: readonly number[];
}

/** Openings with the same distribution of strengths play alike, so they are merged into one class. */
interface OpeningClass extends StrengthSums {
  readonly keys: number[];
  share: number;
}

/** These arrays are indexed by strength. Every pass of the solver writes `histogram` and `gains` anew. */
interface ByStrength {
  readonly multipliers: Float64Array;
  readonly histogram: Float64Array;
  readonly gains: Float64Array;
}

const ROUNDING = 1e-12;

export class Model {
  /** This maps an opening's key to its class. */
  readonly classOf = new Map<number, number>();
  /** Each class is dealt with this probability. */
  readonly shares: Vector;
  /** The classes are sorted by their gain against a random hand. */
  readonly strongestFirst: readonly number[];
  /** One pass over every class takes this many steps, which the solver uses to budget its work. */
  readonly size: number;
  readonly meanMultiplier: number;

  private readonly outcomes: ClassOutcomes;
  private readonly byStrength: ByStrength;
  /** This maps a strength to the gain against an equal hand, for each unit of the multiplier. */
  private readonly betweenEquals: Readonly<Record<Role, Float64Array>>;

  constructor(
    private readonly game: Game,
    openings: readonly Opening[],
  ) {
    const gradeOf = gradesOf(openings);
    const strengthOf = strengthsOf(gradeOf.keys());
    const grades = [...strengthOf.keys()].map((standing) => gradeOf.get(standing)!);
    const multipliers = Float64Array.from(grades, ({ multiplier }) => multiplier);
    const histogram = new Float64Array(grades.length);
    this.byStrength = { multipliers, histogram, gains: new Float64Array(grades.length) };
    const betweenEquals = (role: Role): Float64Array =>
      Float64Array.from(grades, (grade) => gainOfTie(grade, role, game));
    this.betweenEquals = { banker: betweenEquals('banker'), player: betweenEquals('player') };

    const classes = new Map<string, OpeningClass>();
    const waysByStrength = new Float64Array(strengthOf.size);
    for (const { key, share, outcomes } of openings) {
      const { strengths, ways } = tally(outcomes, strengthOf, waysByStrength);
      const name = `${strengths.join()} ${ways.join()}`;
      const found = classes.get(name) ?? { strengths, ways, share: 0, keys: [] };
      classes.set(name, found);
      found.share += share;
      found.keys.push(key);
    }

    const numbered = [...classes.values()];
    numbered.forEach(({ keys }, index) => keys.forEach((key) => this.classOf.set(key, index)));
    this.shares = Float64Array.from(numbered, ({ share }) => share);
    this.outcomes = layOut(numbered);
    this.size = this.outcomes.strengths.length + classes.size;
    writeHistogram(this.outcomes, this.shares, histogram);
    this.meanMultiplier = dot(histogram, multipliers);
    const gains = this.vector();
    this.gainsAgainst(this.shares, 'player', gains);
    this.strongestFirst = [...gains.keys()].sort((a, b) => gains[b]! - gains[a]!);
  }

  vector(value: number = 0): Vector {
    return new Float64Array(this.shares.length).fill(value);
  }

  /** Writes each class's gain in `role`, at a stake of 1, summed over an opponent of each class with these weights. */
  gainsAgainst(weights: Vector, role: Role, gains: Vector): void {
    const { outcomes, byStrength } = this;
    const { won, lost } = payoffsOf(role, this.game.rules);
    writeHistogram(outcomes, weights, byStrength.histogram);
    writeWins(byStrength, won, this.betweenEquals[role]);
    addLosses(byStrength, lost);
    writeMeans(outcomes, byStrength.gains, gains);
    // With no cards seen, a fair game is worth exactly 0, and rounding error must not choose the strategy.
    if (gains.length === 1 && Math.abs(gains[0]!) < ROUNDING * weights[0]! * this.meanMultiplier) gains[0] = 0;
  }
}

// Each loop has a function of its own. With two long loops in one, V8 compiled it again on every call.

/** Converts weights of classes into weights of final strengths. */
function writeHistogram({ starts, strengths, chances }: ClassOutcomes, weights: Vector, histogram: Float64Array): void {
  histogram.fill(0);
  for (let index = 0; index < weights.length; index++) {
    const weight = weights[index]!;
    if (weight === 0) continue;
    const end = starts[index + 1]!;
    for (let at = starts[index]!; at < end; at++) histogram[strengths[at]!]! += weight * chances[at]!;
  }
}

/** Writes what each strength gains from the weaker and the equal hands of the histogram. */
function writeWins({ histogram, multipliers, gains }: ByStrength, won: number, betweenEquals: Float64Array): void {
  let weaker = 0;
  for (let strength = 0; strength < gains.length; strength++) {
    gains[strength] = multipliers[strength]! * (won * weaker + betweenEquals[strength]! * histogram[strength]!);
    weaker += histogram[strength]!;
  }
}

/** Adds what each strength loses to the stronger hands of the histogram. */
function addLosses({ histogram, multipliers, gains }: ByStrength, lost: number): void {
  let toStronger = 0;
  for (let strength = gains.length - 1; strength >= 0; strength--) {
    gains[strength]! += lost * toStronger;
    toStronger += multipliers[strength]! * histogram[strength]!;
  }
}

function writeMeans({ starts, strengths, chances }: ClassOutcomes, byStrength: Float64Array, byClass: Vector): void {
  for (let index = 0; index < byClass.length; index++) {
    const end = starts[index + 1]!;
    let mean = 0;
    for (let at = starts[index]!; at < end; at++) mean += chances[at]! * byStrength[strengths[at]!]!;
    byClass[index] = mean;
  }
}

/** A tie that goes by suit is a coin toss, except that with several decks both hands may hold the same card. */
function gainOfTie({ level, ties }: Grade, role: Role, { rules, tieSteps }: Game): number {
  const payoffs = payoffsOf(role, rules);
  const bySuit = tieSteps[level]!.includes('suit') ? 1 - (rules.decks - 1) / (SUIT_COUNT * rules.decks - 1) : 0;
  return (bySuit * (payoffs.won + payoffs.lost)) / 2 + (1 - bySuit) * payoffOfTie(role, ties, payoffs);
}

function gradesOf(openings: readonly Opening[]): Map<Standing, Grade> {
  const grades = new Map<Standing, Grade>();
  for (const { outcomes } of openings) outcomes.forEach(({ grade }) => grades.set(grade.standing, grade));
  return grades;
}

/** Sums the ways to reach each strength. `waysByStrength` is scratch space, and is all zeros before and after. */
function tally(
  outcomes: readonly Completion[],
  strengthOf: ReadonlyMap<Standing, number>,
  waysByStrength: Float64Array,
): StrengthSums {
  const strengths: number[] = [];
  outcomes.forEach(({ grade, ways }) => {
    const strength = strengthOf.get(grade.standing)!;
    if (waysByStrength[strength] === 0) insertRank(strengths, strength);
    waysByStrength[strength]! += ways;
  });
  const ways = strengths.map((strength) => waysByStrength[strength]!);
  waysByStrength.fill(0);
  return { strengths, ways };
}

function layOut(classes: readonly StrengthSums[]): ClassOutcomes {
  const size = sum(classes.map(({ strengths }) => strengths.length));
  const outcomes = {
    starts: new Int32Array(classes.length + 1),
    strengths: new Int32Array(size),
    chances: new Float64Array(size),
  };
  let start = 0;
  classes.forEach(({ strengths, ways }, index) => {
    const draws = sum(ways);
    outcomes.strengths.set(strengths, start);
    outcomes.chances.set(
      ways.map((count) => count / draws),
      start,
    );
    start += strengths.length;
    outcomes.starts[index + 1] = start;
  });
  return outcomes;
}
