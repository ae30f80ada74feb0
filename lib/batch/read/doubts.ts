// Signs in the first rows that a file is misread, and would get wrong answers with no bad row to show it.
import { SUITS, TEN } from '../../cards/card.ts';
import { InputError } from '../../cards/input-error.ts';
import { cardsInCell, startsWithSuitLetter } from '../cells/cells.ts';
import { readCount } from '../cells/counted.ts';
import { HEADINGS, isOtherHeading, shortList, simplify, type HeadingKind } from '../csv/headings.ts';
import { ambiguous, NAME_THE_COLUMNS, nameOf, type Headed } from './columns.ts';
import { cardsInFirstRow, profileOf, type Column, type Expected } from './profile.ts';
import type { Needs } from './sniff.ts';

type Cells = readonly (readonly string[])[];

const IF_ALL_CARDS = 'If every item is a card, use --format lines.';

/** Doubts a column that was not taken, as in `card1,card2,crad3`. Refuses `hand,dealt` above `1,3 4 5`, where `hand` is a number. */
export function doubtsOfColumns(table: Headed, taken: readonly number[], isChosen: boolean, needs: Needs): string[] {
  const { headings, profile } = table;
  const headingOf = ({ at }: Column): string => simplify(headings[at] ?? '');
  const isUnder = (kind: HeadingKind, column: Column): boolean => HEADINGS[kind].test(headingOf(column));
  const optionOf = (column: Column): string | undefined =>
    needs.options.find((name) => simplify(name) === headingOf(column));
  const others = profile.filter(({ at, isBlank }) => !taken.includes(at) && !isBlank && at < headings.length);
  const doubts = others
    .filter(optionOf)
    .map(
      (column) =>
        `The column ${nameOf(column, table)} is not read. Give "${optionOf(column) ?? ''}" as an option for the whole file, or in each row of JSON Lines. To end this warning, rename the column.`,
    );
  if (isChosen) return doubts;

  const hand = profile.find(
    (column) => taken.includes(column.at) && (isUnder('hand', column) || isUnder('otherHand', column)),
  );
  const hasWholeHands = hand?.isSurelyCards === true;
  const isExplained = (column: Column): boolean => {
    if (optionOf(column) !== undefined || isOtherHeading(headingOf(column))) return true;
    if (column.numbers.length === 0) return false;
    if (isUnder('street', column)) return column.numbersTheRows && hasWholeHands;
    return hasWholeHands || isUnder('hand', column) || (column.at === 0 && headingOf(column) === '');
  };
  const unread = (): Column[] => others.filter((column) => !isExplained(column) && column.readsAsCards);

  if (hand && hand.numbers.length > 0 && (taken.length > 1 || others.some(headingOf))) {
    const doubt = `The column ${nameOf(hand, table)} holds lone numbers, which may number the hands or count their cards.`;
    const numbersDeals = headingOf(hand) === 'hand' && hand.numbers.length > 1;
    if (numbersDeals || taken.length > 1 || cardsInFirstRow(unread()) > 1) throw ambiguous(doubt, table);
    doubts.push(`${doubt} ${NAME_THE_COLUMNS}`);
  }
  // A hand of a fixed size shows by itself that it lacks a card.
  const names = needs.size === undefined ? unread().map((column) => nameOf(column, table)) : [];
  const subject = names.length > 1 ? `columns ${shortList(names)} were` : `column ${shortList(names)} was`;
  return names.length > 0
    ? [...doubts, `The ${subject} not read as cards, and may hold some. ${NAME_THE_COLUMNS}`]
    : doubts;
}

/** For a first row that was taken as cards, and may be a header: `c1,c2,c3` is three clubs, but not above `4,9,K`. */
export function doubtOfFirstRow([first = [], ...below]: Cells, { codec }: Expected): string | undefined {
  const kindOf = (cell: string): 'word' | 'suited' | 'rank' => {
    if (startsWithSuitLetter(cell) || (/^\p{L}/u.test(cell) && cardsInCell(cell, codec) === 0)) return 'word';
    return /[shcd\u2600-\u9fff]/i.test(cell) ? 'suited' : 'rank';
  };
  const at = first.findIndex((cell, column) => {
    const kind = kindOf(cell.trim());
    const cells = below.map((row) => row[column]?.trim() ?? '').filter(Boolean);
    // People mix ways of writing cards, so `4` above a single `4h` says nothing.
    const isTelling = cells.length > Number(kind === 'rank') && kind !== 'suited' && cell.trim() !== '';
    return isTelling && cells.every((other) => kindOf(other) !== kind);
  });
  return at < 0 ? undefined : `The first row is unlike those below it in column ${at + 1}, so it may be a header.`;
}

/** A game deals one player no more: Omaha's four and a board of five. */
const LONGEST_USUAL_HAND = 9;

