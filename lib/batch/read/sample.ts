// The first rows of a file, cut at one separator.
import { isComment } from '../cells/cells.ts';
import { CsvReader, isEmptyRow, type Row } from '../csv/reader.ts';
import { HEADER_ROWS } from './profile.ts';

export interface Sample {
  readonly separator: string;
  readonly rows: readonly Row[];
  /** The first of them, among which the header is. */
  readonly top: readonly Row[];
}

export function sampleOf(lines: string[], separator: string): Sample {
  // Cut at its spaces, a comment would pass for a row.
  const text = separator === ' ' ? lines.map((line) => (isComment(line) ? '' : line)) : lines;
  const all = new CsvReader(separator).read(text, true).filter((row) => !isEmptyRow(row));
  const firstPlain = all.findIndex((row) => !isCommentLike(row));
  // NumPy writes its header as a comment, so the last one above the rows stays if it is one cell or as wide as they are.
  const mayBeHeader = (row: Row, at: number): boolean =>
    firstPlain < 0 ? at === 0 : at === firstPlain - 1 && [1, all[firstPlain]?.cells.length].includes(row.cells.length);
  const rows = all.filter((row, at) => !isCommentLike(row) || mayBeHeader(row, at));
  return { separator, rows, top: rows.slice(0, HEADER_ROWS) };
}

/** A lone `#` heads a column of row numbers, and `#12` is one of them. */
export function isCommentLike({ cells: [first = '', ...others] }: Row): boolean {
  return isComment(first) && (others.length === 0 || !/^\s*#\d*\s*$/.test(first));
}

export function below(header: Row | undefined, rows: readonly Row[]): Row[] {
  return rows.filter(({ line }) => line > (header?.line ?? 0));
}

export function splitsMostRows(rows: readonly Row[]): boolean {
  return rows.filter(({ cells }) => cells.length > 1).length >= rows.length / 2;
}

export function filledCells({ cells }: Row): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}
