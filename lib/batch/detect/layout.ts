// Sniffs a file's layout from its first lines. Its format is the first of these that fits:
//   json, jsonl   ["3 4 5", "9 10 J"], or {"cards": "3 4 5"} on each line
//   csv           id,cards above r1,3 4 5
//   lines         3 4 5 on each line; the format is `counted` if the number of hands comes first
import type { Codec } from '../../cards/codec.ts';
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { MAX_CARDS } from '../../cards/parse.ts';
import type { Peeked } from '../bytes/chunks.ts';
import type { JsonRows } from '../bytes/json-items.ts';
import { isTooLong, LINE_BREAK } from '../bytes/lines.ts';
import { cardsInCell, isBlankRow, isComment, plainNumbers, readCount, withoutComment, withoutDates } from '../cells.ts';
import type { FileOptions } from '../options.ts';
import { findTable, type TableLayout } from './header.ts';
import { checkHeaderless } from './headerless.ts';
import { shortList } from './headings.ts';
import { HEADER_ROWS, PROFILED_ROWS, type Expected } from './profile.ts';

export interface LinesLayout {
  readonly format: 'lines' | 'counted';
  readonly hasHeading: boolean;
  readonly firstLines: readonly string[];
  /** This is set when the count and the hands share one line. */
  readonly oneLine?: { readonly line: number; readonly handSize: number };
}

type JsonLayout = { readonly format: 'jsonl' } | { readonly format: 'json'; readonly rows: JsonRows };

/** `preamble` says how many lines at the top hold no rows, and are to be passed over. */
export type Layout = (JsonLayout | TableLayout | LinesLayout) & { readonly preamble: number };

/** This much of a file's start decides its layout. */
export const HEAD_BYTES = 256 * 1024;
const HEAD_LINES = 1000;
/** Only this much of a line is examined, since the single line of a counted file may fill the whole head. */
const PROFILED_CHARACTERS = 1000;

export function detectLayout({ head, isWholeFile }: Peeked, expected: Expected, options: FileOptions): Layout {
  const lines = head.toString().split(LINE_BREAK, HEAD_LINES);
  if (lines.every(isBlankRow) && isWholeFile && lines.length < HEAD_LINES)
    throw new InputError('empty-file', 'The file is empty.');
  // The head may end inside a row. That partial row is dropped, unless it is already over the row limit.
  if (!isWholeFile && lines.length < HEAD_LINES && !isTooLong(lines.at(-1)!)) lines.pop();

  const { name, formats } = expected;
  const json = asJson(lines, expected.codec, options);
  const format = json?.format ?? options.format ?? 'csv';
  if (!formats.includes(format)) {
    const allowed = formats.includes('csv')
      ? 'a table, such as CSV, or JSON Lines'
      : 'JSON Lines: one request per line';
    throw new InputError('unreadable-file', `A file for ${name} must be ${allowed}.`);
  }
  if (options.columns !== undefined && format !== 'csv')
    throw new InputError('invalid-field', `"columns" is for tables, and the file is read as ${format}. Leave it out.`);
  return (
    json ?? (format === 'csv' ? asTable(lines, expected, options) : undefined) ?? asLines(lines, expected, options)
  );
}

function isRow(line: string): boolean {
  return !isBlankRow(line) && !isComment(line);
}

function wordsOf(line: string, codec: Codec): readonly string[] {
  return codec.split(plainNumbers(withoutComment(line.slice(0, PROFILED_CHARACTERS))));
}

function asJson(lines: string[], codec: Codec, { format }: FileOptions): Layout | undefined {
  if (format !== undefined && format !== 'json') return format === 'jsonl' ? { format, preamble: 0 } : undefined;
  const isBody = (line: string): boolean => isRow(line) && !line.trimStart().startsWith('//');
  const found = jsonRowsOf(lines.filter(isBody), codec);
  const rows = format === 'json' && found !== 'items' ? 'values' : found;
  if (rows === undefined) return undefined;
  if (rows === 'lines') return { format: 'jsonl', preamble: 0 };
  return { format: 'json', rows, preamble: Math.max(0, lines.findIndex(isBody)) };
}

