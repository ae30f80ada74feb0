// Sniffs a table's delimiter, header and card columns. The first rows are split at each likely delimiter, and the split
// with the widest header wins. A header is known by its headings, or as a row of words above the hands.
//   id;cards;note, if any     `;` gives three headings and `,` two, so `;` is the delimiter,
//   r1;10 4 5 Q;late          and the cards are in the second column.
import type { Codec } from '../../cards/codec.ts';
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { best, sum } from '../../niuniu/arithmetic.ts';
import { cardsInCell, isComment, startsWithSuitLetter } from '../cells.ts';
import { CsvReader, filledCells, isEmptyRow, type Row } from '../csv.ts';
import { SEPARATORS, type FileOptions } from '../options.ts';
import { columnsByChoice, HeadedColumns, NAME_THE_COLUMNS, type CardColumns } from './columns.ts';
import { mayBeHeader } from './headerless.ts';
import {
  areNumberedLabels,
  hasCardHeading,
  headingFinder,
  headingsNamed,
  isDataFrameHeader,
  isOtherHeading,
  isPosition,
  shortList,
  simplify,
  withoutAnswers,
  withoutPadding,
} from './headings.ts';
import { HEADER_ROWS, type Expected } from './profile.ts';

export interface TableLayout extends CardColumns {
  readonly format: 'csv';
  readonly separator: string;
  readonly codec: Codec;
  readonly header: Row | undefined;
  readonly firstRows: readonly Row[];
  /** This many cells come before the answer in each row of the output. */
  readonly width: number;
  readonly watched: readonly number[];
  /** When true, answers are written as 8,5 and not 8.5, to suit the spreadsheet that wrote the file. */
  readonly hasDecimalComma: boolean;
}

/** A sample is the first rows of a file, split at one candidate separator. */
interface Sample {
  readonly separator: string;
  readonly rows: readonly Row[];
  /** These are the first HEADER_ROWS rows, among which the header must be. */
  readonly top: readonly Row[];
  readonly header?: Row | undefined;
}

type HeadedSample = Sample & { readonly header: Row };

/** A space is tried only after these, since spaces also separate the cards within a cell. */
const LIKELY_SEPARATORS = [',', ';', '\t', '|', '，'];

/** Gives undefined for a file with no header, unless it `mustBeTable`. Refuses a header that names no cards. */
export function findTable(
  lines: string[],
  options: FileOptions,
  expected: Expected,
  mustBeTable: boolean,
): TableLayout | undefined {
  const { codec } = expected;
  const given = options.separator && SEPARATORS[options.separator];
  const samples = (given ? [given] : LIKELY_SEPARATORS).map((separator) => sampleOf(lines, separator));
  const spaced = (): Sample[] => (given ? [] : [sampleOf(lines, ' ')]);
  const start = `The file starts ${quote(lines[0])}.`;

  const wanted = expected.columns?.split(',').map((column) => column.trim());
  if (wanted?.every(isPosition)) {
    const columns = columnsByChoice([], wanted);
    const cardsRead = ({ top }: Sample): number =>
      sum(top.flatMap(({ cells }) => columns.map((at) => cardsInCell(cells[at] ?? '', codec))));
    // In `r1;10,4,5,Q` either mark could separate the cells. The right one finds the most cards.
    const sample = best(
      samples.filter(({ top }) => splitsMostRows(top)),
      cardsRead,
    );
    const fallback = given ?? (columns.some((at) => at > 0) ? ' ' : ',');
    return byPosition(sample ?? sampleOf(lines, fallback), columns, options.header, expected);
  }
  if (wanted) {
    const isHeader = (cells: readonly string[]): boolean =>
      wanted.every((column) => isPosition(column) || headingsNamed(cells, column).length > 0);
    const sample = findHeader(samples, isHeader, codec) ?? findHeader(spaced(), isHeader, codec);
    if (sample) return byHeadings(sample, expected, wanted);
    const { header } = findHeader(samples, hasCardHeading, codec) ?? findUnknownHeader(samples, codec) ?? {};
    const found = header ? `The headings are ${shortList(filledCells(header).map(quote))}.` : start;
    throw new InputError(
      'invalid-field',
      `None of the first ${HEADER_ROWS} rows has the columns ${wanted.map(quote).join(', ')}. ${found}`,
    );
  }

  const isFrame = (cells: readonly string[]): boolean =>
    isDataFrameHeader(withoutAnswers(cells, expected.answerHeadings));
  const known = findHeader(samples, hasCardHeading, codec) ?? findHeader(samples, isFrame, codec);
  if (known && !isHand(known) && (mustBeTable || !headsLines(known))) return byHeadings(known, expected);
  const other = options.header !== false && (findUnknownHeader(samples, codec) ?? findUnknownHeader(spaced(), codec));
  if (other) return underUnknownHeader(other, expected);
  if (!mustBeTable) return undefined;
  throw new InputError(
    'unreadable-file',
    `The first ${HEADER_ROWS} rows have no "cards", "hand" or "card1" heading. ${start} ${NAME_THE_COLUMNS}`,
  );
}

