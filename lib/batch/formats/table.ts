// Tables: each input row is written back, with a column for each field of the answer and one for an error.
import { isUtf8 } from 'node:buffer';
import type { Hand } from '../../cards/card.ts';
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { encodingFault, linesOf, startOfNextLine } from '../bytes/lines.ts';
import { cardsInCell, handInCells, handInPairs, isComment } from '../cells.ts';
import { CsvReader, CsvWriter, isEmptyRow, type Row } from '../csv.ts';
import type { TableLayout } from '../detect/header.ts';
import { hasCardHeading, simplify, unusedName } from '../detect/headings.ts';
import type { FastPath } from '../fast/scanner.ts';
import { countAnswered, type Summary } from '../summary.ts';

/** Answers the rows below the header. */
export interface RowAnswerer {
  /** The table gains these headings, followed by `error`. */
  readonly headings: readonly string[];
  readonly fastPath?: FastPath | undefined;
  /** Gives the output that is ready once this row has been read. */
  answer(row: Row): string;
  finish?(): Iterable<string>;
}

/** When the fast path takes no row, the general path takes this many bytes, since it is slow line by line. */
const GENERAL_STRETCH_BYTES = 2048;

export class TableFormat {
  private readonly reader: CsvReader;
  private readonly writer: CsvWriter;
  private readonly answerer: RowAnswerer;
  private readonly joined: JoinedFiles;
  /** Under a lone "cards" heading, the separators in a row are those of its hand. */
  private readonly rowIsHand: boolean;

  constructor(
    private readonly layout: TableLayout,
    makeAnswerer: (writer: CsvWriter) => RowAnswerer,
    private readonly summary: Summary,
  ) {
    const { separator, header, columns, suitColumns, oneCardEach, width } = layout;
    this.reader = new CsvReader(separator);
    this.writer = new CsvWriter(separator, width);
    this.answerer = makeAnswerer(this.writer);
    this.joined = new JoinedFiles(layout);
    this.rowIsHand = header?.cells.length === 1 && !oneCardEach && columns.every((column) => column === 0);

    summary.header = header !== undefined;
    summary.columns = columns
      .flatMap((column, card) => (suitColumns ? [suitColumns[card]!, column] : column))
      // A heading such as 0 would pass for a position.
      .map((column) => (/\D/.test(header?.cells[column]?.trim() ?? '') ? header!.cells[column]!.trim() : column + 1));
  }

  get linesRead(): number {
    return this.reader.linesRead;
  }

  *answer(block: Buffer): Iterable<string | Buffer> {
    const { reader } = this;
    const fastPath =
      this.answerer.fastPath?.load(block) && isUtf8(block) && !this.joined.mayHideIn(block)
        ? this.answerer.fastPath
        : undefined;
    for (let start = 0; start < block.length;) {
      let stretch = fastPath && reader.isBetweenRows ? 0 : block.length;
      if (this.joined.isReordered) stretch = block.length;
      else if (fastPath && reader.isBetweenRows && reader.linesRead >= (this.layout.header?.line ?? 0)) {
        const { end, rows, answers } = fastPath.answer(start);
        reader.linesRead += rows;
        countAnswered(this.summary, rows);
        yield answers;
        if (end === block.length) return;
        if (rows === 0) stretch = GENERAL_STRETCH_BYTES;
        start = end;
      }
      const end = startOfNextLine(block, Math.min(start + stretch, block.length - 1));
      yield* this.answerRows(reader.read(linesOf(block.subarray(start, end)), false));
      start = end;
    }
  }

  *finish(): Iterable<string> {
    yield* this.answerRows(this.reader.read([], true));
    yield* this.answerer.finish?.() ?? [];
  }

  /** Gives a row at a time, since one may be slow to answer, or be padded to a very wide header. */
  private *answerRows(rows: Iterable<Row>): Iterable<string> {
    const { layout, summary, joined } = this;
    const headerLine = layout.header?.line ?? 0;
    for (const given of rows) {
      if (isEmptyRow(given)) continue;
      if (given.line < headerLine) summary.titleRows = (summary.titleRows ?? 0) + 1;
      else if (given.line === headerLine) yield this.writeHeader(given);
      else if (!joined.takesHeader(given)) {
        const row = this.rowIsHand ? this.asOneCell(given) : joined.inFirstOrder(given);
        if (!isCommentRow(given, row, layout)) yield this.answerer.answer(row);
      }
    }
  }

  private writeHeader(header: Row): string {
    const fault = encodingFault(header.cells.join());
    if (fault) throw new InputError('unreadable-file', `The header cannot be read. ${fault.message}`);
    const taken = header.cells.map((cell) => cell.trim());
    const added = this.answerer.headings.map((heading) => unusedName(heading, taken));
    return this.writer.row(header, this.writer.cells(added), unusedName('error', taken));
  }

  private asOneCell(row: Row): Row {
    return row.cells.length > 1 ? { ...row, text: undefined, cells: [row.cells.join(this.layout.separator)] } : row;
  }
}

