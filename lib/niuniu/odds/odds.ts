import * as v from 'valibot';
import { formatCard, type Card } from '../../cards/card.ts';
import { inField } from '../../cards/source.ts';
import { withWarnings } from '../../cards/input-error.ts';
import { chance, warnedFields } from '../../schema/answers.ts';
import { oneOf } from '../../schema/fields.ts';
import { sum } from '../arithmetic.ts';
import {
  cardOf,
  checkCount,
  checkEnough,
  codesOfRank,
  drawFrom,
  isVague,
  rankOf,
  requireSuits,
  type CardCode,
  type Deck,
  type Holding,
} from '../deck.ts';
import type { Game } from '../game.ts';
import { perType } from '../rules.ts';
import { HAND_SIZE } from '../types.ts';
import { countLevels } from './count.ts';
import { Dealer } from './dealer.ts';
import { countHeadsUp } from './heads-up.ts';
import { marginOf, simulate } from './simulate.ts';
import { countVague } from '../judge.ts';
import { needsIn, type SuitNeed } from '../suits.ts';
import { suitBreaksTies } from '../ties.ts';

const ADVICE = ['bank', 'pass', 'either'] as const;

export const oddsAnswer = v.strictObject({
  /** The chance of each type that is possible, highest first. */
  types: perType(chance),
  expectedPoints: v.number(),
  headsUp: v.strictObject({ win: chance, tie: chance, lose: chance, margin: chance }),
  /** This is left out when the request turns it off. */
  holdsTable: v.exactOptional(v.strictObject({ probability: chance, margin: chance })),
  /** With four or five cards: the mean gain for each unit of stake. */
  gainAsBanker: v.exactOptional(v.number()),
  gainAsPlayer: v.exactOptional(v.number()),
  advice: v.exactOptional(oneOf(ADVICE)),
  ...warnedFields,
});

/** A `margin` is the half-width of a 95% interval, and 0 when the figure is exact. */
export type OddsAnswer = v.InferOutput<typeof oddsAnswer>;

const FEWEST_FOR_EXACT = 4;
const SAME_GAIN = 1e-9;

export interface Situation {
  readonly held: readonly Card[];
  readonly seen: readonly Card[];
  readonly opponents: number;
  /** This says whether to compute the answer's `holdsTable`, which may need a simulation. */
  readonly holdsTable: boolean;
}

/** Advice needs exact odds. With fewer than four cards, the odds against an opponent are only simulated. */
export function hasAdvice({ held }: Situation): boolean {
  return held.length >= FEWEST_FOR_EXACT;
}

/** Validates the cards. Returns the held ones, with any needed suits filled in, and the rest of the deck. */
export function checkSituation(
  { held, seen, opponents }: Situation,
  game: Game,
): { held: readonly Card[]; rest: Deck } {
  checkCount({ cards: held }, 0, HAND_SIZE);
  checkEnough(game.deck, seen.length + (1 + opponents) * HAND_SIZE);
  const holdings = withNeededSuits([{ cards: held }, { cards: seen, ...inField('seen') }], game);
  return { held: holdings[0]!.cards, rest: drawFrom(game.deck, holdings) };
}

function computeOdds(given: Situation, game: Game): OddsAnswer {
  const { held, rest } = checkSituation(given, game);
  const meeting = (hasAdvice(given) ? countMeeting : simulateMeeting)({ ...given, held }, rest, game);
  return withWarnings<OddsAnswer>(
    { ...chancesOfTypes(countLevels(game, held, rest), game), ...meeting },
    game.warnings,
  );
}

type Meeting = Omit<OddsAnswer, 'types' | 'expectedPoints'>;

function simulateMeeting({ held, opponents, holdsTable: isWanted }: Situation, rest: Deck, game: Game): Meeting {
  const { win, tie, lose, holdsTable } = simulate(new Dealer(game, held, rest), opponents);
  const margin = Math.max(marginOf(win), marginOf(tie), marginOf(lose));
  return { headsUp: { win, tie, lose, margin }, ...(isWanted && { holdsTable: estimate(holdsTable) }) };
}