/** A lone heading such as `Hands` is the title of a file of lines, and not a table's header. */
function headsLines({ header: { cells } }: HeadedSample): boolean {
  return /^(?:hands|手?牌)$/.test(withoutPadding(cells).map(simplify).join());
}

/** Detects a hand that looks like a header: above `s5,c9,h2,d3`, the row `s1,c1,s2,c2` is two aces and two twos. */
function isHand({ header, top }: HeadedSample): boolean {
  return [header, below(header, top)[0]].every((row) => row?.cells.every(startsWithSuitLetter));
}

/** Refuses the table, unless its header is space-separated headings of single cards, such as `card1 card2`. */
function underUnknownHeader(sample: HeadedSample, expected: Expected): TableLayout {
  const { header, rows } = sample;
  const find = headingFinder(header.cells);
  // Spaces cannot mark a blank cell, so the rows must fill the headings exactly.
  const width = Math.max(...below(header, rows).map(({ cells }) => cells.length));
  const fits =
    width >= withoutPadding(withoutAnswers(header.cells, expected.answerHeadings)).length &&
    width <= header.cells.length;
  if (fits && find('card').length + find('suit').length > 1 && hasCardHeading(header.cells))
    return byHeadings(sample, expected);
  const sentences = [
    `Line ${header.line} is a header that does not say where the cards are: ${shortList(filledCells(header).map(quote))}.`,
    filledCells(header).every(expected.codec.isCard) && 'If it is a hand, use --format lines.',
    expected.adviceOnHeadings,
  ];
  throw columnsOf(sample, expected).ambiguous(sentences.filter(Boolean).join(' '));
}

/** Blanks out any answer columns of an earlier run, so that a result file is read just as its input was. */
function columnsOf({ header, rows }: HeadedSample, expected: Expected): HeadedColumns {
  const headings = withoutAnswers(header.cells, expected.answerHeadings);
  const body = below(header, rows).map(({ cells }) =>
    cells.map((cell, at) => (headings[at] === header.cells[at] ? cell : '')),
  );
  return new HeadedColumns(headings, body, expected);
}

function byHeadings(sample: HeadedSample, expected: Expected, wanted?: readonly string[]): TableLayout {
  const { header, top } = sample;
  // Rows above the header are left out, so none of them may be a hand, as when two files have been joined.
  const lost = top.find((row) => row.line < header.line && looksLikeHand(row, expected.codec));
  if (lost) {
    const doubt = `Line ${lost.line} looks like a hand, but the header is on line ${header.line}.`;
    throw ambiguousFile(`${doubt} Move the header to the top, or give the columns by position (--columns).`);
  }
  if (wanted)
    return layoutOf(sample, { columns: columnsByChoice(header.cells, wanted) }, header.cells.length, expected);
  const found = columnsOf(sample, expected).choose();
  // A card right after the hand, under no heading, means that the hand has spilt out of its cells.
  const spill = [Math.max(...found.columns) + 1].filter((next) => header.cells[next]?.trim() === '');
  return layoutOf(sample, { ...found, watched: [...(found.watched ?? []), ...spill] }, header.cells.length, expected);
}

function byPosition(
  sample: Sample,
  columns: number[],
  hasHeader: boolean | undefined,
  expected: Expected,
): TableLayout {
  const widths = sample.top.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const last = Math.max(...columns) + 1;
  const widest = Math.max(0, ...sample.rows.map(({ cells }) => cells.length));
  if (last > widest)
    throw new InputError('invalid-field', `"columns" names column ${last}, but the first rows have only ${widest}.`);
  const header = hasHeader === false ? undefined : headerAbove(columns, sample, hasHeader === true, expected);
  const width = Math.max(header?.cells.length ?? widths[(widths.length - 1) >> 1] ?? 0, last);
  return layoutOf({ ...sample, header }, { columns }, width, expected);
}

