import type { Card } from '../../cards/card.ts';
import { checkCount } from '../deal.ts';
import { multiplierOf, pointsOf, typesOf, type Rules } from '../rules.ts';
import { checkGame, requireSuits } from '../table-checks.ts';
import { HAND_SIZE, type HandType } from '../types.ts';
import { countLevels } from './count.ts';
import { openDeck } from './deck.ts';
import { countHeadsUp } from './heads-up.ts';
import { shapesOf } from './shapes.ts';
import { marginOf, simulate } from './simulate.ts';

export const ADVICE = ['bank', 'pass', 'either'] as const;

/** A `margin` is the half-width of a 95% interval, and 0 when the figure is exact. */
export interface OddsAnswer {
  /** The chance of each type that is possible, highest first. */
  types: Partial<Record<HandType, number>>;
  expectedPoints: number;
  headsUp: { win: number; tie: number; lose: number; margin: number };
  holdsTable: { probability: number; margin: number };
  /** With four or five cards: the mean gain for each unit of stake. */
  gainAsBanker?: number;
  gainAsPlayer?: number;
  advice?: (typeof ADVICE)[number];
}

const FEWEST_FOR_EXACT = 4;
const SAME_GAIN = 1e-9;

export function computeOdds(
  cards: readonly Card[],
  seen: readonly Card[],
  opponents: number,
  rules: Rules,
): OddsAnswer {
  const holdings = [{ cards }, { cards: seen, owner: 'seen' }];
  checkCount({ cards }, 0, HAND_SIZE);
  checkGame(holdings, seen.length + (1 + opponents) * HAND_SIZE, rules);
  if (rules.ties === 'high-card') requireSuits(holdings, 'these rules break ties by the highest card and its suit');

  const shapes = shapesOf(rules);
  const { held, rest } = openDeck(cards, seen, shapes.suitsMatter, rules);
  const ownHand = chancesOfTypes(countLevels(shapes, held, rest), rules);
  const estimate = (probability: number): OddsAnswer['holdsTable'] => ({ probability, margin: marginOf(probability) });

  if (held.length < FEWEST_FOR_EXACT) {
    const { win, tie, lose, holdsTable } = simulate(shapes, held, rest, opponents);
    const margin = Math.max(...[win, tie, lose].map(marginOf));
    return { ...ownHand, headsUp: { win, tie, lose, margin }, holdsTable: estimate(holdsTable) };
  }

  const multipliers = typesOf(rules).map((type) => multiplierOf(type, rules));
  const { win, tie, lose, notLose, asBanker, asPlayer } = countHeadsUp(shapes, held, rest, multipliers);
  // The pairings are not independent, but means add up all the same.
  const gainAsBanker = opponents * asBanker;
  return {
    ...ownHand,
    headsUp: { win, tie, lose, margin: 0 },
    holdsTable:
      opponents === 1
        ? { probability: notLose, margin: 0 }
        : estimate(simulate(shapes, held, rest, opponents).holdsTable),
    gainAsBanker,
    gainAsPlayer: asPlayer,
    advice: Math.abs(gainAsBanker - asPlayer) <= SAME_GAIN ? 'either' : gainAsBanker > asPlayer ? 'bank' : 'pass',
  };
}

function chancesOfTypes(counts: readonly number[], rules: Rules): Pick<OddsAnswer, 'types' | 'expectedPoints'> {
  const possible = typesOf(rules)
    .map((type, level) => ({ type, count: counts[level]! }))
    .filter(({ count }) => count > 0)
    .reverse();
  const total = possible.reduce((sum, { count }) => sum + count, 0);
  return {
    types: Object.fromEntries(possible.map(({ type, count }) => [type, count / total])),
    expectedPoints: possible.reduce((sum, { type, count }) => sum + count * pointsOf(type, rules), 0) / total,
  };
}
