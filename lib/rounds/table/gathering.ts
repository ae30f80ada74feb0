// Groups the rows of a table into rounds, in one pass with a bounded reorder buffer. Rounds may be interleaved:
//
//   Round ids of the rows:  7 8 7 8 7   ->   round 7 is rows 1, 3 and 5, and round 8 is rows 2 and 4
//
// Rows wait in a queue, grouped by table and id. Once enough rows have followed the oldest, its round is cut from the
// front of its group. A group holds several rounds if ids restart, or if a round is repeated.
import type { Row } from '../../batch/csv.ts';
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { figure } from '../../cards/wording.ts';
import { MOST_SEATS } from '../../niuniu/types.ts';
import { keptName } from '../round.ts';
import { valueAt, type Columns } from './columns.ts';
import { isRight, type SettledRows, type RoundReader } from './reader.ts';

const MOST_ROWS_APART = 20_000;
/** Buffering is costly, so a correct round waits for only this many rows, until the file proves to be interleaved. */
const NEAR_ROWS = 100;
/** A gap between two rows of a group ends a round if it exceeds this many times the longest span of a round. */
const CLEAR_GAP = 10;
/** This allows a full table that was recorded three times in a row. */
const MOST_COPIED_ROWS = 3 * MOST_SEATS;
/** After this many rounds that lack seats, a file in which most do is refused without reading on. */
const ENOUGH_PARTS = 20;

interface QueuedRow {
  readonly row: Row;
  /** The row's index in the file, from 0. */
  readonly number: number;
  readonly group: RowGroup | undefined;
  /** The row's line of output, which is set once its round is settled. */
  text: string | undefined;
  next: QueuedRow | undefined;
}

interface RowGroup {
  readonly id: string;
  readonly table: string | undefined;
  readonly key: string;
  held: QueuedRow[];
  /** True if the nearby rows made no correct round, so that the group waits for up to MOST_ROWS_APART rows. */
  isWaiting: boolean;
}

export interface Gathered {
  /** Gives a line of the result for each row. `isScattered` says that other rows stood between them. */
  round(outcome: SettledRows, isScattered: boolean): string[];
  refuse(row: Row, error: InputError): string;
  /** Refuses the file if another reading of its columns would make these rows a correct round. */
  doubt(rows: readonly Row[]): void;
}

export class Gathering {
  private readonly groups = new Map<string, RowGroup>();
  private first: QueuedRow | undefined;
  private last: QueuedRow | undefined;
  private rows = 0;
  private isScattered: boolean;
  /** The most rows that a correct round has spanned, from its first row to its last. */
  private longestSpan = MOST_SEATS;
  /** Recent rows that have cards but no round id or no table. A nearby round may be missing them. */
  private nameless: { readonly row: Row; readonly number: number; readonly id: string | undefined }[] = [];
  /** Maps the keys of the first bad rounds to whether each seemed to lack rows. */
  private readonly troubled = new Map<string, boolean>();
  private rounds = 0;
  private parts = 0;
  /** The error message for the first `banker` cell that could not be read. */
  private badRole: string | undefined;

  /** `interleaved` says whether a round's rows may be apart. If it is undefined, that is inferred from the file. */
  constructor(
    private readonly reader: RoundReader,
    private readonly columns: Columns,
    private readonly interleaved: boolean | undefined,
    private readonly gathered: Gathered,
  ) {
    this.isScattered = interleaved === true;
  }

  /** Gives the output that is ready once this row has been read. It keeps the order of the input. */
  add(row: Row): string {
    const group = this.groupOf(row);
    const text = group ? undefined : this.gathered.refuse(row, row.fault ?? blankName());
    const held: QueuedRow = { row, number: this.rows++, group, text, next: undefined };
    group?.held.push(held);
    if (this.first) this.last!.next = held;
    else this.first = held;
    this.last = held;
    return this.release(this.rows);
  }

