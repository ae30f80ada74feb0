import * as v from 'valibot';
import type { Card } from '../../cards/card.ts';
import { withWarnings } from '../../cards/input-error.ts';
import { warnedFields } from '../../schema/answers.ts';
import { checkCount, checkEnough, drawFrom } from '../deck.ts';
import type { Game } from '../game.ts';
import { knownMarks, shapeOf, sureMarks } from '../judge.ts';
import { factorOf } from '../pairing.ts';
import { refuseHouseBank } from '../rules.ts';
import { shapeIndex, type Shape } from '../shapes.ts';
import type { Marks } from '../suits.ts';
import { HAND_SIZE } from '../types.ts';
import { seatAdvice, type Advice, type Play, type Terms } from './auction.ts';
import { biddingChart, makeChart, type Charted } from './chart.ts';
import { listOpenings, type ListedOpening } from './listing.ts';
import { Model } from './model.ts';
import { openingKey, openingsOf, type Opening } from './openings.ts';
import { solve, TOLERANCE, type Solution } from './solver.ts';

const measureFields = {
  /** What a seat could gain in a round by its best reply, in the solver's own model. */
  exploitability: v.number(),
  ...warnedFields,
};

export const strategyAnswer = v.strictObject({ ...seatAdvice.entries, ...measureFields });
export type StrategyAnswer = v.InferOutput<typeof strategyAnswer>;

/** A chart comes with advice for a hand that is not known. */
export const chartAnswer = v.strictObject({ ...biddingChart.entries, ...seatAdvice.entries, ...measureFields });
export type ChartAnswer = v.InferOutput<typeof chartAnswer>;

/** A policy says how to play every opening. */
export interface Policy {
  /** This maps an opening's key to its index in the vectors of `bids`. */
  readonly classOf: ReadonlyMap<number, number>;
  readonly bids: Play;
}

/** Refuses a table at which there can be no bidding. */
export function checkTable({ rules, deck }: Game, seats: number): void {
  refuseHouseBank(rules, 'nobody bids for a bank that the house holds');
  checkEnough(deck, seats * HAND_SIZE);
}

/** Solves a bidding game once, in the constructor, and then gives advice for any hand. */
export class SolvedGame {
  /** This maps an opening's key to its class. */
  private readonly classOf: ReadonlyMap<number, number>;
  private readonly solution: Solution;
  private readonly tolerance: number;
  /** This is the share of the solver's budget of work that the game took. */
  readonly effort: number;
  readonly warnings: readonly string[];
  /** The chart is cached as JSON, so that each caller gets its own copy. */
  private knownChart: { readonly text: string; readonly rowOf: Charted['rowOf'] } | undefined;

  /** `forChart` builds the chart at once, because the openings are too large to keep and costly to list again. */
  constructor(
    private readonly game: Game,
    readonly terms: Terms,
    forChart: boolean = false,
  ) {
    checkTable(game, terms.seats);
    const openings = openingsOf(game, terms.sees);
    const model = new Model(game, openings);
    this.classOf = model.classOf;
    const scale = terms.bids.at(-1)! * terms.highStake * model.meanMultiplier;
    this.tolerance = TOLERANCE * scale;
    ({ solution: this.solution, effort: this.effort } = solve(model, terms, scale));

    const { exploitability, isSettled } = this.solution;
    const shortfall = `The solver stopped short: a best reply gains ${exploitability.toPrecision(2)} a round, and it aimed for ${this.tolerance.toPrecision(2)}.`;
    this.warnings = isSettled ? game.warnings : [...game.warnings, shortfall];
    if (forChart) this.charted(openings);
  }

  /** This is false when the solver stopped short of its tolerance. */
  get isSettled(): boolean {
    return this.solution.isSettled;
  }

  advise(cards: readonly Card[]): StrategyAnswer {
    const { game } = this;
    const holding = { cards };
    checkSeen(cards, this.terms.sees);
    const rest = drawFrom(game.deck, [holding]);
    const classWith = (marks: Marks): number => this.classWith(shapeOf(cards), marks);
    return withWarnings(this.adviceFor(classWith(sureMarks(holding, rest, game, classWith))), this.warnings);
  }

  /** Returns the chart row of these cards, whose suits must all be given. */
  rowOf(cards: readonly Card[]): number {
    return this.charted().rowOf.get(this.keyOf(cards))!;
  }

  /** Returns the gain per chip staked against each banker's bid, multiplied by that bid. All suits must be given. */
  gainsOfStake(cards: readonly Card[]): number[] {
    const index = this.classWith(shapeOf(cards), knownMarks(cards, this.game));
    return this.solution.bids.map(({ amount, asPlayer }) => factorOf(amount) * asPlayer[index]!);
  }

  /** Lists the advice for every opening. */
  list(): (ListedOpening & Advice)[] {
    const openings = listOpenings(this.game, this.terms.sees, (shape, marks) => this.classWith(shape, marks));
    return openings.map((opening) => ({ ...opening, ...this.adviceFor(opening.index) }));
  }

  chart(): ChartAnswer {
    const { exploitability } = this.solution;
    // Where no card is seen, the advice beside the chart is the whole solution, which may mix its bids.
    const advice = this.terms.sees === 0 && this.adviceFor(0);
    return withWarnings<ChartAnswer>(
      { ...(JSON.parse(this.charted().text) as Charted['shown']), ...advice, exploitability },
      this.warnings,
    );
  }

  policy(): Policy {
    return { classOf: this.classOf, bids: this.solution.bids };
  }

  policyOfChart(): Policy {
    const { chart } = this.chart();
    const bids = this.terms.bids.map((amount, at) => ({
      amount,
      chances: Float64Array.from(chart, (row) => row.bids[at]!.chance),
      stakes: Float64Array.from(chart, (row) => row.stakes[at]!.stake),
    }));
    return { classOf: this.charted().rowOf, bids };
  }

  private keyOf(cards: readonly Card[]): number {
    return openingKey(shapeIndex(shapeOf(cards)), knownMarks(cards, this.game), this.game);
  }

  private classWith(shape: Shape, marks: Marks): number {
    return this.classOf.get(openingKey(shapeIndex(shape), marks, this.game))!;
  }

  private adviceFor(index: number): StrategyAnswer {
    const { bids, exploitability } = this.solution;
    return {
      bids: bids.map(({ amount, chances, gains }) => ({ bid: amount, chance: chances[index]!, gain: gains[index]! })),
      stakes: bids.map(({ amount, stakes }) => ({ bankerBid: amount, stake: stakes[index]! })),
      exploitability,
    };
  }

  private charted(openings?: readonly Opening[]): NonNullable<SolvedGame['knownChart']> {
    if (this.knownChart) return this.knownChart;
    const { game, terms, solution, classOf, tolerance } = this;
    openings ??= openingsOf(game, terms.sees);
    const { shown, rowOf } = makeChart(game, openings, { terms, solution, classOf, tolerance });
    return (this.knownChart = { text: JSON.stringify(shown), rowOf });
  }
}

export const OPENING_SIZES = [0, 3, 4];

export function checkSeen(cards: readonly Card[], sees: number): void {
  const advice = OPENING_SIZES.includes(cards.length)
    ? ` To bid on ${cards.length} cards, set "sees" to ${cards.length}.`
    : '';
  checkCount(
    { cards },
    sees,
    sees,
    (sees === 0 ? ' With "sees" of 0, a seat bids before it has any card.' : '') + advice,
  );
}
