import { cardAt, formatCard, formatRank, JOKER, KING, SUITS, TEN, type Card } from '../cards/card.ts';
import { InputError, quote } from '../cards/input-error.ts';

/** Cards that one party holds or has seen. `owner` names them in refusals, and is left out for the request's `cards`. */
export interface Holding {
  readonly cards: readonly Card[];
  readonly owner?: string;
}

export function checkCount({ cards, owner }: Holding, fewest: number, most: number = fewest): void {
  if (cards.length >= fewest && cards.length <= most) return;
  const wanted = fewest === most ? `exactly ${most}` : `at most ${most}`;
  throw new InputError(
    'wrong-card-count',
    `The hand${owner === undefined ? '' : ` of ${owner}`} needs ${wanted} cards, but has ${cards.length}.`,
  );
}

/** Refuses cards that could not all have come from one deck. */
export function checkOneDeck(holdings: readonly Holding[], faces: boolean): void {
  const earlier: Card[] = [];
  for (const { cards, owner } of holdings) {
    cards.forEach((card, index) => {
      const fault = faultOf(card, earlier, faces);
      if (fault) throw new InputError(fault[0], `${cardAt(index, quote(formatCard(card)), owner)} ${fault[1]}.`);
      earlier.push(card);
    });
  }
}

function faultOf(card: Card, earlier: readonly Card[], faces: boolean): [InputError['code'], string] | undefined {
  const { rank, suit } = card;
  if (rank === JOKER) return ['joker-not-allowed', 'is a joker, and NiuNiu is played without jokers'];
  if (rank > KING) return ['rank-out-of-range', 'is above 13, the king'];
  if (rank > TEN && !faces) return ['card-not-in-deck', 'is a face card, and these rules use a deck without faces'];

  let sameRank = 0;
  for (const other of earlier) {
    if (other.rank !== rank) continue;
    if (suit !== undefined && other.suit === suit) return ['duplicate-card', 'is there twice, and a deck has only one'];
    sameRank++;
  }
  if (sameRank < SUITS.length) return undefined;
  return ['duplicate-card', `is a fifth card of rank ${formatRank(rank)}, and a deck has only four`];
}
