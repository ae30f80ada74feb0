// The form of a file, from its first lines.
import type { Codec } from '../../cards/codec.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import type { Warned } from '../../cards/warnings.ts';
import { cardsInCell, isBlankRow, isComment, plainNumbers, withoutComment, withoutDates } from '../cells/cells.ts';
import { isCountAndHands, readCount } from '../cells/counted.ts';
import { shortList } from '../csv/headings.ts';
import type { TableLayout } from '../csv/layout.ts';
import type { FileOptions } from '../options.ts';
import { isTooLong, LINE_BREAK } from '../stream/blocks.ts';
import type { Peeked } from '../stream/chunks.ts';
import type { JsonRows } from '../stream/json-splitter.ts';
import { doubtsOfLines } from './doubts.ts';
import { detectJson } from './json.ts';
import { HEADER_ROWS, PROFILED_ROWS, type Expected } from './profile.ts';

/** What a query needs of a file. */
export interface Needs extends Expected {
  readonly name: string;
  /** Rows may be hands in any form, or only JSON requests, or records in JSON or a table. */
  readonly rows: 'hands' | 'requests' | 'records';
  /** A sentence for a header that does not say where the cards are. */
  readonly adviceOnHeadings?: string;
  /** The card columns that the user named. */
  readonly columns: string | undefined;
  /** The headings that a result gains, before `error`. */
  readonly answerHeadings: readonly string[];
  /** Those that a table cannot give row by row. */
  readonly options: readonly string[];
  /** The query takes a `length`, and was given none. */
  readonly lacksLength: boolean;
  readonly mayCountOnOneLine?: boolean | undefined;
}

type Reading =
  | { readonly format: 'jsonl' | 'lines' }
  | { readonly format: 'json'; readonly rows: JsonRows }
  | { readonly format: 'csv'; readonly layout: TableLayout }
  /** `oneLine` is set when hands follow the count on its own line. */
  | { readonly format: 'counted'; readonly oneLine?: { readonly line: number; readonly handSize: number } };

export type Detected = Reading &
  Warned & {
    /** How many lines at the top hold no rows, and are to be passed over. */
    readonly preamble: number;
    /** One of them is a heading. */
    readonly hasHeading?: boolean;
  };

/** How much of a file's start decides its form. */
export const HEAD_BYTES = 256 * 1024;
const HEAD_LINES = 1000;
/** Enough to tell what a line holds. The one line of a counted file may fill the whole head. */
const PROFILED_CHARACTERS = 1000;

/** The form is the first that fits, unless the options name one. */
export async function detectForm({ head, isWholeFile }: Peeked, needs: Needs, options: FileOptions): Promise<Detected> {
  const lines = head.toString().split(LINE_BREAK, HEAD_LINES);
  if (lines.every(isBlankRow) && isWholeFile && lines.length < HEAD_LINES) throw emptyFile();
  // The head may end inside a row, whose start would mislead unless it is already too long for one.
  const isCutShort = !isWholeFile && lines.length < HEAD_LINES && !isTooLong(lines.at(-1)!);
  if (isCutShort) lines.pop();

  const json = asJson(lines, needs, options);
  if (json) return json;
  if (needs.rows === 'requests') {
    throw new InputError('unreadable-file', `A file for ${needs.name} must be JSON Lines: one request per line.`);
  }
  if (needs.rows === 'records' && (options.format ?? 'csv') !== 'csv') {
    throw new InputError('unreadable-file', `A file for ${needs.name} must be a table, such as CSV, or JSON Lines.`);
  }
  return (await asTable(lines, needs, options)) ?? asLines(lines, needs, options);
}

export function emptyFile(except: string = ''): InputError {
  return new InputError('empty-file', `The file is empty${except}.`);
}

function isRow(line: string): boolean {
  return !isBlankRow(line) && !isComment(line);
}

function wordsOf(line: string, codec: Codec): readonly string[] {
  return codec.split(plainNumbers(withoutComment(line.slice(0, PROFILED_CHARACTERS))));
}

function asJson(lines: string[], { codec }: Needs, { format }: FileOptions): Detected | undefined {
  if (format !== undefined && format !== 'json') return format === 'jsonl' ? { format, preamble: 0 } : undefined;
  const isBody = (line: string): boolean => isRow(line) && !line.trimStart().startsWith('//');
  const found = detectJson(lines.filter(isBody), codec);
  const rows = format === 'json' && found !== 'items' ? 'values' : found;
  if (rows === undefined) return undefined;
  if (rows === 'lines') return { format: 'jsonl', preamble: 0 };
  return { format: 'json', rows, preamble: Math.max(0, lines.findIndex(isBody)) };
}