  finish(): string {
    const text = this.release(Infinity);
    this.checkParts(3);
    return text;
  }

  private groupOf(row: Row): RowGroup | undefined {
    const id = this.reader.idIn(row);
    const above = this.last?.group;
    // A sheet may name the table only in a round's first row.
    const table = this.reader.tableIn(row) ?? (id === above?.id ? above?.table : undefined);
    if ((id === undefined || (table === undefined && above?.table !== undefined)) && this.reader.hasCards(row)) {
      if (this.nameless.length === 2 * NEAR_ROWS) this.nameless.splice(0, NEAR_ROWS);
      this.nameless.push({ row, number: this.rows, id });
    }
    if (id === undefined) return undefined;
    if (above?.id === id && above.table === table && above.held.length > 0) return above;

    const key = table === undefined ? id : `${table}\n${id}`;
    const group = this.groups.get(key) ?? { id, table, key, held: [], isWaiting: false };
    if (this.interleaved !== false) this.groups.set(key, group);
    return group;
  }

  /** `end` is the number of the first row that has not been read. */
  private release(end: number): string {
    let text = '';
    for (let held = this.first; held && (held.text !== undefined || this.settleFirst(held.group!, end));) {
      text += held.text!;
      this.first = held.next;
      // Unlink the row: from V8's old generation, a dead row would keep all later rows alive until a full GC.
      held.next = undefined;
      held = this.first;
    }
    return text;
  }

  /** Settles the group's first round, or gives false if it must wait for more rows. */
  private settleFirst(group: RowGroup, end: number): boolean {
    const ahead = end - group.held[0]!.number;
    if (ahead <= (this.isScattered || group.isWaiting ? MOST_ROWS_APART : NEAR_ROWS)) return false;
    const mayWait = ahead <= MOST_ROWS_APART && this.interleaved !== false;
    const rows = group.held.length <= MOST_SEATS ? group.held.map(({ row }) => row) : [];
    const whole = this.reader.isComplete(rows) ? this.reader.settle(rows, group.table) : undefined;
    const found = whole && isRight(whole) ? whole : this.findRound(group, whole, end, mayWait);
    group.isWaiting = !found;
    if (!found) return false;

    const size = found.rows.length;
    const isFront = found.rows[size - 1] === group.held[size - 1]!.row;
    const taken = isFront ? group.held.splice(0, size) : group.held.filter(({ row }) => found.rows.includes(row));
    if (!isFront) group.held = group.held.filter((held) => !taken.includes(held));
    if (group.held.length === 0) this.groups.delete(group.key);

    const span = spanOf(taken);
    const isScattered = isFront && span > taken.length;
    this.rounds++;
    if (isRight(found) && isScattered) {
      this.isScattered = true;
      this.longestSpan = Math.max(this.longestSpan, span);
    }
    const lines = this.gathered.round(isRight(found) ? found : this.lookInto(found, group, taken), isScattered);
    taken.forEach((held, at) => (held.text = lines[at]));
    return true;
  }