function layoutOf(
  { separator, header, rows }: Sample,
  cards: CardColumns,
  width: number,
  { codec }: Expected,
): TableLayout {
  const firstRows = below(header, rows);
  const has = (number: RegExp, except: readonly number[] = []): boolean =>
    firstRows.some(({ cells }) => cells.some((cell, at) => number.test(cell) && !except.includes(at)));
  // A mark before three digits may be a thousands separator, and a comma in a hand separates cards. Neither counts.
  const hasPoints = has(/^\s*[-+]?(?:\d*\.(?!\d{3}\b)|0\.)\d+\s*$/);
  const hasCommas = has(/^\s*[-+]?\d+,(?!\d{3}\b)\d+\s*$/, cards.columns);
  const hasDecimalComma = !hasPoints && (separator === ';' || (separator === '\t' && hasCommas));
  return { format: 'csv', separator, codec, header, firstRows, width, hasDecimalComma, watched: [], ...cards };
}

function sampleOf(lines: string[], separator: string): Sample {
  // A comment that was split at its spaces would pass for a row.
  const text = separator === ' ' ? lines.map((line) => (isComment(line) ? '' : line)) : lines;
  const all = [...new CsvReader(separator).read(text, true)].filter((row) => !isEmptyRow(row));
  const firstPlain = all.findIndex((row) => !isCommentLike(row));
  // NumPy writes its header as a comment, so the last leading comment is kept if it has one cell or a row's width.
  const mayHeadRows = (row: Row, at: number): boolean =>
    firstPlain < 0 ? at === 0 : at === firstPlain - 1 && [1, all[firstPlain]?.cells.length].includes(row.cells.length);
  const rows = all.filter((row, at) => !isCommentLike(row) || mayHeadRows(row, at));
  return { separator, rows, top: rows.slice(0, HEADER_ROWS) };
}

