import { readIsBanker, readNumber, readWhole } from '../../audit/cells.ts';
import type { Audit } from '../../audit/definition.ts';
import { Fairness } from '../../audit/fairness.ts';
import { auditRound, type AuditedSeat, type PlayedSeat } from '../../audit/round.ts';
import type { Hand } from '../../cards/card.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import { MOST_SEATS } from '../../niuniu/types.ts';
import { positionsOf, shortList, simplify } from '../csv/headings.ts';
import { handReader, type TableLayout } from '../csv/layout.ts';
import type { Row } from '../csv/reader.ts';
import type { CsvWriter } from '../csv/writer.ts';
import { addWarnings, countAnswered, type Summary } from '../form.ts';
import { plainCell } from './cells.ts';
import type { RowAnswerer } from './table.ts';

/** Each field's other headings, simplified. They count only where its own name is not there. */
const OTHER_HEADINGS = {
  round: /^(?:round(?:id|no|number)|局号|局)$/,
  banker: /^(?:isbanker|庄家?)$/,
  paid: /^输赢$/,
  seat: /^(?:seat(?:id|no|number)|座位号?)$/,
  stake: /^(?:stakes|bet|下注)$/,
  bid: /^(?:bankerbid|抢庄倍数)$/,
  balance: /^(?:balancebefore|余额)$/,
};

type Field = keyof typeof OTHER_HEADINGS;
type Places = Readonly<Record<Field, number | undefined>>;

const REQUIRED: readonly Field[] = ['round', 'banker', 'paid'];
/** A seat's name is kept for the summary, so it must be short. */
const LONGEST_SEAT = 64;

/** Gathers the rows of each round, and writes them once the round has been settled again. */
export class AuditRows implements RowAnswerer {
  readonly headings = ['type', 'net', 'difference'];
  private readonly places: Places;
  private readonly handIn: (row: Row) => Hand;
  private readonly fairness: Fairness;
  /** A file with commas between its cells comes from where the decimal mark is a point. */
  private readonly thousandsMark: string | undefined;
  private readonly counts = { rounds: 0, wrongRounds: 0 };

  private roundId: string | undefined;
  private round: Row[] = [];
  /** Set once a round has too many seats. Its further rows are then refused as they come. */
  private overflow: string | undefined;
  /** Rows that name no round. They belong to the round before them only if it goes on after them. */
  private strays: Row[] = [];
  /** A seat with no round, just above this round. */
  private strayAbove: Row | undefined;
  private readonly cardColumn: number;

  constructor(
    layout: TableLayout,
    private readonly audit: Audit,
    private readonly writer: CsvWriter,
    private readonly summary: Summary,
  ) {
    this.places = findPlaces(layout.header?.cells ?? []);
    this.cardColumn = layout.columns[0]!;
    this.handIn = handReader(layout);
    this.fairness = new Fairness(audit.game, audit.blindBanker);
    this.thousandsMark = layout.separator === ',' ? ',' : undefined;
    addWarnings(summary, { warnings: [...audit.game.warnings] });
  }

  answer(row: Row): string {
    const id = this.cell(row, 'round');
    if (id === '') return this.strays.push(row) > MOST_SEATS ? this.endRound() : '';

    const ended = id === this.roundId ? '' : this.endRound();
    this.roundId = id;
    this.round.push(...this.strays.splice(0), row);
    if (this.round.length > MOST_SEATS) {
      this.overflow ??= `line ${this.round[0]!.line}: The round ${quote(id)} has more than ${MOST_SEATS} seats.`;
    }
    return this.overflow === undefined ? ended : ended + this.refuse(this.round.splice(0), this.overflow);
  }

  finish(): string {
    const last = this.endRound();
    const { fairness, warnings } = this.fairness.report();
    Object.assign(this.summary, this.counts, { fairness });
    if (this.counts.wrongRounds > 0 && this.places.stake === undefined) {
      warnings.push('The file has no "stake" column, so every stake was taken as 1.');
    }
    addWarnings(this.summary, { warnings });
    return last;
  }

