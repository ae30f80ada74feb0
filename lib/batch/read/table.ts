// The layout of a table: its separator, its header and its card columns, with the doubts about them.
import { InputError, quote } from '../../cards/input-error.ts';
import type { Warned } from '../../cards/warnings.ts';
import { best, sum } from '../../niuniu/arithmetic.ts';
import { cardsInCell, startsWithSuitLetter } from '../cells/cells.ts';
import {
  columnsByChoice,
  hasHeadings,
  headingFinder,
  isDataFrameHeader,
  isPosition,
  shortList,
  withoutAnswers,
  withoutPadding,
} from '../csv/headings.ts';
import type { TableLayout } from '../csv/layout.ts';
import { SEPARATORS, type FileOptions } from '../options.ts';
import { ambiguous, cardColumnsOf, hasCardHeading, NAME_THE_COLUMNS, type Headed } from './columns.ts';
import { doubtOfFirstRow, doubtOfItems, doubtsOfColumns } from './doubts.ts';
import { findHeader, findUnknownHeader, headerAbove, looksLikeHand, type HeadedSample } from './header.ts';
import { HEADER_ROWS, PROFILED_ROWS, profileOf } from './profile.ts';
import { below, filledCells, sampleOf, splitsMostRows, type Sample } from './sample.ts';
import type { Needs } from './sniff.ts';

type Layout = TableLayout & Warned;

/** Spaces are tried only after these, since they also part the cards of one cell. */
const LIKELY_SEPARATORS = [',', ';', '\t', '|', '，'];

/** Refuses a header that it does not know, and gives undefined for a file with none, unless that `mustBeTable`. */
export function findLayout(
  lines: string[],
  options: FileOptions,
  needs: Needs,
  mustBeTable: boolean,
): Layout | undefined {
  const { codec } = needs;
  const given = options.separator && SEPARATORS[options.separator];
  const samples = (given ? [given] : LIKELY_SEPARATORS).map((separator) => sampleOf(lines, separator));
  const spaced = (): Sample[] => (given ? [] : [sampleOf(lines, ' ')]);
  const start = `The file starts ${quote(lines[0])}.`;

  const wanted = options.columns?.split(',').map((column) => column.trim());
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
    return byPosition(sample ?? sampleOf(lines, fallback), columns, options.header, needs);
  }
  if (wanted) {
    const isHeader = (cells: readonly string[]): boolean => hasHeadings(cells, wanted);
    const sample = findHeader(samples, isHeader, codec) ?? findHeader(spaced(), isHeader, codec);
    if (sample) return byHeadings(sample, needs, columnsByChoice(sample.header.cells, wanted));
    const names = wanted.map(quote).join(', ');
    const { header } = findHeader(samples, hasCardHeading, codec) ?? findUnknownHeader(samples, codec) ?? {};
    const found = header ? `The headings are ${shortList(filledCells(header).map(quote))}.` : start;
    throw new InputError('invalid-field', `None of the first ${HEADER_ROWS} rows has the columns ${names}. ${found}`);
  }

  const isFrame = (cells: readonly string[]): boolean => isDataFrameHeader(withoutAnswers(cells, needs.answerHeadings));
  const known = findHeader(samples, hasCardHeading, codec) ?? findHeader(samples, isFrame, codec);
  if (known && !isHand(known) && (mustBeTable || !isHeadingOfLines(known))) return byHeadings(known, needs);
  const other = options.header !== false && (findUnknownHeader(samples, codec) ?? findUnknownHeader(spaced(), codec));
  if (other) return underOtherHeader(other, needs);
  if (!mustBeTable) return undefined;
  throw new InputError(
    'unreadable-file',
    `The first ${HEADER_ROWS} rows have no "cards", "hand" or "card1" heading. ${start} ${NAME_THE_COLUMNS}`,
  );
}

/** `Hands` alone above a list makes no table of it. */
function isHeadingOfLines({ header }: HeadedSample): boolean {
  return filledCells(header).length === 1 && headingFinder(header.cells)('otherHand')[0] === 0;
}

/** `s1,c1,s2,c2` above `s5,c9,h2,d3` is two aces and two twos. */
function isHand({ header, top }: HeadedSample): boolean {
  return [header, below(header, top)[0]].every((row) => row?.cells.every(startsWithSuitLetter));
}

