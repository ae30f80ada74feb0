// Rules out misreadings of a table before a round is called wrong. If one cannot be ruled out, the file is refused.
import type { Row } from '../../batch/csv.ts';
import { ambiguousFile, quote } from '../../cards/input-error.ts';
import { MissingTerms, otherDecimals, OtherReadings, type Reading } from '../readings.ts';
import { keptName, type CheckedRound } from '../round.ts';
import { MOST_RULE_SETS } from '../rule-sets.ts';
import { SAMPLED_ROWS, textAt, valueAt, type Columns, type Places } from './columns.ts';
import { isRight, isRightFor, type SettledRows, type RoundReader } from './reader.ts';

type Rows = readonly Row[];

/** The optional columns that affect a payment, each with the words that messages use for it. */
const ROLES = { stake: 'stake', bid: 'bid', balance: 'balance', balanceAfter: 'balance after the round' } as const;
type GuessedField = keyof typeof ROLES;
type Guess = readonly (readonly [role: GuessedField, place: number])[];

const LOOKS_LIKE_A_NUMBER = /^\+? ?[\d.][\d.,'’\s]*$/;
/** Matches the simplified headings of time and id columns, whose numbers are not amounts. `edat` ends `created_at`. */
const NOT_AN_AMOUNT = /(?:time|timestamp|date|day|edat|(?<!b|pa)id|[时時][间間])$|^ts$/;
/** Only this many columns are tried in combination, since the number of guesses grows as the cube of it. */
const MOST_COMBINED_COLUMNS = 12;
const MOST_GUESSES = 1000;

export class TableDoubts {
  private readonly others: OtherReadings<Rows>;
  private readonly places: Places;
  /** Unknown `rules` values that are taken to mean --rules, because a round that had them was right under it. */
  private readonly provenRules = new Set<string>();
  readonly missing = new MissingTerms();

  constructor(
    private readonly reader: RoundReader,
    private readonly columns: Columns,
    private readonly given: { readonly rules: boolean; readonly decimals: boolean },
  ) {
    this.places = columns.places;
    this.others = new OtherReadings(reader.sampleRounds(), isRightFor(reader), () => this.findReadings());
  }

  /** `isScattered` says that the round's rows are not next to each other in the file. */
  check(outcome: SettledRows, isScattered: boolean): void {
    const { rows, round } = outcome;
    if (isRight(outcome)) this.proveRules(rows);
    else if (this.reader.isComplete(rows)) {
      const place = `The round at line ${rows[0]!.line}`;
      this.others.check(rows, place);
      if (round) this.checkWrong(round, rows, place, isScattered);
    }
    if (round) this.missing.add(round, (term) => this.lacks(term));
  }

  /** Tries the other readings on rows that may be one of several rounds with the same id. */
  checkPossibleRound(rows: Rows): void {
    this.others.check(rows, `The round at line ${rows[0]!.line}`, false);
  }

  private checkWrong(round: CheckedRound, rows: Rows, place: string, isScattered: boolean): void {
    const unknown = this.unknownRulesIn(rows);
    if (unknown !== undefined && !this.provenRules.has(unknown)) {
      const cause = `${place} is not right under --rules, but has the rules ${quote(unknown)}, which we do not know.`;
      throw ambiguousFile(`${cause} If they are those of --rules, use --map rules= with nothing after it.`);
    }

    // When the banker runs out of money, the order of the rows decides who is paid, or who gets the odd units.
    const isBankShort = (): boolean => {
      if ((this.places.balance ?? this.places.balanceAfter) === undefined) return false;
      const banker = rows.findIndex((row) => this.reader.isBanker(row));
      const unlimited = this.reader.with({ balance: undefined, balanceAfter: undefined }).settle(rows).round;
      const isBankerRight = round.seats[banker]?.isWrong === false;
      return isBankerRight && (unlimited?.seats[banker]!.net ?? 0) < Math.min(0, round.seats[banker]!.net);
    };
    const isRightInOrder = (): boolean => {
      const differenceOf = (row: Row): number => round.seats[rows.indexOf(row)]!.difference!;
      return [rows.toReversed(), rows.toSorted((a, b) => differenceOf(b) - differenceOf(a))].some(
        isRightFor(this.reader),
      );
    };
    if (isBankShort() && (isScattered ? round.overpaid === round.underpaid : isRightInOrder())) {
      const cause = `${place} depends on the order of payment, since its banker ran out, and its rows may be in another order.`;
      throw ambiguousFile(
        `${cause} Sort the file by table and round, with the players in the order in which they were paid.`,
      );
    }
  }

  private findReadings(): Reading<Rows>[] {
    const { reader, given } = this;
    const roles = (Object.keys(ROLES) as GuessedField[]).filter((role) => this.lacks(role));
    const numbers = this.unreadNumbers();
    // Each guess gives some of the roles to different columns, and the simplest guesses come first.
    const extend = (guess: Guess, role: GuessedField): Guess[] =>
      (guess.length === 0 ? numbers : numbers.slice(0, MOST_COMBINED_COLUMNS))
        .filter((place) => guess.every(([other, taken]) => taken !== place && !role.startsWith(other)))
        .map((place) => [...guess, [role, place]]);
    const guesses = roles
      .reduce<Guess[]>((all, role) => [...all, ...all.flatMap((guess) => extend(guess, role))], [[]])
      .slice(1)
      .sort((a, b) => a.length - b.length)
      .slice(0, MOST_GUESSES);
    const byOption = {
      isRight: isRightFor(reader.with({ rules: undefined })),
      condition: 'it is settled by --rules, and not by its "rules" cell',
      advice:
        'To settle every round so, use --map rules= with nothing after it. To go by the cells, leave out --rules.',
    };
    return [
      ...(given.decimals
        ? []
        : otherDecimals(reader.settings.amounts, (amounts) => isRightFor(reader.with({}, amounts)))),
      ...(given.rules && this.places.rules !== undefined ? [byOption] : []),
      ...this.readingsOfBalance(),
      ...guesses.map((guess) => this.readingOf(guess)),
    ];
  }

  /** Offers the reading that a column headed just `balance` holds the balance after the round, not before it. */
  private readingsOfBalance(): Reading<Rows>[] {
    const { balance } = this.places;
    if (balance === undefined || this.columns.map.has('balance')) return [];
    const name = this.columns.nameInMap(balance);
    return [
      {
        isRight: isRightFor(this.reader.with({ balance: undefined, balanceAfter: balance })),
        condition: `${this.columns.describe(balance)} is the balance after the round`,
        advice: `If so, use --map balanceAfter=${name}. If it is the one before, use --map balance=${name}.`,
      },
    ];
  }

  private readingOf(guess: Guess): Reading<Rows> {
    const { columns } = this;
    const pairs = guess.map(([role, place]) => `${role}=${columns.nameInMap(place)}`);
    const reader = this.reader.with(Object.fromEntries(guess));
    return {
      isRight: isRightFor(reader),
      // A column that does not make a round right may still be its stake, since the round may really be wrong.
      mayApply: (rows) => guess.length === 1 && guess[0]![0] === 'stake' && reader.settle(rows).round !== undefined,
      condition: guess.map(([role, place]) => `${columns.describe(place)} is the ${ROLES[role]}`).join(' and '),
      advice: `If so, use --map ${pairs.join()}. If not, use --map ${guess.map(([role]) => `${role}=`).join()} with nothing after it.`,
    };
  }

  /** Says whether the file has no column for this field, and `map` does not declare it absent. */
  private lacks(role: GuessedField): boolean {
    const same = role.startsWith('balance') ? (['balance', 'balanceAfter'] as const) : [role];
    if (role === 'bid' && !this.reader.hasBanker) return false;
    return same.every((field) => this.places[field] === undefined && !this.columns.map.has(field));
  }

  private unreadNumbers(): number[] {
    const rows = this.reader.settings.layout.firstRows.slice(0, SAMPLED_ROWS);
    const hasNumber = (row: Row, place: number): boolean => LOOKS_LIKE_A_NUMBER.test(textAt(row, place));
    // A column that is blank for bankers is the likeliest stake.
    const ofBankers = (place: number): number =>
      rows.filter((row) => this.reader.isBanker(row) && hasNumber(row, place)).length;
    const places = this.columns.unread(NOT_AN_AMOUNT).filter((place) => rows.some((row) => hasNumber(row, place)));
    return places.sort((a, b) => ofBankers(a) - ofBankers(b));
  }

  private proveRules(rows: Rows): void {
    const unknown = this.unknownRulesIn(rows);
    if (unknown !== undefined && !this.provenRules.has(unknown) && this.provenRules.size < MOST_RULE_SETS)
      this.provenRules.add(keptName(unknown));
  }

  private unknownRulesIn(rows: Rows): string | undefined {
    if (this.places.rules === undefined) return undefined;
    const cells = rows.flatMap((row) => valueAt(row, this.places.rules) ?? []);
    return cells.some((text) => this.reader.settings.rules.read(text)) ? undefined : cells[0];
  }
}
