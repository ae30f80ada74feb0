import { InputError, quote } from '../cards/input-error.ts';
import { areNumberedLabels, cardsInCell, startsWithSuitLetter } from './cells.ts';
import { CsvReader, isEmptyRow, type Row } from './csv-reader.ts';
import {
  columnsByChoice,
  columnsByHeading,
  hasCardHeading,
  hasHeadings,
  isPosition,
  type CardColumns,
} from './headings.ts';
import { SEPARATORS, type FileOptions } from './options.ts';

export interface TableLayout extends CardColumns {
  readonly separator: string;
  readonly header: Row | undefined;
  /** How many cells come before the answer in each row of the output. */
  readonly width: number;
  /** The columns are the user's choice, and so need no second-guessing. */
  readonly chosen: boolean;
}

/** The first rows of a file, as they read with one separator. */
interface Reading {
  readonly separator: string;
  readonly rows: readonly Row[];
}

const HEADER_ROWS = 20;
const LIKELY_SEPARATORS = [',', ';', '\t', '|', '，'];

/** Finds the separator, the header and the card columns in the first lines, or undefined if they are not a table. */
export function findLayout(lines: string[], options: FileOptions): TableLayout | undefined {
  const read = (separator: string): Reading => {
    const rows = new CsvReader(separator).read(lines, true).filter((row) => !isEmptyRow(row));
    return { separator, rows: rows.slice(0, HEADER_ROWS) };
  };
  const readings = (options.separator ? [SEPARATORS[options.separator]] : LIKELY_SEPARATORS).map(read);
  const wanted = options.columns?.split(',').map((column) => column.trim());

  if (wanted === undefined) {
    const found = findHeader(readings, hasCardHeading);
    return found && { ...found, ...columnsByHeading(found.header.cells), chosen: false };
  }
  if (wanted.every(isPosition)) {
    const spaced = options.separator === undefined && wanted.some((column) => Number(column) > 1);
    return layoutByPosition(readings, spaced ? read(' ') : readings[0]!, wanted, options.header);
  }
  const found = findHeader(readings, (cells) => hasHeadings(cells, wanted));
  if (found) return { ...found, ...columnsByChoice(found.header.cells, wanted), chosen: true };
  throw new InputError(
    'invalid-field',
    `None of the first ${HEADER_ROWS} rows has the columns ${wanted.map(quote).join(', ')}. The file starts ${quote(lines[0])}.`,
  );
}

function filledCells(row: Row): number {
  return row.cells.filter((cell) => cell.trim() !== '').length;
}

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => score(b) - score(a))[0];
}

function findHeader(
  readings: readonly Reading[],
  isHeader: (cells: readonly string[]) => boolean,
): { separator: string; header: Row; width: number } | undefined {
  const candidates = readings.flatMap(({ separator, rows }) => {
    const [first, ...later] = rows.filter((row) => row.fault === undefined && isHeader(row.cells));
    if (!first) return [];
    // A lone "Cards" may be the title above the real header, as long as no hand comes between the two.
    const between = rows.filter(({ line }) => line > first.line && line < (later[0]?.line ?? 0));
    const isTitle = filledCells(first) === 1 && !between.some(({ cells }) => cells.some(cardsInCell));
    const header = (isTitle ? later[0] : undefined) ?? first;
    return [{ separator, header, width: header.cells.length }];
  });
  return best(candidates, ({ header }) => filledCells(header) + header.cells.length / 1000);
}

function layoutByPosition(
  readings: readonly Reading[],
  fallback: Reading,
  wanted: readonly string[],
  hasHeader: boolean | undefined,
): TableLayout {
  const { columns } = columnsByChoice([], wanted);
  const cardCells = (row: Row): string[] => columns.map((column) => row.cells[column] ?? '');
  const cardsRead = ({ rows }: Reading): number =>
    rows.flatMap(cardCells).reduce((sum, cell) => sum + cardsInCell(cell), 0);

  // In `r1;10,4,5,Q` either mark could separate the cells. The right one finds the most cards.
  const splitting = readings.filter(({ rows }) => rows.filter((row) => row.cells.length > 1).length >= rows.length / 2);
  const { separator, rows } = best(splitting, cardsRead) ?? fallback;

  const widest = Math.max(...rows.map((row) => row.cells.length));
  const beyond = columns.find((column) => column >= widest);
  if (beyond !== undefined) {
    throw new InputError(
      'invalid-field',
      `"columns" names column ${beyond + 1}, but the first rows have only ${widest}.`,
    );
  }
  const header = hasHeader === false ? undefined : headerAboveCards(rows, cardCells, hasHeader);
  const width = Math.max(header?.cells.length ?? widest, Math.max(...columns) + 1);
  return { separator, header, width, columns, oneCardEach: false, chosen: true };
}

function headerAboveCards(
  rows: readonly Row[],
  cardCells: (row: Row) => string[],
  hasHeader: true | undefined,
): Row | undefined {
  const firstHand = rows.findIndex((row) => cardCells(row).some(cardsInCell));
  const above = rows.slice(0, firstHand < 0 ? rows.length : firstHand);
  const header = best(
    above.filter((row) => !row.fault && cardCells(row).every((cell) => cell.trim() !== '')),
    filledCells,
  );
  const [first, second] = rows.slice(Math.max(firstHand, 0));
  if (header !== undefined || first === undefined) return header;
  if (hasHeader) return first;

  if (!areNumberedLabels(cardCells(first))) return undefined;
  if (second && !startsWithSuitLetter(cardCells(second)[0])) return first;
  throw new InputError(
    'ambiguous-file',
    `Line ${first.line} may be a header or a hand. Say whether the file has a header (--header or --no-header).`,
  );
}
