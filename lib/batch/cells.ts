// Takes the cards out of lines and cells, allowing for the habits of spreadsheets and data frames.
// For example, `4.0,5.0,10.0` is the hand 4 5 10, but `4,,10` is refused because a card is missing.
import { KING, type CardObject, type Hand } from '../cards/card.ts';
import type { Codec } from '../cards/codec.ts';
import { InputError, orRefusal, quote } from '../cards/input-error.ts';
import { splitWords } from '../cards/words.ts';
import { isTooLong } from './bytes/lines.ts';

/** This matches 4.0, 4.0e+00 or 4e+00, but no part of a longer run of digits and points. */
const FLOAT = /(?<![\d.])\d+(?:\.\d+(?:e[+-]\d+)?|e[+-]\d+)(?![\d.])/gi;
/** This matches a blank cell before a card: a leading separator, or two separators or tabs in a row. */
const BLANK_THEN_CARD = /(?:^ *[,;，]|[,;，|] *[,;，|]|[^\s,;，] *\t *\t) *[^\s,;，|]/;
/** This matches the `,"",""` that pads a short row of quoted cells. The bound of 100 prevents quadratic time. */
const QUOTED_BLANKS_AT_END = /(?:[,;\t]""){1,100}$/;

/** This matches Excel's delimiter hint, such as `sep=;`. */
export const SEPARATOR_HINT = /^sep=.$/;

