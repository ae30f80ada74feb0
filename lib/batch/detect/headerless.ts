// Refuses a headerless file whose lines seem to hold anything but one hand each. Every item is taken as a card, so
// `1;3;4;5` above `2;9;10;J`, whose first items number the rows, would otherwise get wrong answers and no error.
import { SUITS, TEN } from '../../cards/card.ts';
import { ambiguousFile } from '../../cards/input-error.ts';
import { cardsInCell, countCards, plainNumbers, readCount, startsWithSuitLetter, withoutComment } from '../cells.ts';
import { SEPARATORS } from '../options.ts';
import { cardsPerRow, most, positions, profileOf, type Cells, type Column, type Expected } from './profile.ts';

/** A line may have one separator between its cells and another within them, so the rarer ones are tried first. */
const OUTER_FIRST = ['semicolon', 'tab', 'pipe', 'comma', 'space'] as const;

/**
 * This says what is above the rows: 'heading' is the title of a file of lines, 'header' is a one-column table's header,
 * 'nothing' means that the user gave --no-header, and 'unknown' means that none was found.
 */
type Above = 'unknown' | 'heading' | 'header' | 'nothing';

export function checkHeaderless(rows: readonly string[], expected: Expected, above: Above): void {
  const { codec, size } = expected;
  const format = above === 'header' ? 'csv' : above === 'heading' ? 'lines --header' : 'lines';
  const ifAllCards = `If each line is one hand, use --format ${format}.`;
  if (size === undefined && above !== 'header') checkNoCountLines(rows, expected, ifAllCards);
  // --columns is suggested only if the file could be a table, with no heading and no comment after a row.
  const mayUseColumns =
    (above === 'unknown' || above === 'nothing') && rows.every((row) => withoutComment(row) === row);
  const lines = rows.map((row) => plainNumbers(withoutComment(row)).trim());
  const isSettled = size !== undefined && most(lines, (line) => countCards(line, codec) === size);

  for (const name of [...OUTER_FIRST, undefined]) {
    const separator = name && SEPARATORS[name];
    if (separator && !most(lines, (line) => line.includes(separator))) continue;
    // People type hands with spaces, so a space-separated first row is never suspected of being a header.
    const mayBeTable = above === 'unknown' && separator !== undefined && separator !== ' ';
    if (isSettled && !mayBeTable) continue;
    const cell = new RegExp(`\\s*"[^"]*"|[^${separator ?? ''}]+`, 'g');
    const cells = lines.map((line) => (separator ? (line.match(cell) ?? []).map(unquoted) : codec.split(line)));
    if (mayBeTable && mayBeHeader(cells, expected)) {
      const message = `The first row may be a header. If it is, use --header. ${ifAllCards}`;
      throw ambiguousFile(message);
    }
    const doubt = isSettled ? undefined : doubtOfCells(cells, expected);
    if (!doubt) continue;
    const flags = `--columns ${doubt.cards.map((at) => at + 1).join()}${name === 'space' ? ' --separator space' : ''}`;
    const advice =
      name && mayUseColumns
        ? `To read ${doubt.instead}, use ${flags}.`
        : 'If so, leave one hand on each line, and nothing else.';
    throw ambiguousFile(`${doubt.cause} ${advice}${countCards(lines[0]!, codec) > 0 ? ` ${ifAllCards}` : ''}`);
  }
}

function unquoted(cell: string): string {
  return cell.trim().replace(/^"(.*)"$/, '$1');
}

/** Where hands may have any size, a count would pass for a hand of one card. */
function checkNoCountLines(rows: readonly string[], { codec }: Expected, ifAllCards: string): void {
  if (readCount(rows[0] ?? '') === undefined) return;
  const sizes = rows.map((row) => countCards(withoutComment(row), codec));
  const hasLengths =
    sizes.some((size) => size > 1) && sizes.every((size, at) => size <= 1 || readCount(rows[at - 1]!) === size);
  throw ambiguousFile(
    hasLengths
      ? 'A line above each hand gives its length. Remove the lines that hold one number, and leave one hand per line.'
      : `The first line is a lone number, which may be a count or a hand of one card. If it is a count, remove it. ${ifAllCards}`,
  );
}

/** Detects a first row that reads as cards but may number the columns, such as a data frame's `0,1,2`. */
export function mayBeHeader([first = [], ...below]: Cells, { codec }: Expected): boolean {
  const [, prefix = '', start = ''] = /^(\p{L}*)(\d+)$/u.exec(first[0]?.trim() ?? '') ?? [];
  const counts = first.length > 1 && first.every((cell, at) => cell.trim() === `${prefix}${Number(start) + at}`);
  if (below.length === 0 || !counts) return false;
  if (prefix) return below.every(([cell]) => !startsWithSuitLetter(cell) && cardsInCell(cell ?? '', codec) > 0);
  const hasSuits = (cells: readonly string[]): boolean => cells.some((cell) => /[shcd\u2600-\u9fff]/i.test(cell));
  return start === '0' ? first.length > 2 : start === '1' && below.length > 1 && below.every(hasSuits);
}

interface Doubt {
  readonly cause: string;
  /** If the doubt is right, these columns hold the cards. `instead` describes them in the error message. */
  readonly cards: readonly number[];
  readonly instead: string;
}

/** A cell with fewer cards may be only part of a hand, as two hole cards are. */
const FEWEST_IN_A_HAND = 3;
const POKER_HAND = 5;