/** A first cell of `#` or `#12`, with other cells after it, belongs to a column of row numbers and is no comment. */
function isCommentLike({ cells: [first = '', ...others] }: Row): boolean {
  return isComment(first) && (others.length === 0 || !/^\s*#\d*\s*$/.test(first));
}

function below(header: Row | undefined, rows: readonly Row[]): Row[] {
  return rows.filter(({ line }) => line > (header?.line ?? 0));
}

function splitsMostRows(rows: readonly Row[]): boolean {
  return rows.filter(({ cells }) => cells.length > 1).length >= rows.length / 2;
}

function findHeader(
  samples: readonly Sample[],
  isHeader: (cells: readonly string[]) => boolean,
  codec: Codec,
): HeadedSample | undefined {
  return widest(samples, ({ top }) => {
    const [first, second] = top.filter((row) => row.fault === undefined && isHeader(row.cells));
    if (!first || !second) return first;
    // "Cards" may be the title above the real header, as long as no hand comes between the two.
    const isTitle = below(first, top.slice(0, top.indexOf(second))).every(
      (row) => filledCells(first).length === 1 && !row.cells.some((cell) => cardsInCell(cell, codec)),
    );
    return isTitle ? second : first;
  });
}

/** Finds a header with unknown headings, such as `game,dealt` above `7,3 4 5`. It must be above every hand. */
function findUnknownHeader(samples: readonly Sample[], codec: Codec): HeadedSample | undefined {
  return widest(samples, ({ top, separator }) => {
    const rows = top.filter((row) => !isCommentLike(row));
    const firstHand = rows.findIndex((row) => looksLikeHand(row, codec));
    const headers = rows.slice(0, Math.max(firstHand, 0) + 1).filter((row) => {
      const body = below(row, top);
      return isRowOfLabels(row, body, codec) && !(separator === ' ' && isSentence(row.cells, body));
    });
    return best(headers.toReversed(), (row) => filledCells(row).length);
  });
}

/** Picks the sample whose header has the most headings, which settles the separator. */
function widest(samples: readonly Sample[], headerOf: (sample: Sample) => Row | undefined): HeadedSample | undefined {
  const found = samples.flatMap((sample) => {
    const header = headerOf(sample);
    return header ? [{ ...sample, header }] : [];
  });
  found.sort((a, b) => b.header.cells.length - a.header.cells.length);
  return best(found, ({ header }) => filledCells(header).length);
}

function isRowOfLabels(row: Row, body: readonly Row[], codec: Codec): boolean {
  const filled = filledCells(row);
  const [next] = body;
  // A title, such as `December,,`, has nothing beyond its first cell.
  if (!next || !splitsMostRows(body) || !row.cells.slice(1).join('').trim()) return false;
  if (areNumberedLabels(filled)) return !startsWithSuitLetter(next.cells[0]);
  const isLabel = (cell: string): boolean => /^\D/.test(cell) && cardsInCell(cell, codec) === 0;
  const labels = filled.filter(isLabel);
  const others = filled.filter((cell) => !isLabel(cell));
  if (others.length === 0) return true;
  // Above `bob,4,5,6`, the row `ann,A,2,3` is only another hand.
  if (labels.length <= filledCells(next).filter(isLabel).length) return false;
  // In `a,b` the first heading is an ace, and in `id,1,2,3` most are ranks.
  if (labels.length > others.length || others.every((cell) => /^[a-z]$/.test(cell))) return true;
  const countsColumns = others.length > 1 && [0, 1].some((from) => others.every((cell, at) => cell === `${from + at}`));
  return labels.some((label) => /\p{L}{2}/u.test(label)) && (countsColumns || labels.length === others.length);
}

/** `Hands from last night` is a title. `first second third` above `3 4 5` fits its columns, and so is a header. */
function isSentence(words: readonly string[], body: readonly Row[]): boolean {
  const isNumbered = [0, 1].some((from) => body.every(({ cells }, at) => cells[0] === `${from + at}`));
  if (areNumberedLabels(words) || (isNumbered && (isOtherHeading(words[0]) || body.length > 1))) return false;
  const capitals = words.filter((word) => /^\p{Lu}/u.test(word)).length;
  return capitals % words.length > 0 || words.length !== Math.max(...body.map(({ cells }) => cells.length));
}

/** A title may seem to hold one or two cards, because of a date or a table's number. */
const FEWEST_CARDS_IN_A_HAND = 3;

function looksLikeHand(row: Row, codec: Codec): boolean {
  const cells = isCommentLike(row) ? [] : row.cells.filter((cell) => !/\d{3}/.test(cell));
  return cells.reduce((sum, cell) => sum + cardsInCell(cell, codec), 0) >= FEWEST_CARDS_IN_A_HAND;
}

/** Finds the header of columns that are given by position. `isKnown` says that there is one. */
function headerAbove(
  columns: readonly number[],
  { top }: Sample,
  isKnown: boolean,
  expected: Expected,
): Row | undefined {
  const cardCells = (row: Row): string[] => columns.map((column) => row.cells[column] ?? '');
  const firstHand = top.findIndex((row) => cardCells(row).some((cell) => cardsInCell(cell, expected.codec)));
  const above = top.slice(0, firstHand < 0 ? top.length : firstHand);
  const header = best(
    above.filter(
      (row) => !row.fault && (hasCardHeading(row.cells) || cardCells(row).every((cell) => cell.trim() !== '')),
    ),
    (row) => filledCells(row).length,
  );
  const [first, ...others] = top.slice(Math.max(firstHand, 0));
  if (header !== undefined || first === undefined) return header;
  if (isDataFrameHeader(first.cells)) return first;
  const hasHeadings = areNumberedLabels(cardCells(first)) || hasCardHeading(first.cells);
  // A header may be shorter than its rows, as R's `a,b` is above `1,K,Q`.
  if (isKnown) return (hasHeadings ? undefined : above.findLast((row) => filledCells(row).length > 1)) ?? first;
  if (hasHeadings && others[0] && !startsWithSuitLetter(cardCells(others[0])[0])) return first;

  const isWordAboveNumbers = (cell: string, at: number): boolean =>
    !columns.includes(at) &&
    /^\p{L}{2}/u.test(cell) &&
    others.length > 0 &&
    others.every(({ cells }) => /^\d+$/.test(cells[at] ?? ''));
  if (
    !hasHeadings &&
    !first.cells.some(isWordAboveNumbers) &&
    !mayBeHeader(
      [first, ...others].map(({ cells }) => cells),
      expected,
    )
  )
    return undefined;
  throw ambiguousFile(
    `Line ${first.line} may be a header or a hand. Say whether the file has a header (--header or --no-header).`,
  );
}