  private endRound(): string {
    const strayBelow = this.strays.find(({ cells }) => cells[this.cardColumn]?.trim());
    let text = this.round.length > 0 ? this.settle(this.round.splice(0), this.strayAbove ?? strayBelow) : '';
    this.strayAbove = strayBelow;
    if (this.roundId !== undefined) this.counts.rounds++;
    this.roundId = this.overflow = undefined;
    for (const row of this.strays.splice(0)) {
      text += this.refuse([row], `line ${row.line}: ${(row.fault ?? blankRound()).message}`);
    }
    return text;
  }

  /** A round that does not add up, next to a `stray` seat, may only lack that seat. */
  private settle(rows: readonly Row[], stray: Row | undefined): string {
    let line = rows[0]!.line;
    let seats: AuditedSeat[];
    try {
      const played = rows.map((row) => {
        line = row.line;
        return this.readSeat(row);
      });
      line = rows[0]!.line;
      seats = auditRound(played, this.audit.game);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.refuse(rows, `line ${line}: ${error.message}`);
    }
    const isWrong = seats.some(({ difference }) => difference !== 0);
    if (isWrong && stray) return this.refuse(rows, `line ${stray.line}: ${blankRound().message}`);
    countAnswered(this.summary, rows.length);
    this.fairness.add(seats);
    if (isWrong) this.counts.wrongRounds++;
    const added = seats.map(({ grade, net, difference }) => this.writer.cells([grade.type, `${net}`, `${difference}`]));
    return rows.map((row, at) => this.writer.row(row, added[at]!)).join('');
  }

  private readSeat(row: Row): PlayedSeat {
    const cards = this.audit.codec.read(this.handIn(row));
    if (this.cell(row, 'round') === '') throw blankRound();
    const whole = (field: Field, least: number): number =>
      readWhole(this.cell(row, field), field, this.thousandsMark, least);
    const ifGiven = (field: Field): number | undefined => (this.cell(row, field) === '' ? undefined : whole(field, 0));
    const isBanker = readIsBanker(this.cell(row, 'banker'));
    return {
      owner: `line ${row.line}`,
      name: plainCell(this.cell(row, 'seat')).slice(0, LONGEST_SEAT) || undefined,
      cards,
      isBanker,
      stake: isBanker || this.places.stake === undefined ? 1 : whole('stake', 1),
      bid: ifGiven('bid'),
      balance: ifGiven('balance'),
      paid: readNumber(this.cell(row, 'paid'), 'paid', this.thousandsMark),
    };
  }

  private refuse(rows: readonly Row[], error: string): string {
    this.summary.rows += rows.length;
    this.summary.refused += rows.length;
    return rows.map((row) => this.writer.refusedRow(row, this.headings.length, error)).join('');
  }

  private cell({ cells }: Row, field: Field): string {
    const place = this.places[field];
    return place === undefined ? '' : (cells[place]?.trim() ?? '');
  }
}

function blankRound(): InputError {
  return new InputError('invalid-row', '"round" is blank. Give it in every row.');
}

function findPlaces(headings: readonly string[]): Places {
  const simple = headings.map(simplify);
  const entries = Object.entries(OTHER_HEADINGS).map(([field, others]) => {
    const named = positionsOf(simple, (heading) => heading === field);
    const found = named.length > 0 ? named : positionsOf(simple, (heading) => others.test(heading));
    if (found.length > 1)
      throw new InputError(
        'ambiguous-file',
        `The header has ${found.length} columns for "${field}". Rename all but one.`,
      );
    return [field, found[0]];
  });
  const places = Object.fromEntries(entries) as Places;
  const missing = REQUIRED.filter((field) => places[field] === undefined);
  if (missing.length === 0) return places;
  const present =
    headings.length > 0
      ? `The headings are ${shortList(headings.filter(Boolean).map(quote))}`
      : 'The file has no header';
  throw new InputError('missing-field', `An audit needs a column for ${missing.map(quote).join(' and ')}. ${present}.`);
}
