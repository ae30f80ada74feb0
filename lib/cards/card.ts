export type Suit = 's' | 'h' | 'c' | 'd';

export interface Card {
  readonly rank: number;
  readonly suit: Suit | undefined;
  /** Which of the two a joker is, where the request says. */
  readonly joker?: 'small' | 'big';
  /** What the request called it, under `cardIds`. */
  readonly id?: CardId;
  /** How the request wrote it, for a refusal to quote. */
  readonly typed?: string | number;
}

/** A card in an answer: its name, such as `Qh`, or under `cardIds` its id. */
export type CardId = string | number;

/** Such as `{ rank: 13, suit: 'h' }` or `{ value: 'KING', suit: 'HEARTS' }`. Other fields are ignored. */
export type CardObject = ({ readonly rank: number | string } | { readonly value: number | string }) & {
  readonly suit?: string | null | undefined;
};

/** An array of ranks, card texts or card objects, or one string such as `"As Kd 10 joker"`. */
export type Hand = string | readonly (number | string | CardObject)[];

export const SUITS: readonly Suit[] = ['s', 'h', 'c', 'd'];

export const JOKER = 0;
export const ACE = 1;
export const TEN = 10;
export const KING = 13;

export const SMALL_JOKER: Card = { rank: JOKER, suit: undefined, joker: 'small' };
export const BIG_JOKER: Card = { rank: JOKER, suit: undefined, joker: 'big' };

const RANK_LETTERS: Readonly<Record<number, string>> = { 1: 'A', 11: 'J', 12: 'Q', 13: 'K' };

export function formatRank(rank: number): string {
  return rank === JOKER ? 'joker' : (RANK_LETTERS[rank] ?? String(rank));
}

/** A suit's place in SUITS plus one, or 0 for none. A switch, since `indexOf` costs a call for every card. */
export function suitNumber(suit: Suit | undefined): number {
  switch (suit) {
    case 's':
      return 1;
    case 'h':
      return 2;
    case 'c':
      return 3;
    case 'd':
      return 4;
    default:
      return 0;
  }
}

/** A card as one number, whatever the deck. These sort by rank and then by suit, as an answer lists cards. */
export type CardNumber = number;

export const toCardNumber = (rank: number, suit: number): CardNumber => (rank << 3) | suit;
export const rankOfNumber = (card: CardNumber): number => card >> 3;
export const suitOfNumber = (card: CardNumber): number => card & 7;

/** The big joker comes after any other. */
export function numberOf({ rank, suit, joker }: Card): CardNumber {
  return toCardNumber(rank, joker === 'big' ? 1 : suitNumber(suit));
}

/** For each number up to the kings: its rank and suit. */
export const NUMBERED_CARDS = /* @__PURE__ */ Array.from(
  { length: /* @__PURE__ */ toCardNumber(KING + 1, 0) },
  (_, card): Card => ({ rank: rankOfNumber(card), suit: SUITS[suitOfNumber(card) - 1] }),
);

const nameOf = ({ rank, suit }: Card): string => formatRank(rank) + (suit ?? '');

/** An answer names every card that it was given, so the names are made once. */
const CARD_NAMES = /* @__PURE__ */ NUMBERED_CARDS.map(nameOf);

export function formatCard(card: Card): string {
  if (card.joker) return `${card.joker}-joker`;
  return card.rank <= KING ? CARD_NAMES[numberOf(card)]! : nameOf(card);
}

/** A sentence to follow a refusal of cards among which one is a number such as 34567, or else nothing. */
export function adviceOnDigits(cards: readonly Card[]): string {
  // 14 is more likely an ace than an ace and a four.
  const isRunTogether = cards.some(({ rank }) => rank > KING + 1);
  return isRunTogether ? ' Digits in a row are one number: separate the cards with spaces.' : '';
}