/** The first doubt about the words of a file of lines. `lacksLength` is for a query that could be given one. */
export function doubtsOfLines(rows: Cells, expected: Expected, lacksLength: boolean): string[] {
  if (expected.size === undefined) checkNoCounts(rows);
  const [first = []] = rows;
  const isHeaded = first.every(expected.codec.isCard) && rows.every((row) => row.length === first.length);
  const doubt =
    rows.length > 1 && first.length > 2 && first.every((word, at) => word === String(at))
      ? "The first row is 0, 1, 2, ..., which may be a data frame's header."
      : (doubtOfItems(rows, expected) ?? (isHeaded ? doubtOfFirstRow(rows, expected) : undefined));
  if (doubt) return [`${doubt} If so, remove it, or name the card columns (--columns). ${IF_ALL_CARDS}`];
  if (!lacksLength || rows.length === 0 || rows.some((row) => row.length <= LONGEST_USUAL_HAND)) return [];
  return [
    `Every line has more than ${LONGEST_USUAL_HAND} cards, and all must be in the run. For a run among them use --length 5, and for one hand of several name its columns (--columns 1,2,3,4,5). ${IF_ALL_CARDS}`,
  ];
}

/** How many rows it takes before a pattern is no longer likely to be chance. */
const FEWEST = { counts: 3, stepsFromStart: 3, steps: 5, rises: 8, suits: 5 };

/** With no header, every item is taken as a card. In `1 K Q`, `2 9 9` and `3 A 5`, the first is more likely a row number. */
export function doubtOfItems(rows: Cells, expected: Expected): string | undefined {
  const columns = profileOf(rows, expected).map((column) => column.numbers);
  const index = areStraightsInOrder(rows) ? -1 : columns.findIndex(countsUp);
  if (index >= 0) return `Item ${index + 1} of each line counts up, so it may be a row number.`;

  const isCount = (numbers: number[]): boolean =>
    (rows.length >= FEWEST.counts || new Set(numbers).size > 1) &&
    rows.every((row, at) => numbers[at] === row.length - 1);
  const count = columns.findIndex(isCount);
  if (count >= 0) return `Item ${count + 1} of each line is the number of cards on it, so it may be a count.`;
  return haveSuitsBetween(columns) ? 'Every other item is at most 4, so it may be a suit.' : undefined;
}

/** As row numbers do: 1 2 3, or 7 8 9 10 11 after a cut, or 1 2 3 1 2 after a join. */
function countsUp(numbers: readonly number[]): boolean {
  const [first = 0] = numbers;
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] ?? 0));
  if (numbers.length >= FEWEST.rises && steps.every((step) => step > 0)) return true;
  const isNext = (step: number, at: number): boolean =>
    step === 1 || (first <= 1 && at > 1 && numbers[at + 1] === first);
  return numbers.length >= (first <= 1 ? FEWEST.stepsFromStart : FEWEST.steps) && steps.every(isNext);
}

/** 1 2 3, 2 3 4, 3 4 5: a list of straights counts up in every column. */
function areStraightsInOrder(rows: Cells): boolean {
  const first = Number(rows[0]?.[0]);
  const isRank = (cell: string, rank: number): boolean =>
    cell === String(rank) || (rank >= TEN && /^[atjqk]$/i.test(cell));
  return rows.every((row, down) => row.every((cell, across) => isRank(cell, first + down + across)));
}

/** As in `1,10,4,13,2,7`, where every other number is within 1 to 4, or 0 to 3, and most of the others are not. */
function haveSuitsBetween(columns: readonly number[][]): boolean {
  const pairs = columns.length >> 1;
  const side = (first: number): number[][] => columns.slice(0, 2 * pairs).filter((_, at) => at % 2 === first);
  const isSuit = (numbers: number[]): boolean =>
    numbers.length > 0 && [0, 1].some((low) => numbers.every((number) => number >= low && number < low + SUITS.length));
  const areSuits = (first: number): boolean =>
    side(first).every(isSuit) &&
    side(first).flat().length >= FEWEST.suits &&
    side(1 - first).filter(isSuit).length < pairs / 2;
  return pairs > 1 && [0, 1].some(areSuits);
}

/** For hands of any size, where a count would pass for a hand of one card. */
function checkNoCounts(rows: Cells): void {
  const countAt = (at: number): number | undefined => readCount(rows[at]?.join(' ') ?? '');
  if (countAt(0) === undefined) return;
  const hasLengths =
    rows.some((row) => row.length > 1) && rows.every((row, at) => row.length <= 1 || countAt(at - 1) === row.length);
  throw new InputError(
    'ambiguous-file',
    hasLengths
      ? 'A line above each hand gives its length. Remove the lines that hold one number, and leave one hand per line.'
      : `The first line is a lone number, which may be a count or a hand of one card. If it is a count, remove it. ${IF_ALL_CARDS}`,
  );
}
