// Which columns hold the cards. The headings choose them, and what they leave out is for doubts.ts to account for.
import { InputError, quote } from '../../cards/input-error.ts';
import {
  headingFinder,
  isDataFrameHeader,
  manyPlaces,
  shortList,
  simplify,
  withoutPadding,
  type HeadingKind,
} from '../csv/headings.ts';
import type { CardColumns } from '../csv/layout.ts';
import { cardsInFirstRow, type Column } from './profile.ts';

export const NAME_THE_COLUMNS = 'Name the card columns (--columns).';

export interface Headed {
  readonly headings: readonly string[];
  /** Of the rows below them, with a column for each heading. */
  readonly profile: readonly Column[];
}

/** Poker's words count only in company, since `turn` and `board` have other meanings. */
export function hasCardHeading(cells: readonly string[]): boolean {
  const find = headingFinder(cells);
  const count = (...kinds: HeadingKind[]): number => kinds.flatMap(find).length;
  const hasPairs = count('suit') > 1 && count('suit') === count('rank');
  return count('hand', 'card', 'otherHand', 'otherCard') > 0 || count('hole', 'board', 'street') > 1 || hasPairs;
}

/** Refuses headings that give the cards no place, or more than one. */
export function cardColumnsOf(table: Headed, size: number | undefined): CardColumns {
  const { headings, profile } = table;
  if (isDataFrameHeader(headings))
    return { columns: [...withoutPadding(headings).keys()].slice(1), oneCardEach: false };

  const find = headingFinder(headings);
  const under = (kind: HeadingKind): Column[] => find(kind).flatMap((at) => profile[at] ?? []);
  // Beside other places for the cards, a `hand` may be the number or the class of the hand.
  const sureHands = placesOf(under('hand').filter((column) => column.isSurelyCards));
  const [suits, ranks] = [find('suit'), find('rank')];
  if (suits.length > 1 && suits.length === ranks.length && find('card').length + sureHands.length === 0) {
    return { columns: inOrder(ranks, table), suitColumns: inOrder(suits, table), oneCardEach: true };
  }
  const holes = withCards(under('hole'), profile, false);
  const hands = holes.length > 0 ? sureHands : find('hand');
  // The usual headings come first, so that `hands` beside `cards` may be a count.
  const hasUsual = hands.length + find('card').length > 0;
  const [whole, numbered] = hasUsual ? [hands, find('card')] : [find('otherHand'), find('otherCard')];
  checkOnePlace([...whole.map((at) => [at]), numbered, holes], table);

  const held = [...whole, ...inOrder(numbered, table), ...holes];
  const isWhole = cardsInFirstRow(profile.filter(({ at }) => held.includes(at))) === size;
  const shared = [under('board'), under('street')].map((group) => withCards(group, profile, isWhole));
  checkOnePlace(shared, table);
  const columns = [...held, ...shared.flat()];
  if (columns.length > 0) return { columns, oneCardEach: columns.length === numbered.length };
  throw ambiguous(`No column under ${shortList(headings.map(quote))} holds cards.`, table);
}

/**
 * The one place where cells help to choose: a `board` may be a name, and a `turn` a number. Bare ranks count only
 * where the hand has room for them and nothing speaks against them.
 */
function withCards(group: readonly Column[], profile: readonly Column[], isWhole: boolean): number[] {
  const mayBeRanks = (column: Column): boolean =>
    group.some((other) => other.isSurelyCards) ||
    (!profile.some((other) => other.hasSuits) && (group.length > 1 || column.numbers.length === 0));
  const mayBeCards = (column: Column): boolean => column.isBlank || (column.readsAsCards && mayBeRanks(column));
  return placesOf(group.filter((column) => column.isSurelyCards || (!isWhole && mayBeCards(column))));
}

function placesOf(columns: readonly Column[]): number[] {
  return columns.map(({ at }) => at);
}

function checkOnePlace(places: readonly (readonly number[])[], table: Headed): void {
  if (places.filter((place) => place.length > 0).length > 1)
    throw ambiguous(manyPlaces(table.headings, places.flat()), table);
}

function inOrder(columns: readonly number[], table: Headed): number[] {
  const numberOf = (at: number): number => Number(/\d+$/.exec(simplify(table.headings[at] ?? ''))?.[0]);
  const sorted = columns.toSorted((a, b) => numberOf(a) - numberOf(b));
  const numbers = sorted.map(numberOf);
  if (numbers.every((number, at) => number === Math.min(1, ...numbers.slice(0, 1)) + at)) return sorted;
  throw ambiguous(`The card headings are numbered ${shortList(numbers)}, which skips or repeats one.`, table);
}

/** A column as `--columns` takes it: by its heading, or else by its position. */
export function nameOf({ at }: Column, { headings, profile }: Headed): string {
  // R leaves the heading of its index out, so that the others stand over the wrong columns.
  const isAligned = profile.slice(headings.length).every((column) => column.isBlank);
  const heading = isAligned && headings[at]?.trim();
  return heading ? quote(heading) : `${at + 1}`;
}

/** It lists the candidates and does not pick among them, since row numbers and scores read as cards too. */
export function ambiguous(doubt: string, table: Headed): InputError {
  const names = table.profile.filter((column) => column.readsAsCards).map((column) => nameOf(column, table));
  const found = names.length > 0 ? ` Columns that read as cards: ${shortList(names)}.` : '';
  return new InputError('ambiguous-file', `${doubt}${found} ${NAME_THE_COLUMNS}`);
}