async function asTable(lines: string[], needs: Needs, options: FileOptions): Promise<Detected | undefined> {
  const { format, columns, header, separator } = options;
  if (format !== undefined && format !== 'csv') {
    if (columns === undefined) return undefined;
    throw new InputError('invalid-field', `"columns" is for tables, and does not go with the format ${format}.`);
  }
  const preamble = arffPreamble(lines, columns);
  const mustBeTable = needs.rows === 'records' || header === true || (format ?? columns ?? separator) !== undefined;
  if (!mustBeTable && holdsOnlyHands(lines, needs.codec)) return undefined;

  const { findLayout } = await import('./table.ts');
  // The preamble stays as blank lines, so that the others keep their numbers.
  const rows = lines.map((line, at) => (at < preamble ? '' : line));
  const layout = findLayout(rows, options, needs, mustBeTable);
  return layout && { format: 'csv', layout, preamble, warnings: layout.warnings ?? [] };
}

/** Tells most files of lines from tables without loading the CSV parser. `C1,C2` and `,0,1` could be either. */
function holdsOnlyHands(lines: readonly string[], codec: Codec): boolean {
  const rows = lines.filter((line) => !isBlankRow(line)).slice(0, HEADER_ROWS);
  const mayBeHeader = /^\W*[a-z][01]|^(?:"")?[,;\t|]/i.test(rows[0] ?? '');
  return !mayBeHeader && rows.every((row) => !isComment(row) && wordsOf(row, codec).every(codec.isCard));
}

/** Weka's ARFF declares its columns above the rows, and the last is nearly always a class. */
function arffPreamble(lines: readonly string[], columns: string | undefined): number {
  const attributes = lines.flatMap((line) => /^\s*@attribute\s+(\S+)/i.exec(line)?.[1] ?? []);
  if (attributes.length === 0) return 0;
  if (columns !== undefined) return lines.findIndex((line) => /^\s*@data\b/i.test(line)) + 1;
  throw new InputError(
    'ambiguous-file',
    `The file is ARFF, with the attributes ${shortList(attributes.map(quote))}. Give those that hold cards by position (--columns).`,
  );
}

function asLines(lines: string[], needs: Needs, { format, header }: FileOptions): Detected {
  const { codec, size, name } = needs;
  if (format === 'counted' && size === undefined) {
    throw new InputError('invalid-field', `The counted format is for hands of one size, and ${name} takes any.`);
  }
  const [top = '', next = ''] = lines.filter(isRow);
  const hasHeading = format !== 'lines' && header !== false && isHeading(top, next, codec);
  const preamble = Math.max(0, lines.indexOf(hasHeading ? next : top));
  const rows = lines.slice(preamble).filter(isRow);
  const warnings = hasHeading && !PLAIN_HEADING.test(top) ? [unsureHeading(top, lines)] : [];
  const found = { preamble, hasHeading, warnings };

  const [first] = rows;
  if (size !== undefined && format !== 'lines' && first !== undefined) {
    if (readCount(first) !== undefined) return { ...found, format: 'counted' };
    if (format === 'counted' || (needs.mayCountOnOneLine && rows.length === 1 && isCountAndHands(first, size))) {
      return { ...found, format: 'counted', oneLine: { line: preamble + 1, handSize: size } };
    }
  }
  if (format !== undefined) return { ...found, format: 'lines' };

  const words = rows.slice(0, PROFILED_ROWS).map((row) => wordsOf(row, codec));
  return { ...found, format: 'lines', warnings: [...warnings, ...doubtsOfLines(words, needs, needs.lacksLength)] };
}

/** Any other first line may as well be a hand that went wrong, and then every answer is a line too high. */
const PLAIN_HEADING = /hand|card|poker|niu|牌|牛|\d{4}/i;
const MISSING_VALUE = /^\W*(?:nan|none|null|nil|undefined)\W*$/i;

function unsureHeading(line: string, lines: readonly string[]): string {
  return `Line ${lines.indexOf(line) + 1}, ${quote(line)}, was taken for a heading and has no answer. If it is a row, use --no-header.`;
}

/** It has a word and is no hand, not even a mistyped one such as `AKQJX`, or a spreadsheet's `#VALUE!`. */
function isHeading(line: string, next: string, codec: Codec): boolean {
  const areBothCells = [line, next].every((text) => /[,;\t|]\s*[^\s,;|"]/.test(text));
  if (areBothCells || cardsInCell(next, codec) === 0) return false;
  const isMistyped = MISSING_VALUE.test(line) || /^\s*#|^\W*[AKQJT\d][shcd]?[AKQJT\d]\w*\W*$/.test(line);
  const cards = wordsOf(withoutDates(line), codec).filter(codec.isCard).length;
  return /\p{L}{3}|\p{sc=Han}/u.test(line) && !isMistyped && cardsInCell(line, codec) === 0 && cards < 3;
}