/** Refuses it, unless spaces part it into the headings of single cards. */
function underOtherHeader(sample: HeadedSample, needs: Needs): Layout {
  const { header } = sample;
  const table = tableOf(sample, needs);
  const find = headingFinder(header.cells);
  const hasSingleCards = find('card').length + find('suit').length > 1 && hasCardHeading(header.cells);
  // Spaces cannot mark a blank cell, so the rows must fill the headings exactly.
  const width = Math.max(...table.rows.map((cells) => cells.length));
  const fits = width >= withoutPadding(table.headings).length && width <= header.cells.length;
  if (hasSingleCards && fits) return byHeadings(sample, needs);
  const mayBeHand = filledCells(header).every(needs.codec.isCard) ? ' If it is a hand, use --format lines.' : '';
  const advice = needs.adviceOnHeadings ? ` ${needs.adviceOnHeadings}` : '';
  const headings = shortList(filledCells(header).map(quote));
  throw ambiguous(
    `Line ${header.line} is a header that does not say where the cards are: ${headings}.${mayBeHand}${advice}`,
    table,
  );
}

/** The columns of an earlier result lose their headings and their cells, so that they raise no doubt. */
function tableOf({ header, rows }: Sample & Pick<Layout, 'header'>, needs: Needs): Headed & { rows: string[][] } {
  const given = header?.cells ?? [];
  const headings = withoutAnswers(given, needs.answerHeadings);
  const body = below(header, rows).map(({ cells }) =>
    cells.map((cell, at) => (headings[at] === given[at] ? cell : '')),
  );
  return { headings, profile: profileOf(body, needs, headings.length), rows: body.slice(0, PROFILED_ROWS) };
}

function byHeadings(sample: HeadedSample, needs: Needs, chosen?: number[]): Layout {
  const { separator, header, top } = sample;
  // Rows above the header are left out, so none of them may be a hand, as when two files have been joined.
  const lost = top.find((row) => row.line < header.line && looksLikeHand(row, needs.codec));
  if (lost) {
    throw new InputError(
      'ambiguous-file',
      `Line ${lost.line} looks like a hand, but the header is on line ${header.line}. Move the header to the top, or give the columns by position (--columns).`,
    );
  }
  const table = tableOf(sample, needs);
  const found = chosen ? { columns: chosen, oneCardEach: false } : cardColumnsOf(table, needs.size);
  if (!chosen && isDataFrameHeader(table.headings)) checkAllCards(table, found.columns, needs);

  const taken = [...found.columns, ...(found.suitColumns ?? [])];
  const warnings = doubtsOfColumns(table, taken, !!chosen, needs);
  return {
    separator,
    header,
    firstRows: sample.rows,
    width: header.cells.length,
    codec: needs.codec,
    ...found,
    chosen: !!chosen,
    warnings,
  };
}

/** A data frame's own headings say nothing of what is under them. */
function checkAllCards(table: Headed & { rows: string[][] }, taken: readonly number[], needs: Needs): void {
  const columns = table.profile.filter(({ at, isBlank }) => taken.includes(at) && !isBlank);
  const isMixed = columns.some((column) => column.isSurelyCards) && columns.some(({ numbers }) => numbers.length > 0);
  const items = table.rows.map((cells) => taken.map((at) => cells[at] ?? ''));
  if (isMixed || !columns.every((column) => column.readsAsCards) || doubtOfItems(items, needs))
    throw ambiguous("The headings are a data frame's own, and some columns may not hold cards.", table);
}

function byPosition(sample: Sample, columns: number[], hasHeader: boolean | undefined, needs: Needs): Layout {
  const { codec } = needs;
  const widths = sample.top.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const [last, widest] = [Math.max(...columns) + 1, widths.at(-1) ?? 0];
  if (last > widest)
    throw new InputError('invalid-field', `"columns" names column ${last}, but the first rows have only ${widest}.`);

  const header = hasHeader === false ? undefined : headerAbove(columns, sample, hasHeader === true, codec);
  const table = tableOf({ ...sample, header }, needs);
  const isFirstTaken =
    !header && hasHeader === undefined && columns.every((at) => cardsInCell(table.rows[0]?.[at] ?? '', codec));
  const doubt = isFirstTaken && doubtOfFirstRow(table.rows, needs);
  const warnings = doubt
    ? [`${doubt} Say whether it is (--header or --no-header).`]
    : doubtsOfColumns(table, columns, true, needs);
  const width = Math.max(header?.cells.length ?? widths[(widths.length - 1) >> 1] ?? 0, last);
  return {
    separator: sample.separator,
    codec,
    header,
    firstRows: sample.rows,
    width,
    columns,
    oneCardEach: false,
    chosen: true,
    warnings,
  };
}
