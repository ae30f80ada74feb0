import Papa from 'papaparse';
import { InputError } from '../../cards/input-error.ts';
import { SEPARATOR_HINT } from '../cells/cells.ts';
import { isTooLong, MAX_ROW_BYTES, rowTooLong } from '../stream/blocks.ts';
import { withoutApostrophe } from './writer.ts';

export interface Row {
  /** Where the row starts, from 1. */
  readonly line: number;
  /** For a row with a fault, the best that can be made of them. */
  readonly cells: string[];
  /** The line itself, when the row is just that line. */
  readonly text?: string | undefined;
  readonly fault?: InputError;
}

/**
 * Left to itself, Papa Parse lets one stray quote swallow the rest of the file. So a block whose lines are not each a
 * good row is fed to it a line at a time: the line with the quote is a bad row, and reading goes on from the next.
 */
export class CsvReader {
  linesRead = 0;
  /** The lines of a quoted cell that has not closed yet. */
  private waiting: string[] = [];
  /** No quote that opens before this line closes well. Remembering it keeps a file full of them from quadratic time. */
  private hopelessBefore = 0;

  constructor(private readonly separator: string) {}

  get isBetweenRows(): boolean {
    return this.waiting.length === 0;
  }

  read(newLines: string[], isLast: boolean): Row[] {
    // Columns lined up with spaces would otherwise have empty cells between them.
    const tidy = this.separator === ' ' ? newLines.map((line) => line.trim().replace(/ +/g, ' ')) : newLines;
    const lines = this.waiting.concat(tidy);
    const firstLine = this.linesRead - this.waiting.length + 1;
    this.linesRead += newLines.length;
    this.waiting = [];

    const whole = this.parseAll(lines.map((line) => (isTooLong(line) ? '' : line)).join('\n'));
    const isRowALine = whole.errors.length === 0 && whole.data.length === lines.length + 1;

    const rows: Row[] = [];
    for (let at = 0; at < lines.length; at++) {
      const text = lines[at]!;
      const line = firstLine + at;
      if (line === 1 && SEPARATOR_HINT.test(text)) continue;
      if (isTooLong(text)) {
        rows.push({ line, cells: [], fault: rowTooLong() });
        continue;
      }
      const cells = isRowALine ? whole.data[at]! : this.parse(text);
      if (Array.isArray(cells)) {
        rows.push({ line, cells: text.includes("'") ? cells.map(withoutApostrophe) : cells, text });
        continue;
      }
      if (cells === 'open' && line >= this.hopelessBefore) {
        const [last, closed] = this.findClosingLine(lines, at);
        if (closed) {
          const joined = this.parse(lines.slice(at, last + 1).join('\n')) as string[];
          rows.push({ line, cells: joined.map(withoutApostrophe) });
          at = last;
          continue;
        }
        if (last === lines.length && !isLast) {
          this.waiting = lines.slice(at);
          break;
        }
        this.hopelessBefore = firstLine + last;
      }
      const cause = cells === 'open' ? 'A quote is opened and never closed' : 'Text follows a closing quote';
      const fault = new InputError('invalid-row', `${cause}. Inside a quoted cell, write a quote as "".`);
      rows.push({ line, cells: text.split(this.separator), fault });
    }
    return rows;
  }

  private parseAll(text: string): Papa.ParseResult<string[]> {
    // The empty first line keeps Papa Parse from taking a byte-order mark off a row in the middle of the file.
    const result = Papa.parse<string[]>(`\n${text}\n`, { delimiter: this.separator, newline: '\n' });
    result.data.shift();
    return result;
  }

  private parse(text: string): string[] | 'open' | 'malformed' {
    const { data, errors } = this.parseAll(text);
    if (errors.length === 0) return data[0]!;
    return errors[0]!.code === 'MissingQuotes' ? 'open' : 'malformed';
  }

  /** The line at which the search ended, and whether it closed the row. */
  private findClosingLine(lines: readonly string[], start: number): [number, boolean] {
    let bytes = Buffer.byteLength(lines[start]!);
    for (let at = start + 1; at < lines.length; at++) {
      bytes += 1 + Buffer.byteLength(lines[at]!);
      if (bytes > MAX_ROW_BYTES) return [at, false];
      const rest = this.parse(`"${lines[at]!}`);
      if (rest !== 'open') return [at, rest !== 'malformed'];
    }
    return [lines.length, false];
  }
}

export function isEmptyRow({ cells, fault }: Row): boolean {
  return fault === undefined && cells.every((cell) => cell.trim() === '');
}
