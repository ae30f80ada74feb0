// The cards that a seat sees before it bids, and what the rest of the deal can make of them.
import { ACE } from '../../cards/card.ts';
import { rankOfCode, sum, type CardCode } from '../deck.ts';
import type { Game, Grade } from '../game.ts';
import { binomial, insertRank, shapeIndex, shapesIn, type Shape } from '../shapes.ts';
import { FLUSH, joinMarks, marksOf, suitChoices, suitingOf, type Marks, type SuitChoice } from '../suits.ts';
import { HAND_SIZE } from '../types.ts';

/** All the first cards that have the same ranks, and the same hope of a type that needs suits. */
export interface Opening {
  readonly key: number;
  readonly shape: Shape;
  /** Of all deals. */
  readonly share: number;
  readonly outcomes: readonly Outcome[];
}

export interface Outcome {
  /** The ranks that complete the hand. */
  readonly drawn: Shape;
  readonly grade: Grade;
  readonly chance: number;
}

const SPADE_ACE_MARKS = /* @__PURE__ */ marksOf({ rank: ACE, suit: 's' });

/** Suits differ only in the needs that they meet now, and in whether the ace of spades would complete all of them. */
export function openingKey(shape: Shape, marks: Marks, { suitingInPlay }: Game): number {
  const met = suitingOf(marks) & suitingInPlay;
  const drawsToAll = suitingOf(marks | SPADE_ACE_MARKS) === suitingInPlay;
  return (shapeIndex(shape) * (suitingInPlay + 1) + met) * 2 + Number(drawsToAll && met === FLUSH);
}

export function openingsOf(game: Game, size: number): Opening[] {
  const deals = binomial(sum(game.deck.ofRank), size);
  const openings = new Map<number, Opening>();
  for (const shape of shapesIn(game.deck.ofRank, size)) {
    for (const choice of suitChoices(shape, game.deck, game.marks)) {
      const key = openingKey(shape, choice.marks, game);
      const { share = 0, outcomes = outcomesOf(shape, choice, game) } = openings.get(key) ?? {};
      openings.set(key, { key, shape, share: share + choice.ways / deals, outcomes });
    }
  }
  return [...openings.values()];
}

/** Cards that are all the same to one hand. */
interface Pile {
  readonly rank: number;
  /** Of the hand with one of them. */
  readonly marks: Marks;
  size: number;
}

function pilesLeft({ marks: held, codes }: SuitChoice, game: Game): Pile[] {
  const copies = game.deck.copies.slice();
  for (const code of codes) copies[code]!--;
  const piles: Pile[] = [];
  copies.forEach((size, code: CardCode) => {
    if (size === 0) return;
    const [rank, marks] = [rankOfCode(code), joinMarks(held, game.marks[code]!)];
    const last = piles.at(-1);
    if (last?.rank === rank && last.marks === marks) last.size += size;
    else piles.push({ rank, marks, size });
  });
  return piles;
}

function outcomesOf(held: Shape, choice: SuitChoice, game: Game): Outcome[] {
  const piles = pilesLeft(choice, game);
  const draws = binomial(sum(game.deck.ofRank) - held.length, HAND_SIZE - held.length);
  const outcomes: Outcome[] = [];
  /** Draws on from `firstPile`, of which `taken` cards are gone already. */
  const draw = (drawn: Shape, marks: Marks, ways: number, firstPile: number, taken: number): void => {
    if (held.length + drawn.length === HAND_SIZE) {
      const shape = drawn.reduce((hand, rank) => insertRank(hand, rank), held.slice());
      outcomes.push({ drawn, grade: game.grade(shape, suitingOf(marks)), chance: ways / draws });
      return;
    }
    for (let at = firstPile; at < piles.length; at++) {
      const pile = piles[at]!;
      const gone = at === firstPile ? taken : 0;
      const more = (pile.size - gone) / (gone + 1);
      if (more > 0) draw([...drawn, pile.rank], marks | pile.marks, ways * more, at, gone + 1);
    }
  };
  draw([], choice.marks, 1, 0, 0);
  return outcomes;
}
