import { isUtf8 } from 'node:buffer';
import { cardsInCell } from '../cells/cells.ts';
import { unusedName, withoutPadding } from '../csv/headings.ts';
import { isCommentRow, type TableLayout } from '../csv/layout.ts';
import { CsvReader, isEmptyRow, type Row } from '../csv/reader.ts';
import { CsvWriter } from '../csv/writer.ts';
import type { FastPath } from '../fast/fast-path.ts';
import { addWarnings, countAnswered, type Form, type Summary } from '../form.ts';
import { linesOf, startOfNextLine } from '../stream/blocks.ts';

/** What becomes of the rows below the header. */
export interface RowAnswerer {
  /** The headings that the table gains, before `error`. */
  readonly headings: readonly string[];
  readonly fastPath?: FastPath | undefined;
  /** The output that is ready once this row has been read. */
  answer(row: Row): string;
  finish(): string;
}

/** When the fast path gives way at once, the general one takes this much, since it is slow a line at a time. */
const GENERAL_STRETCH_BYTES = 2048;

/** The same rows out as in, with a column for each field of the answer and one for an error. */
export class TableForm implements Form {
  private readonly reader: CsvReader;
  private readonly writer: CsvWriter;
  private readonly answerer: RowAnswerer;
  /** Under a lone "cards" heading, the separators in a row are those of its hand. */
  private readonly rowIsHand: boolean;
  private readonly headings: readonly string[];

  constructor(
    private readonly layout: TableLayout,
    makeAnswerer: (writer: CsvWriter) => RowAnswerer,
    private readonly summary: Summary,
  ) {
    const { separator, header, columns, oneCardEach, width } = layout;
    this.reader = new CsvReader(separator);
    this.writer = new CsvWriter(separator, width);
    this.answerer = makeAnswerer(this.writer);
    this.headings = withoutPadding(header?.cells ?? []).map(plainHeading);
    this.rowIsHand = header?.cells.length === 1 && !oneCardEach && columns.every((column) => column === 0);
  }

  get linesRead(): number {
    return this.reader.linesRead;
  }

  *answer(block: Buffer): Iterable<string | Buffer> {
    const { reader } = this;
    const fastPath = this.answerer.fastPath?.load(block) && isUtf8(block) ? this.answerer.fastPath : undefined;
    for (let start = 0; start < block.length;) {
      let stretch = fastPath && reader.isBetweenRows ? 0 : block.length;
      if (fastPath && reader.isBetweenRows && reader.linesRead >= (this.layout.header?.line ?? 0)) {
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
    yield this.answerer.finish();
  }

  /** A row at a time, since one may be slow to answer, or be padded to a very wide header. */
  private *answerRows(rows: readonly Row[]): Iterable<string> {
    const { layout, summary } = this;
    const headerLine = layout.header?.line ?? 0;
    for (const row of rows) {
      if (isEmptyRow(row)) continue;
      if (row.line < headerLine) summary.titleRows = (summary.titleRows ?? 0) + 1;
      else if (row.line === headerLine) yield this.writeHeader(row);
      else if (!isCommentRow(row, layout) && !this.repeatsHeader(row))
        yield this.answerer.answer(this.rowIsHand ? this.asOneCell(row) : row);
    }
  }

  /** As where files were joined. Headings in another order cannot be passed over, since the columns would be misread. */
  private repeatsHeader({ cells, line }: Row): boolean {
    const { headings, layout } = this;
    // Not by the first cell, which may have the second file's byte order mark. Most rows fail by the length alone.
    const cell = cells[headings.length > 1 ? 1 : 0]?.trim() ?? '';
    if (!headings.some((heading) => heading.length === cell.length && heading === cell.toLowerCase())) return false;
    const again = withoutPadding(cells).map((cell) => plainHeading(cell).replaceAll('"', ''));
    if (again.length !== headings.length || !again.every((heading) => headings.includes(heading))) return false;
    // Headings such as C1 and C2 are cards too.
    if (layout.columns.every((at) => cardsInCell(cells[at] ?? '', layout.codec) > 0)) return false;
    if (again.every((heading, at) => heading === headings[at])) return true;
    const doubt = `Line ${line} has the headings in another order, so the rows below it may be misread. Give each part as a file of its own.`;
    addWarnings(this.summary, { warnings: [doubt] });
    return false;
  }

  private writeHeader(header: Row): string {
    const taken = header.cells.map((cell) => cell.trim());
    const added = this.answerer.headings.map((heading) => unusedName(heading, taken));
    return this.writer.row(header, this.writer.cells(added), unusedName('error', taken));
  }

  private asOneCell(row: Row): Row {
    return row.cells.length > 1 ? { ...row, text: undefined, cells: [row.cells.join(this.layout.separator)] } : row;
  }
}

function plainHeading(cell: string): string {
  return cell.trim().toLowerCase();
}
