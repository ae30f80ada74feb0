// Finds which column of a table holds each field of a seat.
import type { Row } from '../../batch/csv.ts';
import type { TableLayout } from '../../batch/detect/header.ts';
import {
  headingForFlag,
  headingsNamed,
  isPosition,
  optionColumns,
  positionsOf,
  shortList,
  simplify,
  withoutAnswers,
} from '../../batch/detect/headings.ts';
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { isBlank } from '../amounts.ts';
import { badMap, FIELDS, type ColumnMap, type Field } from './map.ts';

/** The index of each field's column, if it has one. A game table may take several, such as a room and a number. */
export type Places = Readonly<Record<Exclude<Field, 'table'>, number | undefined> & { table: readonly number[] }>;

/** Synonyms for each field's heading, after `simplify`. They are tried only if the field's own name is absent. */
const OTHER_HEADINGS: Readonly<Partial<Record<Field, RegExp>>> = {
  round: /^(?:round(?:id|no|number)|局[号號]?)$/,
  banker: /^(?:isbanker|[庄莊]家?)$/,
  paid: /^[输輸][赢贏]$/,
  seat: /^(?:seat(?:id|no|number)|座位[号號]?)$/,
  player: /^(?:(?:player|user|玩家)id|玩家)$/,
  stake: /^(?:stakes|bet|betamount|wager|下[注註])$/,
  bid: /^(?:bankerbid|[抢搶][庄莊]倍[数數])$/,
  balance: /^(?:balancebefore|[余餘][额額])$/,
  rules: /^[规規][则則]$/,
};
const TABLE_HEADING = /^(?:(?:table|room)(?:id|no|number)?|[桌房][号號])$/;

/** These options apply only to a whole file, so a column named after one is refused rather than ignored. */
const FILE_OPTIONS = ['cardIds', 'decimals', 'tolerance'];

/** The layout and the number format are inferred from this many rows at the start of a file. */
export const SAMPLED_ROWS = 1000;

export const BANKER = /^(?:true|t|yes|y|x|1(?:[.,]0+)?|banker|dealer|[庄莊]家?|是|wahr|vrai)$/i;

export function textAt({ cells }: Row, place: number | undefined): string {
  return place === undefined ? '' : (cells[place]?.trim() ?? '');
}

/** Gives a cell's trimmed text, or undefined if it is blank or a spelling of null. */
export function valueAt(row: Row, place: number | undefined): string | undefined {
  const text = textAt(row, place);
  return isBlank(text) ? undefined : text;
}

export class Columns {
  readonly warnings: string[] = [];
  readonly places: Places;
  private readonly headings: readonly string[];
  private readonly taken: Set<number>;
  private readonly sample: readonly Row[];

  /** `answerHeadings` are the columns that the audit adds. The input has them too if it is an earlier result. */
  constructor(
    private readonly layout: TableLayout,
    readonly map: ColumnMap,
    private readonly hasBanker: boolean,
    private readonly answerHeadings: readonly string[],
  ) {
    this.headings = layout.header?.cells ?? [];
    this.taken = new Set([...layout.columns, ...(layout.suitColumns ?? [])]);
    this.sample = layout.firstRows.slice(0, SAMPLED_ROWS);
    const fields = FIELDS.filter((field) => hasBanker || (field !== 'banker' && field !== 'bid'));
    // Mapped columns are claimed first, since the map may give a standard heading another meaning.
    const mapped = new Map(fields.filter((field) => map.has(field)).map((field) => [field, this.findMapped(field)]));
    const found = new Map(fields.map((field) => [field, mapped.get(field) ?? this.findByHeading(field)]));
    const places = Object.fromEntries(FIELDS.map((field) => [field, found.get(field)?.[0]])) as unknown as Places;

    const table = found.get('table')!.filter((place) => map.has('table') || !this.cutsRounds(place, places));
    const isAfter = !map.has('balance') && !map.has('balanceAfter') && this.isBalanceAfter(places);
    this.places = { ...places, table, ...(isAfter && { balance: undefined, balanceAfter: places.balance }) };
    this.checkComplete(fields);
  }

  /** Lists the columns that the audit does not read, leaving out any whose simplified heading matches `except`. */
  unread(except?: RegExp): number[] {
    const headings = withoutAnswers(this.headings, this.answerHeadings);
    const all = Array.from({ length: this.layout.width }, (_, at) => at);
    return all.filter(
      (at) => !this.taken.has(at) && headings[at] !== '' && !except?.test(simplify(headings[at] ?? '')),
    );
  }

  /** Names a column for use in --map: by its heading if that is unique and needs no quotes, or else by number. */
  nameInMap(place: number): string {
    return headingForFlag(this.headings, place) ?? String(place + 1);
  }

