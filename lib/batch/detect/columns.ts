// Chooses a table's card columns by their headings, and refuses the table if another column might be part of the hand.
// Otherwise, with a misspelt `crad5`, the hand 2 3 4 5 9 would pass for the straight 2 3 4 5.
import { ambiguousFile, InputError, quote } from '../../cards/input-error.ts';
import { doubtOfCells } from './headerless.ts';
import {
  headingFinder,
  headingForFlag,
  headingsNamed,
  isDataFrameHeader,
  isOtherHeading,
  isPosition,
  shortList,
  simplify,
  withoutPadding,
  type HeadingKind,
} from './headings.ts';
import { cardsPerRow, positions, PROFILED_ROWS, profileOf, type Cells, type Column, type Expected } from './profile.ts';

export interface CardColumns {
  /** These are the positions of the card columns, from 0, in the order of the cards. */
  readonly columns: readonly number[];
  readonly oneCardEach?: boolean;
  /** Where `columns` hold only ranks, these hold the suit of each. */
  readonly suitColumns?: readonly number[];
  /** Watched columns are blank in the first rows. A later row with a card in one is refused as ambiguous. */
  readonly watched?: readonly number[];
}

export const NAME_THE_COLUMNS = 'Name the card columns (--columns).';

export class HeadedColumns {
  private readonly profile: readonly Column[];
  private readonly find: (kind: HeadingKind) => number[];

  constructor(
    private readonly headings: readonly string[],
    private readonly rows: Cells,
    private readonly expected: Expected,
  ) {
    this.profile = profileOf(rows, expected, headings.length);
    this.find = headingFinder(headings);
  }

  /** Chooses the card columns. Refuses a table that has none, or has several sets of candidates. */
  choose(): CardColumns {
    if (isDataFrameHeader(this.headings)) return this.ofDataFrame();
    const numbered = this.under('card');
    const holes = this.withCards(this.under('hole'), false);
    const suits = this.under('suit');
    const ranks = this.under('rank');
    const hasPairs = suits.length > 1 && suits.length === ranks.length;
    // When other columns could hold the cards, a column called `hand` may hold the hand's number or name.
    const hasRival = this.under('hand').length > 1 || numbered.length + holes.length > 0 || hasPairs;
    const hands = this.under('hand').filter((column) => !hasRival || column.isSurelyCards);

    if (hasPairs && numbered.length + hands.length === 0) {
      const columns = positions(this.inOrder(ranks));
      const suitColumns = positions(this.inOrder(suits));
      return { columns, suitColumns, oneCardEach: true, watched: this.checkOthers(ranks, false, suits) };
    }
    this.checkOnePlace([...hands.map((hand) => [hand]), numbered, holes]);
    const held = [...hands, ...this.inOrder(numbered), ...holes];
    const shared = [this.under('board'), this.under('street')].map((group) =>
      this.withCards(group, this.isComplete(held)),
    );
    this.checkOnePlace(shared);
    const taken = [...held, ...shared.flat()];
    if (taken.length === 0) throw this.ambiguous(`No column under ${shortList(this.headings.map(quote))} holds cards.`);
    if (hands[0]?.numbers.length && this.headings.filter((heading) => heading.trim()).length > 1)
      throw this.ambiguous(
        `The column ${this.nameOf(hands[0])} holds lone numbers, which may number the hands or count their cards.`,
      );

    const watched = this.checkOthers(taken, hands.length === taken.length);
    return { columns: positions(taken), oneCardEach: taken.length === numbered.length, watched };
  }

  /** The refusal lists the candidates and does not pick among them, since row numbers and scores read as cards too. */
  ambiguous(doubt: string): InputError {
    const names = this.profile.filter((column) => column.readsAsCards).map((column) => this.nameOf(column));
    const found = names.length > 0 ? ` Columns that read as cards: ${shortList(names)}.` : '';
    return ambiguousFile(`${doubt}${found} ${NAME_THE_COLUMNS}`);
  }

  /** A data frame's default headings mean nothing, so its rows are judged like those of a file with no header. */
  private ofDataFrame(): CardColumns {
    const taken = this.profile.slice(1, withoutPadding(this.headings).length);
    const items = this.rows.slice(0, PROFILED_ROWS).map((cells) => taken.map(({ at }) => cells[at] ?? ''));
    const areCards = taken.every((column) => column.isBlank || column.readsAsCards);
    if (areCards && (cardsPerRow(taken) === this.expected.size || !doubtOfCells(items, this.expected)))
      return { columns: positions(taken) };
    throw this.ambiguous("The headings are a data frame's own, and some columns may not hold cards.");
  }