/** Finds the first sign that the rows are not one hand each, such as row numbers, counts or numbered suits. */
export function doubtOfCells(rows: Cells, expected: Expected): Doubt | undefined {
  const isItem = (cell: string): boolean => /^\d*$/.test(cell) || cardsInCell(cell, expected.codec) > 0;
  // Rows with other text are refused one by one, so they cannot get a wrong answer.
  if (!most(rows, (row) => row.every(isItem))) return undefined;
  const profile = profileOf(rows, expected).filter((column) => !column.isBlank);
  const hands = profile.filter((column) => column.cardsPerCell >= FEWEST_IN_A_HAND);
  if (hands.length > 1)
    return { cause: 'Each line seems to hold several hands.', cards: [hands[0]!.at], instead: 'the first of them' };

  const numbers = profile.filter((column) => column.numbers.length > 0);
  const sure = profile.filter((column) => column.isSurelyCards);
  const besides = (others: readonly Column[], cause: string): Doubt => ({
    cause: `Item ${others[0]!.at + 1} of each line ${cause}.`,
    cards: positions(profile.filter((column) => !others.includes(column))),
    instead: 'only the cards',
  });
  const areStray = rows.length > 1 && cardsPerRow(sure) > 1 && numbers.length + sure.length === profile.length;
  if (areStray && numbers.some((column) => column.numbers.some(Boolean)))
    return besides(numbers, 'is a bare number, unlike the cards beside it');

  // A sorted list of hands counts up in its last card too, but keeps its first.
  const isSorted = rows.every((row) => row[0] === rows[0]![0]);
  const mayNumberRows = ({ at, numbers }: Column): boolean =>
    at === 0 || (at === profile.length - 1 && !isSorted) || Math.max(...numbers) > expected.highestRank;
  const index = numbers.filter((column) => mayNumberRows(column) && countsUp(column.numbers));
  if (index.length > 0 && profile.length > index.length && !areStraightsInOrder(rows))
    return besides(index, 'counts up, so it may be a row number');

  const count = numbers.find(({ at, numbers }) => (at === 0 || at === profile.length - 1) && areCounts(numbers, rows));
  if (count) return besides([count], 'is the number of cards on it, so it may be a count');

  const ranks = ranksBetweenSuits(profile);
  if (ranks)
    return { cause: 'Every other item is at most 4, so it may be a suit.', cards: ranks, instead: 'only the ranks' };

  const isLong =
    profile.length > POKER_HAND &&
    profile.length % POKER_HAND === 0 &&
    rows.every((row) => row.length === profile.length);
  if (!expected.lacksLength || !isLong || !most(rows, (row) => hasRepeatedRank(row, expected))) return undefined;
  return {
    cause: `Each line has ${profile.length} cards, so it may hold several hands. To look for a run among them all, use --length 5.`,
    cards: positions(profile.slice(0, POKER_HAND)),
    instead: 'the first hand',
  };
}

/** It takes this many rows before a pattern is unlikely to be chance. */
const FEWEST_ROWS = { counts: 3, stepsFromStart: 3, steps: 5, rises: 8, suits: 5 };

/** Row numbers go 1 2 3, or 7 8 9 10 11 after a cut, or 1 2 3 1 2 after a join, or just rise after a filter. */
function countsUp(numbers: readonly number[]): boolean {
  const [first = 0] = numbers;
  const steps = numbers.slice(1).map((number, at) => number - numbers[at]!);
  if (numbers.length >= FEWEST_ROWS.rises && steps.every((step) => step > 0)) return true;
  const isNext = (step: number, at: number): boolean =>
    step === 1 || (first <= 1 && at > 1 && numbers[at + 1] === first);
  return numbers.length >= (first <= 1 ? FEWEST_ROWS.stepsFromStart : FEWEST_ROWS.steps) && steps.every(isNext);
}

/** A list of straights, such as 1 2 3, 2 3 4 and 3 4 5, counts up in every column. Each may be written high to low. */
function areStraightsInOrder(rows: Cells): boolean {
  const isRank = (cell: string, rank: number): boolean =>
    cell === String(rank) || (rank >= TEN && /^[atjqk]$/i.test(cell));
  return [rows, rows.map((row) => row.toReversed())].some((list) =>
    list.every((row, down) => row.every((cell, across) => isRank(cell, Number(list[0]![0]) + down + across))),
  );
}

function areCounts(numbers: readonly number[], rows: Cells): boolean {
  const isTelling = new Set(rows.map(String)).size >= FEWEST_ROWS.counts || new Set(numbers).size > 1;
  return isTelling && rows.every((row, at) => row.length > 2 && numbers[at] === row.length - 1);
}

/** In `1,10,4,13,2,7`, every other number is within 1 to 4, or 0 to 3, and most of the others are not. */
function ranksBetweenSuits(profile: readonly Column[]): number[] | undefined {
  const pairs = profile.length >> 1;
  const side = (first: number): Column[] => profile.slice(0, 2 * pairs).filter((_, at) => at % 2 === first);
  const isSuit = ({ numbers }: Column): boolean =>
    numbers.length > 0 && [0, 1].some((low) => numbers.every((number) => number >= low && number < low + SUITS.length));
  const suitSide = [0, 1].find(
    (first) =>
      side(first).every(isSuit) &&
      side(first).flatMap(({ numbers }) => numbers).length >= FEWEST_ROWS.suits &&
      side(1 - first).filter(isSuit).length < pairs / 2,
  );
  return pairs > 1 && suitSide !== undefined ? positions(side(1 - suitSide)) : undefined;
}

function hasRepeatedRank(row: readonly string[], { codec }: Expected): boolean {
  const ranks = countCards(row, codec) > 0 ? codec.read(row).flatMap(({ rank }) => rank || []) : [];
  return new Set(ranks).size < ranks.length;
}
