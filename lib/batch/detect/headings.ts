// Recognises column headings, such as `cards`, `Card 1` or `手牌`, and says what each column holds.
import { ambiguousFile } from '../../cards/input-error.ts';
import { toPlainText } from '../../cards/notation.ts';
import { plainCell } from '../cells.ts';

/** Each pattern is matched against the result of `simplify`. Its capture group holds the heading's number. */
export const HEADINGS = {
  hand: /^(?:cards|hands?|手?牌)$/,
  card: /^(?:card|手?牌)(\d+)$/,
  hole: /^(?:hole|pocket|底牌)(?:cards?)?(\d*)$/,
  board: /^(?:board|community|公共牌)(?:cards?)?(\d*)$/,
  street: /^(?:flop|turn|river)(?:cards?)?(\d*)$/,
  suit: /^(?:s|suit)(\d+)$/,
  rank: /^(?:c|r|rank|value)(\d+)$/,
};

export type HeadingKind = keyof typeof HEADINGS;

/** These headings mark columns that hold no cards, though their cells may read as cards. */
const OTHER_HEADING = new RegExp(
  `^(?:${[
    '\\w*id|no|nr|n|num|number|index|idx|row|line|unnamed:0|序[号號]|[编編][号號]',
    '(?:round|game|deal|seat|table|player|user)(?:no|num|number|name)?|name|who|banker|dealer|局[号號]?|座位[号號]?|玩家|[桌房][号號]',
    'class|pokerhand|label|target|result|score|points|count|total|stake|bet|bid|paid|balance|amount|won|win|winner|下注|[输輸][赢贏]',
    'date|time|year|month|day|hour|notes?|comments?|[备備][注註]',
  ].join('|')})$`,
);

/** Normalises a heading for comparison: `Card_1` and `card #1` both become `card1`. */
export function simplify(heading: string): string {
  return toPlainText(heading)
    .toLowerCase()
    .replace(/[\s_#.-]/g, '');
}

export function isOtherHeading(heading: string = ''): boolean {
  return OTHER_HEADING.test(simplify(heading));
}

export function positionsOf(cells: readonly string[], test: (cell: string) => boolean): number[] {
  return cells.flatMap((cell, at) => (test(cell) ? [at] : []));
}

export function headingFinder(cells: readonly string[]): (kind: HeadingKind) => number[] {
  const headings = cells.map(simplify);
  return (kind) => positionsOf(headings, (heading) => HEADINGS[kind].test(heading));
}

/** A poker heading such as `turn` or `board` has other meanings, so it takes two of them to count. */
export function hasCardHeading(cells: readonly string[]): boolean {
  const find = headingFinder(cells);
  const count = (...kinds: HeadingKind[]): number => kinds.flatMap(find).length;
  const hasPairs = count('suit') > 1 && count('suit') === count('rank');
  return count('hand', 'card') > 0 || count('hole', 'board', 'street') > 1 || hasPairs;
}

/** Headings such as C1, C2, C3 count their columns, and may also read as cards. */
export function areNumberedLabels(cells: readonly string[]): boolean {
  const [, name, first] = /^(\p{L}+)([01])$/u.exec(cells[0]?.trim() ?? '') ?? [];
  return cells.length > 1 && cells.every((cell, at) => cell.trim() === `${name ?? '?'}${Number(first) + at}`);
}

/** Detects the default header of pandas and R: a blank for the index, then 0, 1, 2 or V1, V2, V3. */
export function isDataFrameHeader([index, ...cells]: readonly string[]): boolean {
  const isDefault = (cell: string, at: number): boolean =>
    [`${at}`, `V${at + 1}`, `X${at + 1}`].includes(plainCell(toPlainText(cell).trim()));
  const named = withoutPadding(cells);
  return (index === '' || index === 'Unnamed: 0') && named.length > 0 && named.every(isDefault);
}

export function withoutPadding(cells: readonly string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);
}

export function isPosition(column: string): boolean {
  return /^\d+$/.test(column);
}

/** Finds a heading by its exact spelling, or failing that by its simplified form. */
export function headingsNamed(cells: readonly string[], name: string): number[] {
  const exact = positionsOf(cells, (cell) => cell.trim() === name);
  return exact.length > 0 ? exact : positionsOf(cells, (cell) => simplify(cell) === simplify(name));
}

/** Gives a column's heading if a flag can hold it: it must be unique, and need no quotes in a shell. */
export function headingForFlag(cells: readonly string[], column: number): string | undefined {
  const heading = cells[column]?.trim() ?? '';
  return /^\p{L}[\p{L}\d_.-]*$/u.test(heading) && headingsNamed(cells, heading).length === 1 ? heading : undefined;
}

const LONGEST_LIST = 24;

export function shortList(items: readonly (string | number)[]): string {
  const more = items.length - LONGEST_LIST;
  return items.slice(0, LONGEST_LIST).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Appends `_answer` to the name of an output column or field until it clashes with none in the input. */
export function unusedName(name: string, taken: readonly string[]): string {
  return taken.includes(name) ? unusedName(`${name}_answer`, taken) : name;
}

/** Blanks the headings that an earlier run added. A result file is known by its `error` column. */
export function withoutAnswers(cells: readonly string[], answerHeadings: readonly string[]): readonly string[] {
  if (!cells.includes('error')) return cells;
  return cells.map((cell) => ([...answerHeadings, 'error'].includes(cell.replace(/(?:_answer)+$/, '')) ? '' : cell));
}

/** Finds the columns that are named after options, such as `rules` or `max_rank`. */
export function optionColumns(cells: readonly string[], options: readonly string[]): [name: string, column: number][] {
  return options.flatMap((name): [string, number][] => {
    const [column, second] = positionsOf(cells, (cell) => simplify(cell) === simplify(name));
    if (second === undefined) return column === undefined ? [] : [[name, column]];
    throw ambiguousFile(`The header has two columns for the option "${name}". Rename one of them.`);
  });
}