  /** Refuses the table if a column that was not taken may hold part of the hand. Gives the blank ones, to watch. */
  private checkOthers(taken: readonly Column[], isHandInOneCell: boolean, suits: readonly Column[] = []): number[] {
    if (this.isComplete(taken)) return [];
    const { headings } = this;
    const parts = [...this.under('hole'), ...this.under('board'), ...this.under('street')];
    const mayBePart = (column: Column): boolean => {
      const heading = simplify(headings[column.at] ?? '');
      if (column.at >= headings.length || taken.includes(column) || suits.includes(column)) return false;
      if (parts.includes(column)) return !(isHandInOneCell && column.numbersTheRows);
      if (isHandInOneCell || this.expected.options.map(simplify).includes(heading)) return false;
      if (isOtherHeading(heading)) return column.hasSuits && column.cardsPerCell > 1;
      const isIndex = this.find('hand').includes(column.at) || (column.at === 0 && heading === '');
      return !(isIndex && column.numbers.length > 0);
    };
    const others = this.profile.filter(mayBePart);
    const doubtful = others.filter((column) => column.readsAsCards);
    if (doubtful.length === 0)
      return positions(others.filter(({ at, isBlank }) => isBlank && headings[at]!.trim() !== ''));

    const names = shortList(doubtful.map((column) => this.nameOf(column)));
    const subject = doubtful.length > 1 ? `The columns ${names} read` : `The column ${names} reads`;
    // --columns cannot name suit columns, so it is no help to a table that has them.
    const advice =
      suits.length > 0
        ? 'Correct its heading, or call it "label" if it holds no cards.'
        : `If so, use ${this.flagFor([...taken, ...doubtful])}. If not, use ${this.flagFor(taken)}.`;
    throw ambiguousFile(`${subject} as cards, and may be part of the hand. ${advice}`);
  }

  private under(kind: HeadingKind): Column[] {
    return this.find(kind).map((at) => this.profile[at]!);
  }

  private isComplete(taken: readonly Column[]): boolean {
    return cardsPerRow(taken) >= (this.expected.size ?? Infinity);
  }

  /**
   * Keeps the columns that hold cards, since a `board` may be a name and a `turn` a number. Bare ranks count only while
   * the hand is incomplete, and only if the group has sure cards or the table has no suits.
   */
  private withCards(group: readonly Column[], isComplete: boolean): Column[] {
    const mayBeRanks = (column: Column): boolean =>
      group.some((other) => other.isSurelyCards) ||
      (!this.profile.some((other) => other.hasSuits) && (group.length > 1 || column.numbers.length === 0));
    const mayBeCards = (column: Column): boolean => column.isBlank || (column.readsAsCards && mayBeRanks(column));
    return group.filter((column) => column.isSurelyCards || (!isComplete && mayBeCards(column)));
  }

  private checkOnePlace(places: readonly (readonly Column[])[]): void {
    if (places.filter((place) => place.length > 0).length > 1)
      throw this.ambiguous(manyPlaces(this.headings, positions(places.flat())));
  }

  private inOrder(columns: readonly Column[]): Column[] {
    const numberOf = ({ at }: Column): number => Number(/\d+$/.exec(simplify(this.headings[at]!))?.[0]);
    const sorted = columns.toSorted((a, b) => numberOf(a) - numberOf(b));
    const numbers = sorted.map(numberOf);
    if (numbers.every((number, at) => number === Math.min(1, numbers[0]!) + at)) return sorted;
    throw this.ambiguous(`The card headings are numbered ${shortList(numbers)}, which skips or repeats one.`);
  }

  private nameOf({ at }: Column): string {
    // R leaves out the heading of its index, so that the other headings stand over the wrong columns.
    const isAligned = this.profile.slice(this.headings.length).every((column) => column.isBlank);
    const heading = isAligned && this.headings[at]?.trim();
    return heading ? quote(heading) : `${at + 1}`;
  }

  /** The flag names the columns by heading where a shell needs no quotes for that, and else by position. */
  private flagFor(columns: readonly Column[]): string {
    const names = columns.map(({ at }) => headingForFlag(this.headings, at));
    return `--columns ${(names.every(Boolean) ? names : columns.map(({ at }) => at + 1)).join()}`;
  }
}

/** Gives the positions of the columns that the user asked for, by name or position. */
export function columnsByChoice(headings: readonly string[], wanted: readonly string[]): number[] {
  const columns = wanted.map((column) => {
    if (isPosition(column)) return Number(column) - 1;
    const matches = headingsNamed(headings, column);
    if (matches.length === 1) return matches[0]!;
    throw ambiguousFile(`${manyPlaces(headings, matches)} Choose by position (--columns).`);
  });
  if (new Set(columns).size < columns.length)
    throw new InputError('invalid-field', '"columns" names one column twice.');
  return columns;
}

function manyPlaces(headings: readonly string[], columns: readonly number[]): string {
  const names = columns.map((column) => `${quote(headings[column])} (${column + 1})`);
  return `The header has more than one place for the cards: ${shortList(names)}.`;
}
