// Odds depend on what is left of the deck, so they need more suits than the type of a hand does.
import type { Card } from '../../cards/card.ts';
import { cardOf, codesOfRank, drawFrom, isVague, rankOf, requireSuits, type CardCode, type Holding } from '../deck.ts';
import type { Game } from '../game.ts';
import { countVague } from '../judge.ts';
import { needsIn, type SuitNeed } from '../suits.ts';
import { suitBreaksTies } from '../ties.ts';

/** Fills in the needed suits that the deck leaves no doubt of, and refuses a request that lacks any other. */
export function withNeededSuits(holdings: readonly Holding[], game: Game): Holding[] {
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
