// All that a type can need of suits. Each special in score.ts names its needs, and everything else asks here.
import { ACE, JOKER, suitNumber, type Card } from '../cards/card.ts';
import { binomial } from './arithmetic.ts';
import { heightOfCode, SUIT_COUNT, type CardCode, type Deck } from './deck.ts';
import { countOfRank, type Shape } from './shapes.ts';
import { HAND_SIZE } from './types.ts';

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

export const SPADE_ACE_MARKS = /* @__PURE__ */ marksOf({ rank: ACE, suit: 's' });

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
  ways: number;
  /** The cards of one of those ways. */
  readonly codes: readonly CardCode[];
}

/** Gives the choices of suits for cards of some ranks, beside cards that have the marks `held`. */
export type SuitChooser = (ranks: Shape, held?: Marks) => SuitChoice[];

const NO_CARDS: SuitChoice = { marks: 0, ways: 1, codes: [] };

export function suitChooser(deck: Deck, marksByCode: readonly Marks[]): SuitChooser {
  /** The ways to pick `count` cards of the rank of `code`, from that code up. */
  const pick = (code: CardCode, count: number): SuitChoice[] => {
    const choices: SuitChoice[] = [];
    const isLast = heightOfCode(code) === SUIT_COUNT - 1;
    for (let taken = isLast ? count : 0; taken <= Math.min(count, deck.copies[code]!); taken++) {
      const marks = taken > 0 ? marksByCode[code]! : 0;
      const own = { marks, ways: binomial(deck.copies[code]!, taken), codes: new Array<CardCode>(taken).fill(code) };
      choices.push(...combine([own], taken === count ? [NO_CARDS] : pick(code + 1, count - taken)));
    }
    return choices;
  };

  const picks: SuitChoice[][] = [];
  return (ranks, held = 0) => {
    let choices = [{ ...NO_CARDS, marks: joinMarks(held, 0) }];
    for (const rank of new Set(ranks)) {
      const count = countOfRank(ranks, rank);
      const ofRank = (picks[rank * HAND_SIZE + count] ??= combine([NO_CARDS], pick(rank * SUIT_COUNT, count)));
      choices = combine(choices, ofRank);
    }
    return choices;
  };
}

/** Each of the first with each of the second, with one choice for each set of marks. */
function combine(first: readonly SuitChoice[], second: readonly SuitChoice[]): SuitChoice[] {
  const choices: SuitChoice[] = [];
  for (const a of first) {
    for (const b of second) {
      const marks = joinMarks(a.marks, b.marks);
      const same = choices.find((choice) => choice.marks === marks);
      if (same) same.ways += a.ways * b.ways;
      else choices.push({ marks, ways: a.ways * b.ways, codes: a.codes.concat(b.codes) });
    }
  }
  return choices;
}
