import { shortList } from '../../batch/csv/headings.ts';
import type { Row } from '../../batch/csv/reader.ts';
import type { CsvWriter } from '../../batch/csv/writer.ts';
import { addWarnings, countAnswered, countRefused, type Summary } from '../../batch/form.ts';
import type { RowAnswerer } from '../../batch/forms/table.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import { MOST_SEATS } from '../../niuniu/types.ts';
import { Ledger } from '../ledger.ts';
import type { AuditOptions } from '../options.ts';
import { isPaidWrongly, type AuditedRound, type RecordedSeat } from '../round.ts';
import { settleAgain } from '../settle.ts';
import { ANSWER_HEADINGS } from '../task.ts';
import { blankRound, type AuditColumns } from './columns.ts';
import { RoundRules } from './round-rules.ts';
import { roundOfSeats } from './round.ts';

/** A full table that was recorded three times in a row. */
const MOST_ROWS_WITH_ONE_ID = 3 * MOST_SEATS;
/** The first wrong rounds are enough to show which columns hold numbers. */
const WRONG_ROWS_LOOKED_AT = 200;

/** Gathers the rows of each round, and writes them once the round has been settled again. */
export class AuditRows implements RowAnswerer {
  readonly headings = ANSWER_HEADINGS;
  private readonly ledger: Ledger;
  private readonly rules: RoundRules;
  private readonly unreadNumbers = new Set<string>();
  private wrongRows = 0;

  private roundId: string | undefined;
  private rows: Row[] = [];
  /** Set once a round has far too many seats. Its further rows are then refused as they come. */
  private overflow: string | undefined;
  /** Rows that name no round. They belong to the round before them only if it goes on after them. */
  private strays: Row[] = [];
  /** A seat with no round, just above this round. */
  private strayAbove: Row | undefined;

  constructor(
    private readonly columns: AuditColumns,
    options: AuditOptions,
    private readonly writer: CsvWriter,
    private readonly summary: Summary,
  ) {
    this.ledger = new Ledger(options, columns.amounts);
    this.rules = new RoundRules(options);
    addWarnings(summary, columns);
  }

  answer(row: Row): string {
    const id = this.columns.valueIn(row, 'round');
    if (id === undefined) return this.strays.push(row) > MOST_SEATS ? this.endRound() : '';

    const ended = id === this.roundId ? '' : this.endRound();
    this.roundId = id;
    this.rows.push(...this.strays.splice(0), row);
    if (this.rows.length > MOST_ROWS_WITH_ONE_ID)
      this.overflow ??= `line ${this.rows[0]!.line}: ${tooManySeats(id).message}`;
    return this.overflow === undefined ? ended : ended + this.refuse(this.rows.splice(0), this.overflow).join('');
  }

  finish(): string {
    const last = this.endRound();
    const { summary, warnings } = this.ledger.report();
    Object.assign(this.summary, summary);
    const causes = [
      summary.wrongRounds > 0 &&
        !this.columns.has('stake') &&
        'The file has no "stake" column, so every stake was taken as 1.',
      this.unreadNumbers.size > 0 &&
        `A round was paid wrongly, and these columns of numbers were not read: ${shortList([...this.unreadNumbers])}. If one is a stake, a bid or a balance, name it in "map", as in --map balance=HEADING.`,
    ];
    const others = [causes.filter(Boolean).join(' '), ...this.rules.warnings];
    addWarnings(this.summary, { warnings: [...warnings, ...others.filter(Boolean)] });
    return last;
  }

  private endRound(): string {
    const id = this.roundId ?? '';
    const strayBelow = this.strays.find((row) => this.columns.hasCards(row));
    const rows = this.rows.splice(0);
    const lines: string[] = [];
    for (const copy of this.copiesIn(rows)) {
      const written = this.settle(id, copy, this.strayAbove ?? strayBelow);
      copy.forEach((row, at) => (lines[rows.indexOf(row)] = written[at]!));
    }
    let text = lines.join('');
    if (this.overflow !== undefined) this.ledger.addRefused();
    this.strayAbove = strayBelow;
    this.roundId = this.overflow = undefined;
    for (const row of this.strays.splice(0))
      text += this.refuse([row], `line ${row.line}: ${(row.fault ?? blankRound()).message}`).join('');
    return text;
  }

  /** Rows with one id are one round, unless every seat is there equally often, as when a payment was retried. */
  private copiesIn(rows: readonly Row[]): (readonly Row[])[] {
    const [first] = rows;
    if (!first) return [];
    const rowsLike = (row: Row): Row[] => rows.filter((other) => this.columns.areSameSeat(row, other));
    const copies = rowsLike(first).length;
    const isRepeated = copies > 1 && copies < rows.length && rows.every((row) => rowsLike(row).length === copies);
    if (!isRepeated) return [rows];
    return Array.from({ length: copies }, (_, copy) => rows.filter((row) => rowsLike(row)[copy] === row));
  }

  /** A round that does not add up, next to a `stray` seat, may only lack that seat. */
  private settle(id: string, rows: readonly Row[], stray: Row | undefined): string[] {
    let culprit = rows[0]!;
    try {
      if (rows.length > MOST_SEATS) throw tooManySeats(id);
      const seats = rows.map((row, at) => {
        culprit = row;
        return this.columns.readSeat(row, at);
      });
      culprit = rows[0]!;
      const [round, answers] = this.audit(id, seats, rows);
      if (isPaidWrongly(round)) {
        culprit = stray ?? culprit;
        if (stray) throw blankRound();
        this.lookForCauses(rows);
      }
      this.ledger.add(round);
      countAnswered(this.summary, rows.length);
      return rows.map((row, at) => this.writer.row(row, answers[at]!));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.ledger.addRefused();
      return this.refuse(rows, `line ${culprit.line}: ${error.message}`);
    }
  }

  /** The round, and the cells that each of its rows gains. */
  private audit(id: string, played: readonly RecordedSeat[], rows: readonly Row[]): [AuditedRound, string[]] {
    const { amounts, hasBanker } = this.columns;
    const game = this.rules.gameFor(rows.map((row) => this.columns.valueIn(row, 'rules')));
    addWarnings(this.summary, game);
    const places = played.flatMap(({ place }, at) =>
      this.columns.valueIn(rows[at]!, 'seat') === undefined ? [] : place!,
    );
    const round = settleAgain(id, roundOfSeats(played, places, game, hasBanker), amounts);
    const cells = round.seats.map(({ hand, net, difference }) =>
      this.writer.plainCells([game.types[hand!.level]!, amounts.toText(net), amounts.toText(difference!)]),
    );
    return [round, cells];
  }

  private lookForCauses(rows: readonly Row[]): void {
    if (this.wrongRows > WRONG_ROWS_LOOKED_AT) return;
    this.wrongRows += rows.length;
    for (const name of rows.flatMap((row) => this.columns.unreadNumbersIn(row))) this.unreadNumbers.add(name);
  }

  private refuse(rows: readonly Row[], error: string): string[] {
    countRefused(this.summary, rows.length);
    return rows.map((row) => this.writer.refusedRow(row, this.headings.length, error));
  }
}

function tooManySeats(id: string): InputError {
  return new InputError('invalid-row', `The round ${quote(id)} has more than ${MOST_SEATS} seats.`, {
    field: 'round',
    text: id,
  });
}