/** This matches an array that starts with an object or an array of cards. `[[Qd Jd] [Th]]` is one grouped hand. */
const ARRAY_OF_ROWS = /^\[[\s,]*(?:\{|\[\s*(?:["{\]]|(?:-?\d+|null|NaN|-?Infinity)\s*[,.\]]))/;
/** This matches one hand of card objects: an array whose first item has a rank and no "cards". */
const ARRAY_OF_CARD_OBJECTS = /^\[\s*\{(?![^}]*"cards")[^{}]*"(?:rank|value)"\s*:/i;
/** This matches one pretty-printed hand: its first line ends in the bracket or a comma, and a card comes next. */
const ARRAY_OVER_LINES = /^\[(?:[^\n\]]*,)?[ \t]*\n\s*["\d\]]/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*){0,100}"/g;

/** Says how the rows of a JSON file are laid out, or gives undefined if the file is not JSON. */
function jsonRowsOf(rows: readonly string[], codec: Codec): JsonRows | 'lines' | undefined {
  const text = rows.join('\n').trimStart();
  if (text.startsWith('{')) return isObjectOverLines(rows) ? 'values' : 'lines';
  if (ARRAY_OF_CARD_OBJECTS.test(text)) return 'values';
  if (ARRAY_OF_ROWS.test(text) || isArrayOfHands(text, codec)) return 'items';
  if (ARRAY_OVER_LINES.test(text)) return 'values';
  // A stray first line is one bad row, and does not turn every request below it into one.
  return /^\s*\{\s*"\w+"\s*:/.test(rows[1] ?? '') ? 'lines' : undefined;
}

/** Detects a pretty-printed object. A truncated first row of JSON Lines differs in that no later line closes it. */
function isObjectOverLines(rows: readonly string[]): boolean {
  let depth = 0;
  const closing = rows.findIndex((row) => {
    const marks = row.replace(STRING, '');
    depth += marks.split('{').length - marks.split('}').length;
    return depth <= 0;
  });
  return closing > 0 || (closing < 0 && rows[0]!.trim() === '{');
}

/** `["3 4 5", "9 10 J"]` is two hands, where `["3", "4"]` is one. */
function isArrayOfHands(text: string, codec: Codec): boolean {
  const [, item = ''] = /^\[\s*"([^"\n]*)"\s*[,\]]/.exec(text) ?? [];
  const words = codec.split(item.slice(0, MAX_CARDS));
  return words.length > 1 || (words.length === 1 && codec.isCard(words[0]!) && codec.read(words[0]!).length > 1);
}

function asTable(
  lines: string[],
  expected: Expected,
  { format, separator, ...options }: FileOptions,
): Layout | undefined {
  const preamble = arffPreamble(lines, expected.columns);
  const mustBeTable = !expected.formats.includes('lines') || (format ?? expected.columns ?? separator) !== undefined;
  if (!mustBeTable && holdsOnlyHands(lines, expected.codec)) return undefined;
  // The preamble stays as blank lines, so that the other lines keep their numbers.
  const rows = lines.map((line, at) => (at < preamble ? '' : line));
  const table = findTable(rows, { ...options, separator }, expected, mustBeTable);
  // Under a lone "cards" heading, each whole row is a hand, as in a file of lines.
  if (table?.header?.cells.length === 1 && !mustBeTable) {
    const hands = table.firstRows
      .slice(0, PROFILED_ROWS)
      .map(({ cells }) => cells.join().slice(0, PROFILED_CHARACTERS));
    checkHeaderless(hands.filter(isRow), expected, 'header');
  }
  return table && { ...table, preamble };
}

/** This shortcut skips the header search for most files of lines. `C1,C2` and `,0,1` may still be headers. */
function holdsOnlyHands(lines: readonly string[], codec: Codec): boolean {
  const rows = lines.filter((line) => !isBlankRow(line)).slice(0, HEADER_ROWS);
  const mayBeHeader = /^\W*[a-z][01]|^(?:"")?[,;\t|]/i.test(rows[0] ?? '');
  return !mayBeHeader && rows.every((row) => !isComment(row) && wordsOf(row, codec).every(codec.isCard));
}

/** Counts the lines above the data of a Weka ARFF file. --columns is required: the last column is usually a label. */
function arffPreamble(lines: readonly string[], columns: string | undefined): number {
  const attributes = lines.flatMap((line) => /^\s*@attribute\s+(\S+)/i.exec(line)?.[1] ?? []);
  if (attributes.length === 0) return 0;
  if (columns !== undefined) return lines.findIndex((line) => /^\s*@data\b/i.test(line)) + 1;
  throw ambiguousFile(
    `The file is ARFF, with the attributes ${shortList(attributes.map(quote))}. Give those that hold cards by position (--columns).`,
  );
}

function asLines(lines: string[], expected: Expected, { format, header }: FileOptions): Layout {
  const { codec, size, name } = expected;
  if (format === 'counted' && size === undefined)
    throw new InputError('invalid-field', `The counted format is for hands of one size, and ${name} takes any.`);
  const [top = '', next = ''] = lines.filter(isRow);
  const hasHeading = header ?? (format !== 'lines' && isHeading(top, next, codec));
  const preamble = lines.findIndex(isRow) + Number(hasHeading);
  const rows = lines.slice(Math.max(0, preamble)).filter(isRow);
  const firstLines = rows.slice(0, PROFILED_ROWS).map((row) => row.slice(0, PROFILED_CHARACTERS));
  const found = { preamble: Math.max(0, preamble), hasHeading, firstLines };

  const [first] = rows;
  if (size !== undefined && format !== 'lines' && first !== undefined) {
    if (readCount(first) !== undefined) return { ...found, format: 'counted' };
    if (format === 'counted' || (expected.mayCountOnOneLine && rows.length === 1 && isCountAndHands(first, size))) {
      const line = lines.indexOf(first, found.preamble) + 1;
      return { ...found, preamble: line - 1, format: 'counted', oneLine: { line, handSize: size } };
    }
  }
  if (format === undefined)
    checkHeaderless(firstLines, expected, hasHeading ? 'heading' : header === false ? 'nothing' : 'unknown');
  return { ...found, format: 'lines' };
}

/** Detects the contest form `1 10 4 5 12`, a count and its hands. A very long line may go on past the sample. */
function isCountAndHands(line: string, handSize: number): boolean {
  const [first = '', ...cards] = line.split(/[ \t,;]+/).filter(Boolean);
  const count = readCount(first) ?? 0;
  const hands = cards.length / handSize;
  return hands > 0 && (hands === count || (isTooLong(line) && hands < count));
}

/** A heading mentions cards or is a phrase. Any other word may be a mistyped hand, and is left to be a bad row. */
function isHeading(line: string, next: string, codec: Codec): boolean {
  const areBothCells = [line, next].every((text) => /[,;\t|]\s*[^\s,;|"]/.test(text));
  if (areBothCells || cardsInCell(next, codec) === 0 || cardsInCell(line, codec) > 0) return false;
  const cards = wordsOf(withoutDates(line), codec).filter(codec.isCard).length;
  return cards < 3 && /hand|card|poker|niu|牌|牛|\p{L}{3}.*\d{4}|\p{L}{3}\W+\p{L}{2}/iu.test(line);
}
