// A file of hands without suits asks the same few thousand questions over and over, and each may need a simulation.
import { formatCard, type Card } from '../../cards/card.ts';
import type { Game } from '../game.ts';
import { computeOdds, type OddsAnswer, type Situation } from './odds.ts';

/** More than the 6,175 shapes of five cards. An answer takes under a kilobyte. */
const MOST_KEPT = 8192;

/** The oldest first. Each answer is kept as text, so that every caller gets a copy of their own. */
const kept = new Map<string, string>();
const gameNumbers = new WeakMap<Game, number>();
let gamesMet = 0;

/** The same answer as `computeOdds`, which does not depend on the order of the cards or on how they are written. */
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