  /** Cuts off the group's first round, or gives undefined to wait for more rows. `whole` is all its rows as one. */
  private findRound(
    group: RowGroup,
    whole: SettledRows | undefined,
    end: number,
    mayWait: boolean,
  ): SettledRows | undefined {
    const { reader } = this;
    const held = group.held.slice(0, 2 * MOST_COPIED_ROWS);
    const rows = held.map(({ row }) => row);
    const settle = (some: readonly Row[]): SettledRows => reader.settle(some, group.table);
    const copy = this.firstCopy(rows);
    if (copy) return settle(copy);

    const gapAfter = (size: number): number => (held[size]?.number ?? end) - held[size - 1]!.number;
    const isRunAt = (start: number): boolean =>
      reader.isComplete(rows.filter((_, at) => at >= start && held[at]!.number - held[start]!.number === at - start));
    const isClear = (size: number): boolean => {
      const span = spanOf(held.slice(0, size));
      if (gapAfter(size) > CLEAR_GAP * Math.max(this.longestSpan, span)) return true;
      return !this.isScattered && span === size && gapAfter(size) > 1 && isRunAt(size);
    };
    // What a cut leaves must be a round too, or else the start of one whose other rows have not been read.
    const leavesRound = (size: number): boolean =>
      end - held.at(-1)!.number < gapAfter(size) ||
      (size + 1 < rows.length && (!reader.hasBanker || rows.slice(size).some((row) => reader.isBanker(row))));
    const isRestRight = (size: number): boolean =>
      sizesUpTo(rows.length - size).some((length) => {
        const rest = rows.slice(size, size + length);
        return reader.isComplete(rest) && isRight(settle(rest));
      });

    const sizes = sizesUpTo(rows.length - 1);
    const cuts = sizes.filter((size) => reader.isComplete(rows.slice(0, size)) && leavesRound(size));
    const clear = cuts.find(isClear);
    // A longer round that is right outweighs a gap, but a shorter one may be right by chance.
    for (const size of cuts.filter((size) => size >= (clear ?? 0)).reverse()) {
      const outcome = settle(rows.slice(0, size));
      if (isRight(outcome) && (size === clear || !mayWait)) return outcome;
    }
    if (mayWait) return undefined;

    // A pot has no banker to show where it ends, so two parts of one that is wrong look like two rounds.
    const isOnePot = !reader.hasBanker && whole?.round !== undefined && !isBalanced(settle(rows.slice(0, clear)));
    const size =
      sizes.find((size) => (cuts.includes(size) || isClear(size)) && isRestRight(size) && size >= (clear ?? 0)) ??
      (isOnePot ? undefined : clear);
    if (size !== undefined) return settle(rows.slice(0, size));
    if (whole) return whole;
    if (rows.length > MOST_SEATS || rows.filter((row) => reader.isBanker(row)).length > 1) this.checkMixed(group, cuts);
    return settle(group.held.map(({ row }) => row));
  }

  /** If every seat occurs equally often, as when a payment was retried, this gives the first row of each seat. */
  private firstCopy(rows: readonly Row[]): Row[] | undefined {
    const rowsLike = (row: Row): Row[] => rows.filter((other) => this.reader.areSameSeat(row, other));
    const copies = rows.length > MOST_COPIED_ROWS ? 0 : rowsLike(rows[0]!).length;
    const isRepeated = copies > 1 && copies < rows.length && rows.every((row) => rowsLike(row).length === copies);
    return isRepeated ? rows.filter((row) => rowsLike(row)[0] === row) : undefined;
  }

  /** Refuses a file whose rounds share an id and cannot be separated. Adjacent rows may be just one bad round. */
  private checkMixed({ id, held }: RowGroup, cuts: readonly number[]): void {
    const { columns, reader } = this;
    const cause = `Several rounds have the id ${quote(id)}, from line ${held[0]!.row.line} on, and their rows cannot be told apart.`;
    // Look for a column, such as a day, that splits nearly every group into parts with a banker and a player.
    const groups = [held, ...[...this.groups.values()].slice(0, NEAR_ROWS / 5).map((group) => group.held)];
    const isPlayable = (rows: readonly Row[]): boolean =>
      rows.length > 1 && (!reader.hasBanker || rows.some((row) => reader.isBanker(row)));
    const apart = columns.unread().find((place) => {
      const parts = groups.map((group) => byValue(group.slice(0, NEAR_ROWS * 10), place));
      return parts[0]!.length > 1 && parts.flat().filter(isPlayable).length >= 0.9 * parts.flat().length;
    });
    if (apart !== undefined) {
      const names = [...columns.places.table, apart].map((place) => columns.nameInMap(place));
      throw ambiguousFile(
        `${cause} If ${columns.describe(apart)} names their tables or days, use --map table=${names.join('+')}.`,
      );
    }
    for (const cut of cuts.toReversed()) this.gathered.doubt(held.slice(0, cut).map(({ row }) => row));
    const { seat, player } = columns.places;
    const hasTwice = (place: number | undefined): boolean =>
      byValue(held.slice(0, NEAR_ROWS), place).some(
        (rows) => rows.length > 1 && valueAt(rows[0]!, place) !== undefined,
      );
    const bankers = held.filter(({ row }) => reader.isBanker(row)).length;
    if (spanOf(held) > held.length || (bankers > 1 && (hasTwice(seat) || hasTwice(player))))
      throw ambiguousFile(
        `${cause} Name the column of their tables or days with --map table=HEADING. If ids only start again, sort the file by time.`,
      );
  }

