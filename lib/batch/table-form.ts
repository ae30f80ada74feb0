import type { Hand } from '../cards/card.ts';
import { InputError } from '../cards/input-error.ts';
import { linesOf } from './blocks.ts';
import { cardsInCell, handInCells } from './cells.ts';
import { CsvReader, isEmptyRow, type Row } from './csv-reader.ts';
import { cellWriter } from './csv-writer.ts';
import { tryRow, type Form, type Summary } from './form.ts';
import type { TableLayout } from './table-layout.ts';

export interface TableSettings {
  readonly layout: TableLayout;
  readonly answer: (cards: Hand) => object;
  /** The fields of an answer, a column each. */
  readonly fields: readonly string[];
}

const QUOTE_ADVICE = 'Put quotes around a cell that holds the separator.';

/** The same rows out as in, with a column for each field of the answer and one for an error. */
export class TableForm implements Form {
  private readonly reader: CsvReader;
  private readonly writeCell: (cell: string) => string;
  /** Under a lone "cards" heading, the separators in a row are those of its hand. */
  private readonly rowIsHand: boolean;
  /** A column with no heading, right after the cards. A card there means that the hand has spilt out of its cells. */
  private readonly spillColumn: number | undefined;

  constructor(
    private readonly settings: TableSettings,
    private readonly summary: Summary,
  ) {
    const { separator, header, columns, chosen, oneCardEach } = settings.layout;
    const headings = header?.cells.map((cell) => cell.trim()) ?? [];
    const next = Math.max(...columns) + 1;
    this.reader = new CsvReader(separator);
    this.writeCell = cellWriter(separator);
    this.rowIsHand = header !== undefined && !oneCardEach && next === 1 && headings.length === 1;
    this.spillColumn = !chosen && headings[next] === '' ? next : undefined;
  }

  get linesRead(): number {
    return this.reader.linesRead;
  }

  answer(block: Buffer): Iterable<string> {
    return this.answerRows(this.reader.read(linesOf(block), false));
  }

  finish(): Iterable<string> {
    return this.answerRows(this.reader.read([], true));
  }

  private *answerRows(rows: readonly Row[]): Iterable<string> {
    const { layout, fields } = this.settings;
    const headerLine = layout.header?.line ?? 0;
    for (const row of rows) {
      if (isEmptyRow(row)) continue;
      if (row.line > headerLine) yield this.answerRow(row);
      else if (row.line === headerLine) yield this.writeRow(row.cells, [...fields, 'error']);
      else this.summary.titleRows = (this.summary.titleRows ?? 0) + 1;
    }
  }

  private answerRow(row: Row): string {
    const { layout, fields } = this.settings;
    const cells = this.rowIsHand ? [row.cells.join(layout.separator)] : row.cells;
    const answer = tryRow(this.summary, () => {
      if (row.fault) throw row.fault;
      this.checkFit(cells);
      return this.settings.answer(handInCells(cells, layout.columns, layout.oneCardEach)) as Record<string, Value>;
    });
    if (answer instanceof InputError) {
      return this.writeRow(cells, [...fields.map(() => ''), `line ${row.line}: ${answer.message}`]);
    }
    return this.writeRow(cells, [...fields.map((field) => toCell(answer[field])), '']);
  }

  /** Under `id,cards`, the row `r1,10,4,5,Q` must not be answered as the one card 10. */
  private checkFit(cells: readonly string[]): void {
    const { header, width } = this.settings.layout;
    if (header && cells.length > width && cells.slice(width).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        'invalid-row',
        `The row has ${cells.length} cells, and the header ${width}. ${QUOTE_ADVICE}`,
      );
    }
    if (this.spillColumn !== undefined && cardsInCell(cells[this.spillColumn] ?? '') > 0) {
      throw new InputError(
        'invalid-row',
        `Column ${this.spillColumn + 1} has a card but no heading. Name the card columns (--columns).`,
      );
    }
  }

  /** The added cells stay under their headings: a short row is padded, and a long row's surplus goes last. */
  private writeRow(cells: readonly string[], added: readonly string[]): string {
    const { width, separator } = this.settings.layout;
    const surplus = cells.slice(width);
    const all = Array.from({ length: width }, (_, at) => cells[at] ?? '').concat(
      added,
      surplus.some(Boolean) ? surplus : [],
    );
    return `${all.map(this.writeCell).join(separator)}\n`;
  }
}

type Value = string | number | boolean | (string | number)[] | undefined;

function toCell(value: Value): string {
  return Array.isArray(value) ? value.join(' ') : String(value ?? '');
}
