import type { Card } from '../../cards/card.ts';
import { withWarnings, type Warned } from '../../cards/warnings.ts';
import { checkCount, checkEnough, drawFrom } from '../deck.ts';
import { Game } from '../game.ts';
import { shapeOf, sureMarks } from '../judge.ts';
import { refuseHouseBank, type Rules } from '../rules.ts';
import type { Marks } from '../suits.ts';
import { HAND_SIZE } from '../types.ts';
import type { Advice, Terms } from './auction.ts';
import { makeChart, type Chart } from './chart.ts';
import { Model } from './model.ts';
import { openingKey, openingsOf, type Opening } from './openings.ts';
import { solve, TOLERANCE, type Solution } from './solver.ts';

interface Measured extends Warned {
  /** What a seat could gain in a round by its best reply, in the solver's own model. */
  exploitability: number;
}

export interface StrategyAnswer extends Advice, Measured {}

export interface ChartAnswer extends Chart, Measured {}

/** A game of bidding with its solution, which then answers for any hand. */
export class SolvedGame {
  /** Only to check cards against: the game that was solved has scored every shape, and is too large to keep. */
  private readonly game: Game;
  /** By the key of an opening. */
  private readonly classOf: ReadonlyMap<number, number>;
  private readonly solution: Solution;
  private readonly tolerance: number;
  private readonly warnings: readonly string[];
  private knownChart: string | undefined;

  /** The openings are too large to keep. `forChart` makes the chart while they are at hand, to save finding them again. */
  constructor(
    rules: Rules,
    readonly terms: Terms,
    forChart: boolean = false,
  ) {
    refuseHouseBank(rules, 'nobody bids for a bank that the house holds');
    this.game = new Game(rules);
    checkEnough(this.game.deck, terms.seats * HAND_SIZE);
    const openings = openingsOf(new Game(rules), terms.sees);
    const model = new Model(this.game, openings);
    this.classOf = model.classOf;
    const scale = terms.bids.at(-1)! * terms.highStake * model.meanMultiplier;
    this.tolerance = TOLERANCE * scale;
    this.solution = solve(model, terms, scale);

    const { exploitability, isSettled } = this.solution;
    const shortfall = `The solver stopped short: a best reply gains ${exploitability.toPrecision(2)} a round, and it aimed for ${this.tolerance.toPrecision(2)}.`;
    this.warnings = isSettled ? this.game.warnings : [...this.game.warnings, shortfall];
    if (forChart) this.knownChart = this.writeChart(openings);
  }

  advise(cards: readonly Card[]): StrategyAnswer {
    const { game, terms, solution } = this;
    const holding = { cards };
    checkSeen(cards, terms.sees);
    const rest = drawFrom(game.deck, [holding]);
    const classWith = (marks: Marks): number => this.classOf.get(openingKey(shapeOf(cards), marks, game))!;
    const index = classWith(sureMarks(holding, rest, game, classWith));
    const answer: StrategyAnswer = {
      bids: solution.bids.map(({ amount, chances, gains }) => ({
        bid: amount,
        chance: chances[index]!,
        gain: gains[index]!,
      })),
      stakes: solution.bids.map(({ amount, stakes }) => ({ bankerBid: amount, stake: stakes[index]! })),
      exploitability: solution.exploitability,
    };
    return withWarnings(answer, this.warnings);
  }

  chart(): ChartAnswer {
    this.knownChart ??= this.writeChart(openingsOf(new Game(this.game.rules), this.terms.sees));
    const { exploitability } = this.solution;
    // Where no card is seen, the advice beside the chart is the whole solution, which may mix its bids.
    const advice = this.terms.sees === 0 && this.advise([]);
    return withWarnings<ChartAnswer>(
      { ...(JSON.parse(this.knownChart) as Chart), ...advice, exploitability },
      this.warnings,
    );
  }

  /** As text, so that each caller gets a copy of their own. */
  private writeChart(openings: readonly Opening[]): string {
    const { game, terms, solution, classOf, tolerance } = this;
    return JSON.stringify(makeChart(game, openings, { terms, solution, classOf, tolerance }));
  }
}

export const OPENING_SIZES = [0, 3, 4];

export function checkSeen(cards: readonly Card[], sees: number): void {
  const advice = OPENING_SIZES.includes(cards.length)
    ? ` To bid on ${cards.length} cards, set "sees" to ${cards.length}.`
    : '';
  checkCount({ cards }, sees, sees, advice);
}
