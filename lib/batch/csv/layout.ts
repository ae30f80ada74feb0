import type { Hand } from '../../cards/card.ts';
import type { Codec } from '../../cards/codec.ts';
import { InputError } from '../../cards/input-error.ts';
import { cardsInCell, handInCells, handInPairs, isComment } from '../cells/cells.ts';
import type { Row } from './reader.ts';

export interface CardColumns {
  /** Positions from 0, in the order of the cards. */
  readonly columns: readonly number[];
  readonly oneCardEach: boolean;
  /** Where `columns` hold only ranks: the column of each one's suit. */
  readonly suitColumns?: readonly number[];
}

export interface TableLayout extends CardColumns {
  readonly separator: string;
  readonly codec: Codec;
  readonly header: Row | undefined;
  /** Those that the layout was found from, with any header. */
  readonly firstRows: readonly Row[];
  /** How many cells come before the answer in each row of the output. */
  readonly width: number;
  /** The columns are the user's choice, and so need no second-guessing. */
  readonly chosen: boolean;
}

/** In a table, a row may also start with an id such as `#12`. */
export function isCommentRow({ cells }: Row, { columns, width, codec }: TableLayout): boolean {
  const [first = ''] = cells;
  if (!isComment(first)) return false;
  if (columns.includes(0)) return true;
  const isId = /^\s*#\S+$/.test(first) && cells.length >= width;
  return !isId && columns.every((column) => cardsInCell(cells[column] ?? '', codec) === 0);
}

/** Gives a reader for the hand in a row, which refuses a row that does not fit the layout. */
export function handReader(layout: TableLayout): (row: Row) => Hand {
  const { columns, suitColumns, oneCardEach } = layout;
  const spillColumn = spillColumnOf(layout);
  return ({ cells, fault }) => {
    if (fault) throw fault;
    checkFit(cells, layout, spillColumn);
    return suitColumns ? handInPairs(cells, columns, suitColumns) : handInCells(cells, columns, oneCardEach);
  };
}

/** A column with no heading, right after the cards. A card there means that the hand has spilt out of its cells. */
export function spillColumnOf({ header, columns, chosen }: TableLayout): number | undefined {
  const next = Math.max(...columns) + 1;
  return !chosen && header?.cells[next]?.trim() === '' ? next : undefined;
}

/** Under `id,cards`, the row `r1,10,4,5,Q` must not be answered as the one card 10. */
function checkFit(cells: readonly string[], layout: TableLayout, spillColumn: number | undefined): void {
  const { header, width, columns, codec } = layout;
  const hasCard = (column: number): boolean => cardsInCell(cells[column] ?? '', codec) > 0;
  const isTooWide =
    cells.length > width &&
    (header ? cells.slice(width).some((cell) => cell.trim() !== '') : columns.length === 1 && hasCard(columns[0]! + 1));
  if (isTooWide) {
    throw new InputError(
      'invalid-row',
      `The row has ${cells.length} cells, and ${header ? 'the header' : 'most have'} ${width}. Put quotes around a cell that holds the separator.`,
    );
  }
  if (spillColumn !== undefined && hasCard(spillColumn)) {
    throw new InputError(
      'invalid-row',
      `Column ${spillColumn + 1} has a card but no heading. Name the card columns (--columns).`,
    );
  }
}