  describe(place: number): string {
    return `the column ${this.headings[place] === undefined ? place + 1 : quote(this.headings[place])}`;
  }

  private findMapped(field: Field): number[] {
    const given = this.map.get(field)!;
    const isJoined = field === 'table' && headingsNamed(this.headings, given).length === 0;
    return (isJoined ? given.split('+') : [given]).filter(Boolean).map((heading) => {
      const [place, second] = isPosition(heading) ? [Number(heading) - 1] : headingsNamed(this.headings, heading);
      if (place === undefined || place < 0 || place >= this.layout.width)
        throw badMap(`names the column ${quote(heading)} for "${field}", and there is none. ${this.listed()}`, heading);
      if (second !== undefined)
        throw badMap(`names ${quote(heading)}, which heads two columns. Give its position, from 1`, heading);
      this.taken.add(place);
      return place;
    });
  }

  private findByHeading(field: Field): number[] {
    const under = (test: (heading: string) => boolean): number[] =>
      positionsOf(this.headings.map(simplify), test).filter((at) => !this.taken.has(at));
    const named = under((heading) => (field === 'table' ? TABLE_HEADING.test(heading) : heading === field));
    const places = named.length > 0 ? named : under((heading) => OTHER_HEADINGS[field]?.test(heading) === true);
    if (places.length > 1 && field !== 'table') {
      const doubt = `The header has ${places.length} columns for "${field}". Choose one with --map ${field}=${places[0]! + 1}.`;
      if (field !== 'player') throw ambiguousFile(doubt, { field });
      // No payment depends on who the players are.
      this.warnings.push(`${doubt} None was read.`);
      return [];
    }
    for (const place of places) this.taken.add(place);
    return places;
  }

  /** Says whether a column changes within most sampled rounds, as a `table` that names a database table may. */
  private cutsRounds(place: number, { round, banker }: Places): boolean {
    const runs: Row[][] = [];
    for (const row of this.sample) {
      const run = runs.at(-1);
      if (run && valueAt(run[0]!, round) === valueAt(row, round)) run.push(row);
      else runs.push([row]);
    }
    const tablesIn = (run: readonly Row[]): string[] => run.flatMap((row) => valueAt(row, place) ?? []);
    const isOneRound = (run: readonly Row[]): boolean =>
      this.hasBanker
        ? run.filter((row) => BANKER.test(textAt(row, banker))).length === 1
        : tablesIn(run).some((table, _, all) => all.indexOf(table) === all.lastIndexOf(table));
    const cut = runs.filter((run) => new Set(tablesIn(run)).size > 1);
    return cut.length > runs.length / 2 && cut.every(isOneRound);
  }

  /**
   * Says whether `balance` holds the balance after the round. Between two rows of one player, such a balance moves by
   * the second row's payment, while a balance before the round moves by the first row's.
   */
  private isBalanceAfter({ player, balance, paid }: Places): boolean {
    const latest = new Map<string | undefined, Row>();
    let lead = 0;
    for (const row of this.sample) {
      const earlier = latest.get(valueAt(row, player));
      latest.set(valueAt(row, player) ?? '', row);
      if (!earlier || balance === undefined) continue;
      const move = Number(textAt(row, balance)) - Number(textAt(earlier, balance));
      const isMovedBy = (each: Row): number => Number(Math.abs(move - Number(textAt(each, paid))) < 1e-6);
      lead += isMovedBy(row) - isMovedBy(earlier);
    }
    // A file sorted newest first does not mislead: its moves have the opposite sign, and so match neither payment.
    return lead > latest.size / 2 + 2;
  }

  private checkComplete(fields: readonly Field[]): void {
    const [option] = optionColumns(this.headings, FILE_OPTIONS).filter(([, at]) => !this.taken.has(at));
    if (option) {
      const cause = `The column ${quote(this.headings[option[1]])} is named after an option that an audit takes only for the whole file.`;
      throw ambiguousFile(`${cause} Rename it, and give "${option[0]}" as an option.`);
    }
    const needed = (['round', 'banker', 'paid'] as const).filter((field) => fields.includes(field));
    const missing = needed.filter((field) => this.places[field] === undefined);
    if (missing.length === 0) return;
    const pairs = missing.map((field) => `${field}=HEADING`).join();
    const orPot = missing.includes('banker') ? ' For a game with no banker, use --game pot.' : '';
    throw new InputError(
      'missing-field',
      `An audit needs a column for ${missing.map(quote).join(' and ')}. ${this.listed()}. Name your own with --map ${pairs}.${orPot}`,
      { field: missing.join() },
    );
  }

  private listed(): string {
    if (this.headings.length === 0) return 'The file has no header';
    return `The headings are ${shortList(this.headings.filter(Boolean).map(quote))}`;
  }
}
