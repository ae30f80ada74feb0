// Which of the first rows is a header: by its headings, by its words, or by having no cards where the cards are.
import type { Codec } from '../../cards/codec.ts';
import { InputError } from '../../cards/input-error.ts';
import { best } from '../../niuniu/arithmetic.ts';
import { cardsInCell, startsWithSuitLetter } from '../cells/cells.ts';
import { areNumberedLabels, isDataFrameHeader, isOtherHeading } from '../csv/headings.ts';
import type { Row } from '../csv/reader.ts';
import { hasCardHeading } from './columns.ts';
import { below, filledCells, isCommentLike, splitsMostRows, type Sample } from './sample.ts';

export type HeadedSample = Sample & { readonly header: Row };

export function findHeader(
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

/** A header whose headings we do not know, such as `game,dealt` above `7,3 4 5`. It stands above every hand. */
export function findUnknownHeader(samples: readonly Sample[], codec: Codec): HeadedSample | undefined {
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

/** In `id;cards;note, if any` a semicolon finds three headings and a comma two, so the semicolon is the separator. */
function widest(samples: readonly Sample[], headerOf: (sample: Sample) => Row | undefined): HeadedSample | undefined {
  const found = samples.flatMap((sample) => {
    const header = headerOf(sample);
    return header ? [{ ...sample, header }] : [];
  });
  found.sort((a, b) => b.header.cells.length - a.header.cells.length);
  return best(found, ({ header }) => filledCells(header).length);
}

function isRowOfLabels(row: Row, body: readonly Row[], codec: Codec): boolean {
  const [filled, [next]] = [filledCells(row), body];
  // A title, such as `December,,`, has nothing beyond its first cell.
  if (!next || !splitsMostRows(body) || !row.cells.slice(1).join('').trim()) return false;
  if (areNumberedLabels(filled)) return !startsWithSuitLetter(next.cells[0]);
  const isLabel = (cell: string): boolean => /^\D/.test(cell) && cardsInCell(cell, codec) === 0;
  const [labels, others] = [filled.filter(isLabel), filled.filter((cell) => !isLabel(cell))];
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

/** Fewer could be a date or a table's number in a title. */
const FEWEST_CARDS_IN_A_HAND = 3;

export function looksLikeHand(row: Row, codec: Codec): boolean {
  const cells = isCommentLike(row) ? [] : row.cells.filter((cell) => !/\d{3}/.test(cell));
  return cells.reduce((sum, cell) => sum + cardsInCell(cell, codec), 0) >= FEWEST_CARDS_IN_A_HAND;
}

/** For columns that are given by position. `isKnown` says that there is a header. */
export function headerAbove(
  columns: readonly number[],
  { top }: Sample,
  isKnown: boolean,
  codec: Codec,
): Row | undefined {
  const cardCells = (row: Row): string[] => columns.map((column) => row.cells[column] ?? '');
  const firstHand = top.findIndex((row) => cardCells(row).some((cell) => cardsInCell(cell, codec)));
  const above = top.slice(0, firstHand < 0 ? top.length : firstHand);
  const header = best(
    above.filter((row) => !row.fault && cardCells(row).every((cell) => cell.trim() !== '')),
    (row) => filledCells(row).length,
  );
  const [first, second] = top.slice(Math.max(firstHand, 0));
  if (header !== undefined || first === undefined) return header;
  if (isDataFrameHeader(first.cells)) return first;
  const mayBeHeadings = areNumberedLabels(cardCells(first)) || hasCardHeading(first.cells);
  // A header may be shorter than its rows, as R's `a,b` is above `1,K,Q`.
  if (isKnown) return (mayBeHeadings ? undefined : above.findLast((row) => filledCells(row).length > 1)) ?? first;
  if (!mayBeHeadings) return undefined;
  if (second && !startsWithSuitLetter(cardCells(second)[0])) return first;
  throw new InputError(
    'ambiguous-file',
    `Line ${first.line} may be a header or a hand. Say whether the file has a header (--header or --no-header).`,
  );
}
