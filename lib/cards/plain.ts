// A fast path for the notation that programs write, such as `As 10d 3`: the general parser runs several patterns over
// each word. It gives undefined for anything else, so every refusal still comes from the general parser.
import { JOKER, KING, SUITS, TEN, type Card } from './card.ts';

export const NO_RANK = 15;
const [ZERO, SPACE, COMMA] = [0x30, 0x20, 0x2c];

function codeTable(characters: string, valueAt: (place: number) => number, otherwise: number): Uint8Array {
  const table = new Uint8Array(128).fill(otherwise);
  for (const spelling of [characters, characters.toUpperCase()]) {
    for (let place = 0; place < spelling.length; place++) table[spelling.charCodeAt(place)] = valueAt(place);
  }
  return table;
}

/** By character code: the rank that one character spells, or NO_RANK. */
export const RANK_BY_CODE = codeTable('0123456789tjqka', (place) => (place > KING ? 1 : place), NO_RANK);

/** By character code: a suit's place in SUITS plus one, or 0. */
export const SUIT_BY_CODE = codeTable(SUITS.join(''), (place) => place + 1, 0);

/** Cards are immutable, so one object serves every hand. At `rank * 8 + suit`; a joker has no suit. */
const CARDS = Array.from({ length: (NO_RANK + 1) * 8 }, (_, at): Card | undefined => {
  const [rank, suit] = [at >> 3, at & 7];
  return rank > KING || (rank === JOKER && suit > 0) ? undefined : { rank, suit: SUITS[suit - 1] };
});

/** Reads cards with one space or comma between them. */
export function readPlainHand(text: string): Card[] | undefined {
  const cards: Card[] = [];
  const codeAt = (at: number): number => (at < text.length ? Math.min(text.charCodeAt(at), 127) : SPACE);
  for (let at = 0; at < text.length; at++) {
    const first = codeAt(at);
    let rank = RANK_BY_CODE[first]!;
    let next = codeAt(++at);
    if (first === ZERO + 1 && next >= ZERO && next <= ZERO + KING - TEN) {
      rank = TEN + next - ZERO;
      next = codeAt(++at);
    }
    const suit = SUIT_BY_CODE[next]!;
    if (suit > 0) next = codeAt(++at);

    const card = CARDS[rank * 8 + suit];
    if (card === undefined || (next !== SPACE && next !== COMMA)) return undefined;
    cards.push(card);
  }
  return cards;
}

/** Reads an array of ranks, and of texts that are each one card. */
export function readPlainCards(items: readonly unknown[]): Card[] | undefined {
  const cards: Card[] = [];
  for (const item of items) {
    const card =
      typeof item === 'string'
        ? readPlainCard(item)
        : typeof item === 'number' && (item & 15) === item && CARDS[item * 8];
    if (!card) return undefined;
    cards.push(card);
  }
  return cards;
}

function readPlainCard(text: string): Card | undefined {
  if (text.length === 1) return CARDS[RANK_BY_CODE[Math.min(text.charCodeAt(0), 127)]! * 8];
  const cards = readPlainHand(text);
  return cards?.length === 1 && text.charCodeAt(text.length - 1) !== COMMA ? cards[0] : undefined;
}
