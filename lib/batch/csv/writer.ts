import type { Row } from './reader.ts';

const FORMULA_SIGNS = '=+\\-@＝＋－＠';
/** A spreadsheet looks past leading white space for a sign. */
const FORMULA = new RegExp(`^(?:\\s*[${FORMULA_SIGNS}]|[\\t\\r\\n])`);
const PLAIN_NUMBER = /^\s*[+-]?(?:\d[\d.,]*|\.\d+)(?:e[+-]?\d+)?%?\s*$/i;

function isFormula(cell: string): boolean {
  return FORMULA.test(cell) && !PLAIN_NUMBER.test(cell);
}

/** A cell as it was before `cellWriter` put an apostrophe in front of it. */
export function withoutApostrophe(cell: string): string {
  return cell.startsWith("'") && isFormula(cell.slice(1)) ? cell.slice(1) : cell;
}

/** Gives a writer for single cells. One that a spreadsheet would run as a formula gets a leading apostrophe. */
export function cellWriter(separator: string): (cell: string) => string {
  const needsQuotes = new RegExp(`["\\n\\r${separator}]`);
  return (cell) => {
    const text = isFormula(cell) ? `'${cell}` : cell;
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
}

/** Writes rows in which the added cells stay under their headings, however long or short the input row was. */
export class CsvWriter {
  private readonly cell: (cell: string) => string;
  /** A line with no quote, and no sign at the start of a cell but that of a plain number, would be written back just as it is. */
  private readonly needsCare: RegExp;

  constructor(
    private readonly separator: string,
    private readonly width: number,
  ) {
    this.cell = cellWriter(separator);
    const formula = `(?:^|[${separator}\\s])(?!-\\d[\\d.]*(?:[${separator}]|$))[${FORMULA_SIGNS}]`;
    this.needsCare = new RegExp(`["${separator === '\t' ? '' : '\\t'}]|${formula}`);
  }

  /** `answer` comes from `cells`. A short row is padded before it, and a long row's surplus goes into its error. */
  row({ cells, text }: Pick<Row, 'cells' | 'text'>, answer: string, error: string = ''): string {
    const { separator, width } = this;
    const isAsRead = text !== undefined && cells.length === width && !this.needsCare.test(text);
    if (isAsRead && error === '') return `${text}${answer}${separator}\n`;

    let line = this.cell(cells[0] ?? '');
    const filled = Math.max(1, Math.min(width, cells.length));
    for (let at = 1; at < filled; at++) line += separator + this.cell(cells[at]!);
    line += separator.repeat(width - filled);
    const surplus = cells.slice(width);
    const note = surplus.some(Boolean) ? `Cells past column ${width}: ${surplus.map(this.cell).join(separator)}` : '';
    return `${line}${answer}${this.cells([error && note ? `${error} ${note}` : error + note])}\n`;
  }

  /** A row with `blanks` empty cells where its answer would be. */
  refusedRow(row: Row, blanks: number, error: string): string {
    return this.row(row, this.separator.repeat(blanks), error);
  }

  /** As `cells`, for our own words and numbers, which need no quotes. */
  plainCells(cells: readonly string[]): string {
    return cells.reduce((text, cell) => text + this.separator + cell, '');
  }

  /** Cells that follow others, each with its separator before it. */
  cells(cells: readonly string[]): string {
    return this.separator + cells.map((cell) => this.cell(cell)).join(this.separator);
  }
}
