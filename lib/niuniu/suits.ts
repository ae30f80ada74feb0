// All that a type can need of suits. Each special in score.ts names its needs, and everything else asks here.
import { ACE, JOKER, suitNumber, type Card } from '../cards/card.ts';
import { SUIT_COUNT, type CardCode, type Deck } from './deck.ts';
import { binomial, countOfRank, type Shape } from './shapes.ts';

/** The needs that a hand meets, as a set of the flags below. */
export type Suiting = number;
export const FLUSH = 1;
export const SPADE_ACE = 2;

/** What some cards add to a suiting: a bit for each of their suits, and one for the ace of spades. Join them with `|`. */
export type Marks = number;
const SUIT_MARKS = 0b1111;
const SPADE_ACE_MARK = 0b10000;

export interface SuitNeed {
  readonly flag: Suiting;
  /** The marks that decide it. */
  readonly marks: Marks;
  /** Whether the suit of this card can decide it. */
  readonly matters: (card: Card) => boolean;
  /** Ends a sentence that asks for a suit. */
  readonly because: string;
}

const SUIT_NEEDS: readonly SuitNeed[] = [
  { flag: FLUSH, marks: SUIT_MARKS, matters: ({ rank }) => rank !== JOKER, because: 'these rules have a flush type' },
  {
    flag: SPADE_ACE,
    marks: SPADE_ACE_MARK,
    matters: ({ rank }) => rank === ACE,
    because: 'the ace of spades makes a tonku',
  },
];

export function needsIn(suiting: Suiting): SuitNeed[] {
  return SUIT_NEEDS.filter(({ flag }) => suiting & flag);
}

/** A joker has no marks, and nor has a card whose suit is not known. */
export function marksOf({ rank, suit }: Card): Marks {
  if (suit === undefined) return 0;
  return (1 << (suitNumber(suit) - 1)) | (rank === ACE && suit === 's' ? SPADE_ACE_MARK : 0);
}

export function suitingOf(marks: Marks): Suiting {
  return (isOneSuit(marks) ? FLUSH : 0) | (marks & SPADE_ACE_MARK ? SPADE_ACE : 0);
}

function isOneSuit(marks: Marks): boolean {
  const suits = marks & SUIT_MARKS;
  return (suits & (suits - 1)) === 0;
}

/** As `|`, but all mixtures of suits come out the same, since no type tells them apart. */
export function joinMarks(a: Marks, b: Marks): Marks {
  return isOneSuit(a | b) ? a | b : a | b | SUIT_MARKS;
}

/** The choices of suits that give one set of marks. */
export interface SuitChoice {
  readonly marks: Marks;
  readonly ways: number;
  /** The cards of one of those ways. */
  readonly codes: readonly CardCode[];
}

/** How `deck` can give suits to cards of these ranks, beside cards that have the marks `held`. */
export function suitChoices(ranks: Shape, deck: Deck, marksByCode: readonly Marks[], held: Marks = 0): SuitChoice[] {
  let choices: SuitChoice[] = [{ marks: joinMarks(held, 0), ways: 1, codes: [] }];
  for (const rank of new Set(ranks)) {
    const picks = picksOf(rank * SUIT_COUNT, (rank + 1) * SUIT_COUNT, countOfRank(ranks, rank), deck, marksByCode);
    const byMarks = new Map<Marks, SuitChoice>();
    for (const before of choices) {
      for (const pick of picks) {
        const marks = joinMarks(before.marks, pick.marks);
        const { ways = 0, codes = before.codes.concat(pick.codes) } = byMarks.get(marks) ?? {};
        byMarks.set(marks, { marks, ways: ways + before.ways * pick.ways, codes });
      }
    }
    choices = [...byMarks.values()];
  }
  return choices;
}

/** Every way to pick `count` cards whose codes are from `code` up to, but not with, `end`. */
function picksOf(
  code: CardCode,
  end: CardCode,
  count: number,
  deck: Deck,
  marksByCode: readonly Marks[],
): SuitChoice[] {
  if (count === 0) return [{ marks: 0, ways: 1, codes: [] }];
  if (code === end) return [];
  const copies = deck.copies[code]!;
  const picks = picksOf(code + 1, end, count, deck, marksByCode);
  for (let taken = 1; taken <= Math.min(count, copies); taken++) {
    for (const { marks, ways, codes } of picksOf(code + 1, end, count - taken, deck, marksByCode)) {
      picks.push({
        marks: marks | marksByCode[code]!,
        ways: ways * binomial(copies, taken),
        codes: codes.concat(new Array<CardCode>(taken).fill(code)),
      });
    }
  }
  return picks;
}
