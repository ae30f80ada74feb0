import { cardAt, formatCard, KING, SUITS, TEN } from '../cards/card.ts';
import { InputError, quote } from '../cards/input-error.ts';
import { checkOneDeck, type Holding } from './deal.ts';
import { hasFlushType, type Rules } from './rules.ts';

export function highestRankOf(rules: Rules): number {
  return rules.faces ? KING : TEN;
}

/** Refuses a game that one deck could not deal. `needed` counts the cards still to come as well. */
export function checkGame(holdings: readonly Holding[], needed: number, rules: Rules): void {
  const size = highestRankOf(rules) * SUITS.length;
  if (needed > size)
    throw new InputError('deck-too-small', `This game takes ${needed} cards, and the deck has ${size}.`);
  checkOneDeck(holdings, rules.faces);
  if (hasFlushType(rules)) requireSuits(holdings, 'these rules have a flush type');
}

/** Refuses a card that has no suit: any card, or only one of `rank`. */
export function requireSuits(holdings: readonly Holding[], because: string, rank?: number): void {
  for (const { cards, owner } of holdings) {
    const index = cards.findIndex((card) => card.suit === undefined && (rank === undefined || card.rank === rank));
    if (index < 0) continue;
    const card = formatCard(cards[index]!);
    throw new InputError(
      'missing-suit',
      `${cardAt(index, quote(card), owner)} needs a suit, as in "${card}h", because ${because}.`,
    );
  }
}