  /** Checks whether a bad round merely lacks rows, because they had no id or were too far away. */
  private lookInto(outcome: SettledRows, { id, key }: RowGroup, taken: readonly QueuedRow[]): SettledRows {
    const { rows, round } = outcome;
    const isComplete = this.reader.isComplete(rows);
    const reach = this.isScattered ? MOST_ROWS_APART : MOST_SEATS;
    const stray = this.nameless.find(
      (other) =>
        (other.id ?? id) === id &&
        !rows.includes(other.row) &&
        other.number >= taken[0]!.number - reach &&
        other.number <= taken.at(-1)!.number + reach,
    );
    if (stray && (round || !isComplete)) return { rows, error: blankName(), culprit: stray.row };

    const isPart = !isComplete || (round?.query === 'pot' && !isBalanced(outcome));
    const wasPart = this.troubled.get(key);
    if (wasPart !== undefined && (wasPart || isPart))
      throw ambiguousFile(`The rows of round ${quote(id)} are ${this.describeDistance()}`);
    if (this.troubled.size < MOST_ROWS_APART) this.troubled.set(keptName(key), isPart);
    if (!isComplete) this.parts++;
    if (outcome.error?.where?.field === 'banker') this.badRole ??= outcome.error.message;
    this.checkParts(ENOUGH_PARTS);
    return outcome;
  }

  private checkParts(fewest: number): void {
    if (this.parts < fewest || this.parts <= this.rounds / 2) return;
    if (this.badRole)
      throw ambiguousFile(`${this.badRole} That column must say whether the row's own seat is the banker.`);
    const need = this.reader.hasBanker ? `one banker and 1 to ${MOST_SEATS - 1} players` : `2 to ${MOST_SEATS} players`;
    throw ambiguousFile(
      `Most rounds do not have ${need}. Check that every seat has a row. Or else the rows of a round are ${this.describeDistance()}`,
    );
  }

  private describeDistance(): string {
    return this.interleaved === false
      ? 'apart, with other rounds between them. Leave out --no-interleaved.'
      : `more than ${figure(MOST_ROWS_APART)} rows apart. Sort the file by table and round.`;
  }
}

function byValue(held: readonly QueuedRow[], place: number | undefined): Row[][] {
  const parts = new Map<string | undefined, Row[]>();
  for (const { row } of held) parts.set(valueAt(row, place), [...(parts.get(valueAt(row, place)) ?? []), row]);
  return [...parts.values()];
}

function spanOf(held: readonly QueuedRow[]): number {
  return held.at(-1)!.number - held[0]!.number + 1;
}

/** Gives 1, 2, 3 and so on, up to `most` or a full table. */
function sizesUpTo(most: number): number[] {
  return Array.from({ length: Math.min(most, MOST_SEATS) }, (_, at) => at + 1);
}

/** Says whether the payments have the correct total, even if they were shared out wrongly. */
function isBalanced({ round }: SettledRows): boolean {
  return round !== undefined && round.overpaid === round.underpaid;
}

function blankName(): InputError {
  return new InputError('invalid-row', '"round" or "table" is blank. Give it in every row.');
}