function countMeeting({ held, opponents, holdsTable: isWanted }: Situation, rest: Deck, game: Game): Meeting {
  const { win, tie, lose, notLose, asBanker, asPlayer } = countHeadsUp(game, held, rest);
  const holdsTable = (): OddsAnswer['holdsTable'] =>
    opponents === 1
      ? { probability: notLose, margin: 0 }
      : estimate(simulate(new Dealer(game, held, rest), opponents).holdsTable);
  // The pairings are not independent, but expectation is linear.
  const gainAsBanker = opponents * asBanker;
  return {
    headsUp: { win, tie, lose, margin: 0 },
    ...(isWanted && { holdsTable: holdsTable() }),
    gainAsBanker,
    gainAsPlayer: asPlayer,
    advice: Math.abs(gainAsBanker - asPlayer) <= SAME_GAIN ? 'either' : gainAsBanker > asPlayer ? 'bank' : 'pass',
  };
}

function estimate(probability: number): OddsAnswer['holdsTable'] {
  return { probability, margin: marginOf(probability) };
}

function chancesOfTypes(
  counts: readonly number[],
  { types, rules }: Game,
): Pick<OddsAnswer, 'types' | 'expectedPoints'> {
  const possible = types
    .map((type, level) => ({ type, count: counts[level]! }))
    .filter(({ count }) => count > 0)
    .reverse();
  const total = sum(counts);
  return {
    types: Object.fromEntries(possible.map(({ type, count }) => [type, count / total])),
    expectedPoints: sum(possible.map(({ type, count }) => count * rules.points[type]!)) / total,
  };
}

// Odds depend on what is left of the deck, so they need more suits than the type of a hand does.

/** Fills in each needed suit that the deck determines, and refuses a request that lacks any other. */
function withNeededSuits(holdings: readonly Holding[], game: Game): Holding[] {
  const needs: Pick<SuitNeed, 'because' | 'matters'>[] = needsIn(game.suitingInPlay);
  // Ties are averaged over when no card has a suit. A request with only some suits is more likely a mistake.
  const needsAll = suitBreaksTies(game.rules) && holdings.some(({ cards }) => cards.some(({ suit }) => suit));
  if (needsAll) {
    const because = 'these rules break ties by the highest card and its suit. Give every suit, or none';
    needs.push({ because, matters: (card) => !game.isWild(rankOf(card)) });
  }

  const copies = drawFrom(game.deck, holdings).copies.slice();
  const areAlike = (a: CardCode, b: CardCode): boolean => (needsAll ? a === b : game.marks[a] === game.marks[b]);
  const fill = (card: Card, index: number, cards: readonly Card[]): Card => {
    if (!isVague(card) || !needs.some(({ matters }) => matters(card))) return card;
    const left = codesOfRank(copies, rankOf(card));
    const code = left[0]!;
    const takesAll = countVague(cards.slice(index), rankOf(card)) === left.length;
    if (!takesAll && !left.every((other) => areAlike(code, other))) return card;
    copies[code]!--;
    return cardOf(code, game.deck);
  };

  const filled = holdings.map((holding) => ({ ...holding, cards: holding.cards.map(fill) }));
  for (const { because, matters } of needs) requireSuits(filled, because, matters);
  return filled;
}

// Answers are cached, because a file of hands without suits repeats a few thousand questions that may each simulate.

/** The cache has room for all 6,175 shapes of five cards. An answer takes under a kilobyte. */
const MOST_KEPT = 8192;

/** Eviction is first in, first out. Answers are kept as JSON, so that each caller gets its own copy. */
const kept = new Map<string, string>();
const gameNumbers = new WeakMap<Game, number>();
let gamesMet = 0;

/** Memoizes `computeOdds`, whose answer does not depend on the order or the spelling of the cards. */
export function rememberedOdds(situation: Situation, game: Game): OddsAnswer {
  if (!gameNumbers.has(game)) gameNumbers.set(game, gamesMet++);
  const { held, seen, opponents, holdsTable } = situation;
  const key = [gameNumbers.get(game), opponents, holdsTable, spell(held), spell(seen)].join();
  let text = kept.get(key);
  if (text === undefined) {
    text = JSON.stringify(computeOdds(situation, game));
    if (kept.size === MOST_KEPT) kept.delete(kept.keys().next().value!);
    kept.set(key, text);
  }
  return JSON.parse(text) as OddsAnswer;
}

function spell(cards: readonly Card[]): string {
  return cards.map(formatCard).sort().join(' ');
}