export function isBlankRow(line: string): boolean {
  return /^[\s,;，、|"]*$/.test(line) || SEPARATOR_HINT.test(line);
}

/** A `#` starts a comment, unless it starts a spreadsheet error such as `#N/A` or `#DIV/0!`. */
const HASH = '#(?!N/A|[A-Z/0]+[!?])';
const COMMENT_LINE = new RegExp(`^\\s*${HASH}`);
const COMMENT_AT_END = new RegExp(`\\s${HASH}(?![\\d#])`);

export function isComment(line: string): boolean {
  return line.includes('#') && COMMENT_LINE.test(line);
}

export function withoutComment(line: string): string {
  const start = line.includes('#') ? line.search(COMMENT_AT_END) : -1;
  return start < 0 ? line : line.slice(0, start);
}

/** Writes 4.0 and 4.0e+00 as 4. */
export function plainNumbers(text: string): string {
  if (!/[.+]/.test(text)) return text;
  return text.replace(FLOAT, (float) => (Number.isSafeInteger(Number(float)) ? String(Number(float)) : float));
}

/** Normalises a cell that holds one value. A comma there is a decimal comma, so `4,0` becomes `4`. */
export function plainCell(cell: string): string {
  return cell.length <= 2 ? cell : plainNumbers(cell.replace(/^(\d+),(\d+)$/, '$1.$2'));
}

/** Normalises a line or cell that holds a whole hand, and refuses one that could be misread. */
export function handInText(text: string): string {
  if (!/[,;，|\t.+\n]/.test(text)) return text;
  const where = { field: 'cards', text };
  // Two stray quotes make one cell of all the rows between them.
  if (text.includes('\n'))
    throw new InputError('invalid-row', 'The cards run over several lines. Look for a stray quote.', where);
  if (BLANK_THEN_CARD.test(text))
    throw new InputError('invalid-row', 'A card is blank, and other cards follow it.', where);
  if (hasDecimalCommas(text)) {
    throw new InputError(
      'invalid-row',
      'A cell such as "4,0" may be one card or two. Name the card columns (--columns).',
      where,
    );
  }
  return plainNumbers(text.replace(QUOTED_BLANKS_AT_END, ''));
}

/** Detects text such as `4,0;5,0;7`, where semicolons or tabs separate the cells and every comma is in a number. */
function hasDecimalCommas(text: string): boolean {
  const cells = text
    .split(/[;\t]/)
    .map((cell) => cell.trim())
    .filter(Boolean);
  return (
    cells.length > 1 &&
    cells.some((cell) => /^\d+,0+$/.test(cell)) &&
    cells.every((cell) => /^(\d+,\d+|[^,]*)$/.test(cell))
  );
}

/** Gives the hand in a row's card columns. With `oneEach`, no cell may hold more than one card. */
export function handInCells(row: readonly string[], columns: readonly number[], oneEach: boolean): Hand {
  const first = row[columns[0]!]?.trim();
  if (first && columns.length === 1 && !oneEach) return handInText(first);

  const cells = filledCells(row, columns).map(plainCell);
  if (oneEach) return cells;
  const isOneWord = (cell: string): boolean => cell.length <= 2;
  return (cells.every(isOneWord) ? cells : cells.flatMap((cell) => splitWords(handInText(cell)))).join(' ');
}

/** Suits are numbered as in the UCI Poker Hand data set, the usual source of such tables. */
const NUMBERED_SUITS: Readonly<Record<string, string>> = { 1: 'h', 2: 's', 3: 'd', 4: 'c' };

/** Gives the hand in a row that has one column for each card's rank, and another for its suit. */
export function handInPairs(row: readonly string[], ranks: readonly number[], suits: readonly number[]): CardObject[] {
  return filledCells(row, ranks).map((rank, card) => {
    const suit = plainCell(row[suits[card]!]?.trim() ?? '');
    if (!/^\d+$/.test(suit)) return { rank: plainCell(rank), suit };
    if (suit in NUMBERED_SUITS) return { rank: plainCell(rank), suit: NUMBERED_SUITS[suit] };
    throw new InputError(
      'invalid-row',
      `The suit of card ${card + 1}, ${quote(suit)}, is not from 1 to 4. To read the ranks alone, name their columns (--columns).`,
      { field: 'cards', card: card + 1, text: suit },
    );
  });
}

/** R, pandas and databases pad a short hand with these. A `?` is not among them, since it may be an unknown card. */
const PADDING = /^(?:|NA|NaN|NULL|\\N)$/;

/** Gives the card cells without trailing blanks, and refuses any other blank. */
function filledCells(row: readonly string[], columns: readonly number[]): string[] {
  const cells = columns.map((column) => row[column]?.trim() ?? '');
  while (cells.length > 0 && PADDING.test(cells.at(-1)!)) cells.pop();
  if (cells.length === 0)
    throw new InputError('invalid-row', 'The row has no cards: its card cells are blank.', { field: 'cards' });
  const blank = cells.indexOf('');
  if (blank >= 0)
    throw new InputError('invalid-row', `Card ${blank + 1} is blank, and other cards follow it.`, {
      field: 'cards',
      card: blank + 1,
    });
  return cells;
}

/** This matches three numbers joined by slashes or hyphens. They count as a date only if one is above 13. */
const DATE = /(?<![\d/-])\d{1,4}([/-])\d{1,2}\1\d{1,4}(?![\d/-])/g;

export function withoutDates(text: string): string {
  return text.replace(DATE, (date) => (date.split(/[/-]/).some((part) => Number(part) > KING) ? 'date' : date));
}

/** Counts the cards in a cell that looks like a hand, even with typos. Other text, such as "Card 1", gives 0. */
export function cardsInCell(cell: string, { split, isCard }: Codec): number {
  const words = split(plainNumbers(withoutDates(cell)));
  const cards = words.filter(isCard).length;
  return cards > words.length / 2 || (cards > 1 && cards === words.length / 2) ? cards : 0;
}

export function startsWithSuitLetter(cell: string | undefined): boolean {
  return /^\s*[shcd][\datjqk]/i.test(cell ?? '');
}

/** Gives 0 for a hand that cannot be parsed. */
export function countCards(hand: Hand, codec: Codec): number {
  const cards = orRefusal(() => codec.read(typeof hand === 'string' ? handInText(hand) : hand));
  return cards instanceof InputError ? 0 : cards.length;
}

export function readCount(line: string): number | undefined {
  const words = isTooLong(line) ? [] : splitWords(plainNumbers(withoutComment(line)));
  return words.length === 1 && /^\d{1,15}$/.test(words[0]!) ? Number(words[0]) : undefined;
}

/** Recognises the missing-value markers of databases, R and pandas, such as NULL, NA and NaN. */
export function isMissing(cell: string): boolean {
  return /^(?:-*|\?|n\/?a|nan|null|none|\\N)$/i.test(cell);
}
