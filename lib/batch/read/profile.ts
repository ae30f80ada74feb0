// What the first rows of a file hold, column by column.
import type { Card } from '../../cards/card.ts';
import type { Codec } from '../../cards/codec.ts';
import { MAX_CARDS } from '../../cards/parse.ts';
import { plainCell } from '../cells/cells.ts';

/** What reading must know of a query's cards. */
export interface Expected {
  readonly codec: Codec;
  /** How many cards a hand has, where that is fixed. */
  readonly size: number | undefined;
  readonly highestRank: number;
}

/** A header is looked for no further down. */
export const HEADER_ROWS = 20;
export const PROFILED_ROWS = 100;

const NO_VALUE = /^(?:-+|\?|n\/?a|nan|null|none|\\N|total)$/i;

/** Each test goes by most of the cells, so that a row of totals or a typing mistake changes nothing. */
export class Column {
  readonly isBlank: boolean;
  /** The first that have a value. */
  private readonly cells: readonly string[];

  constructor(
    /** From 0. */
    readonly at: number,
    cells: readonly string[],
    private readonly expected: Expected,
  ) {
    const filled = cells.map((cell) => cell.trim()).filter(Boolean);
    this.isBlank = filled.length === 0;
    this.cells = filled
      .filter((cell) => !NO_VALUE.test(cell))
      .slice(0, PROFILED_ROWS)
      .map(plainCell);
  }

  /** Empty unless it is a column of lone numbers, with no other card among them. */
  get numbers(): number[] {
    const isNumber = (cell: string): boolean => /^\d+$/.test(cell);
    const hasOtherCards = this.cells.some((cell) => !isNumber(cell) && this.cardsOf(cell).length > 0);
    return !hasOtherCards && this.most(isNumber) ? this.cells.filter(isNumber).map(Number) : [];
  }

  get readsAsCards(): boolean {
    return this.most((cell) => this.cardsOf(cell).length > 0);
  }

  get hasSuits(): boolean {
    return this.numbers.length === 0 && this.most((cell) => this.cardsOf(cell)[0]?.suit !== undefined);
  }

  /** Its cells have suits or several cards, and so cannot be counts or scores. A name such as Kat is not three ranks. */
  get isSurelyCards(): boolean {
    const isHand = (cell: string): boolean => this.cardsOf(cell).length > 1 && !/^\w*[a-z]\w*$/.test(cell);
    return this.hasSuits || this.most(isHand);
  }

  /** From 0 or 1, and in steps of one, though it may start again as in files that were joined. */
  get numbersTheRows(): boolean {
    const [first = Infinity, ...others] = this.numbers;
    return first <= 1 && others.every((number, at) => number === first || number === (others[at - 1] ?? first) + 1);
  }

  get cardsInFirstCell(): number {
    return this.cardsOf(this.cells[0] ?? '').length;
  }

  private most(test: (cell: string) => boolean): boolean {
    return this.cells.filter(test).length > this.cells.length / 2;
  }

  private cardsOf(cell: string): readonly Card[] {
    const { codec, highestRank } = this.expected;
    if (cell.length > MAX_CARDS || !codec.split(cell).every(codec.isCard)) return [];
    const cards = codec.read(cell);
    return cards.every(({ rank }) => rank <= highestRank) ? cards : [];
  }
}

/** A column for each cell of the widest row, and at least `width` of them. */
export function profileOf(rows: readonly (readonly string[])[], expected: Expected, width: number = 0): Column[] {
  const columns = Array.from({ length: width }, (): string[] => []);
  for (const row of rows) row.forEach((cell, at) => (columns[at] ??= []).push(cell));
  return columns.map((cells, at) => new Column(at, cells, expected));
}

export function cardsInFirstRow(columns: readonly Column[]): number {
  return columns.reduce((sum, column) => sum + column.cardsInFirstCell, 0);
}