/** Tells a comment from a row that starts with an id such as `#12`. */
function isCommentRow({ cells: [first = ''] }: Row, { cells }: Row, { columns, width, codec }: TableLayout): boolean {
  if (!isComment(first)) return false;
  const isId = /^\s*#\S+$/.test(first) && cells.length >= width && !columns.includes(0);
  return (
    !isId &&
    (isComment(cells[columns[0]!] ?? '') || columns.every((column) => cardsInCell(cells[column] ?? '', codec) === 0))
  );
}

/** Handles the repeated headers of concatenated files, and puts later rows into the first header's column order. */
class JoinedFiles {
  private readonly headings: readonly string[];
  /** A row that this does not match cannot be a header, which spares nearly all rows a closer look. */
  private readonly cardHeading: RegExp;
  /** This is the header's text, if it reads as cards yet has a letter or a leading blank to tell it from a hand. */
  private readonly handLike: string | undefined;
  /** This maps each column of the first header to its position in the latest. It is undefined while they agree. */
  private order: readonly number[] | undefined;

  constructor(private readonly layout: TableLayout) {
    this.headings = layout.header?.cells.map(simplify) ?? [];
    const { cells = [], text = '' } = layout.header ?? {};
    this.handLike = this.hasCards(cells) && /\p{L}|^\W/u.test(text) ? text : undefined;
    const own = layout.header?.cells[layout.columns[0]!]?.trim().replace(/[^\p{L}\d]/gu, '.') ?? 'card';
    this.cardHeading = new RegExp(`${own}|card|hand|牌`, 'i');
  }

  /** A header such as `,0,1,2` reads as a hand, and so the fast path would answer it. */
  mayHideIn(block: Buffer): boolean {
    const { handLike } = this;
    return (
      handLike !== undefined &&
      (block.includes(`\n${handLike}`) || block.subarray(0, handLike.length).includes(handLike))
    );
  }

  get isReordered(): boolean {
    return this.order !== undefined;
  }

  /** Says whether the row is a repeated header, and if so adopts its column order. */
  takesHeader({ cells, text = cells.join(), line }: Row): boolean {
    const { headings, layout } = this;
    if (headings.length === 0 || !this.cardHeading.test(text)) return false;
    if (text !== this.handLike && this.hasCards(cells)) return false;
    // The second file's byte-order mark may stand before a quote, which then stays in the cell.
    const again = cells.map((cell) => simplify(cell.replace(/["\ufeff]/g, '')));
    const unknown = again.filter((heading) => heading !== '' && !headings.includes(heading));
    if (unknown.length > 0) {
      const isHeader =
        hasCardHeading(cells) &&
        !cells.some((cell) => /^\W*\d/.test(cell)) &&
        again.some((heading) => heading && headings.includes(heading));
      if (!isHeader) return false;
      const doubt = `Line ${line} is another header, with the new heading ${quote(cells[again.indexOf(unknown[0]!)])}.`;
      throw ambiguousFile(`${doubt} Give each part as a file of its own.`);
    }
    if (!layout.columns.some((at) => again.includes(headings[at]!))) return false;

    const order = headings.map((heading) => {
      const place = again.indexOf(heading);
      // The match is crossed out, so that a duplicate heading finds its next occurrence.
      if (place >= 0) again[place] = '\n';
      return place;
    });
    this.order = order.every((place, at) => place === at || (place < 0 && headings[at] === '' && at >= cells.length))
      ? undefined
      : order;
    return true;
  }

  private hasCards(cells: readonly string[]): boolean {
    return this.layout.columns.every((at) => cardsInCell(cells[this.order?.[at] ?? at] ?? '', this.layout.codec) > 0);
  }

  inFirstOrder(row: Row): Row {
    const { order } = this;
    if (!order) return row;
    const surplus = row.cells.filter((_, at) => !order.includes(at));
    return { ...row, text: undefined, cells: [...order.map((place) => row.cells[place] ?? ''), ...surplus] };
  }
}

/** Gives the hand in a row, and refuses a row that does not fit the layout. */
export function handInRow({ cells, fault }: Row, layout: TableLayout): Hand {
  if (fault) throw fault;
  const { header, width, columns, suitColumns, oneCardEach = false, watched, codec } = layout;
  const hasCard = (column: number): boolean => cardsInCell(cells[column] ?? '', codec) > 0;
  // Under `id,cards`, the row `r1,10,4,5,Q` must not be answered as the one card 10.
  const isTooWide =
    cells.length > width &&
    (header
      ? cells.slice(width).some((cell) => cell.trim() !== '')
      : hasCard(columns.length === 1 ? columns[0]! + 1 : columns.includes(width - 1) ? width : -1));
  if (isTooWide) {
    const cause = `The row has ${cells.length} cells, and ${header ? 'the header' : 'most have'} ${width}.`;
    throw new InputError('invalid-row', `${cause} Put quotes around a cell that holds the separator.`);
  }
  const stray = watched.find(hasCard);
  if (stray !== undefined)
    throw new InputError(
      'invalid-row',
      `Column ${stray + 1} has a card, but is not known to be part of the hand. Name the card columns (--columns).`,
    );
  return suitColumns ? handInPairs(cells, columns, suitColumns) : handInCells(cells, columns, oneCardEach);
}
