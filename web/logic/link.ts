// The hands and the settings are in the fragment of the page's URL, which a browser never sends to a server.
import {
  ACE_RULES,
  formatCard,
  OPENING_SIZES,
  resolveRules,
  type AnyRuleSet,
  type StraightOptions,
} from '../../lib/for-page.ts';
import { readHand } from './cards.ts';
import { RANGES, readNumber, type Range } from './numbers.ts';

export const SCREENS = ['niuniu', 'straight', 'table', 'rules', 'log'] as const;

export interface LinkedSeat {
  readonly name: string;
  readonly stake: number;
  readonly cards: string;
}

export interface State {
  readonly screen: (typeof SCREENS)[number];
  readonly rules: AnyRuleSet;
  /** The text of the hand on the NiuNiu screen, and the terms of its bidding. */
  readonly cards: string;
  readonly seats: number;
  readonly sees: number;
  readonly topBid: number;
  readonly topStake: number;
  /** The text of the hand on the Straight screen, and its options. */
  readonly run: string;
  readonly ace: NonNullable<StraightOptions['ace']>;
  readonly jokers: number;
  readonly length: number;
  /** A round that the link brings, until the evening has taken it in. `banker` is a place in `table`. */
  readonly table: readonly LinkedSeat[];
  readonly banker: number;
  readonly bid: number;
}

export type LinkedRound = Pick<State, 'table' | 'banker' | 'bid'>;

const EMPTY_SEAT: LinkedSeat = { name: '', stake: 1, cards: '' };
export const NO_ROUND: LinkedRound = { table: [EMPTY_SEAT, EMPTY_SEAT, EMPTY_SEAT], banker: 0, bid: 1 };

export const START: State = {
  screen: 'niuniu',
  rules: 'common',
  cards: '',
  seats: 5,
  sees: 4,
  topBid: 4,
  topStake: 5,
  run: '',
  ace: 'either',
  jokers: 2,
  length: 5,
  ...NO_ROUND,
};

export const LONGEST_RUN_HAND = 13;
export const LONGEST_NAME = 24;

export function bringsRound({ table, banker, bid }: State): boolean {
  return table !== NO_ROUND.table || banker !== NO_ROUND.banker || bid !== NO_ROUND.bid;
}

/** What the plain address opens with on the next visit. */
export function settingsOf(state: State): State {
  return { ...state, ...NO_ROUND, screen: START.screen, cards: '', run: '' };
}

/** `read` gives undefined, or throws, for text that it cannot take. */
interface Field<Value> {
  read(text: string): Value | undefined;
  write(value: Value): string;
}

const oneOf = <Name extends string | number>(names: readonly Name[]): Field<Name> => ({
  read: (text) => names.find((name) => String(name) === text),
  write: String,
});

const whole = (range: Range): Field<number> => ({ read: (text) => readNumber(text, range), write: String });

/** Text that is not cards stays as it is, and its box then says why. */
function rewriteHand(text: string, separator: string): string {
  const { cards, refusal } = readHand(text, LONGEST_RUN_HAND);
  return refusal ? text : cards.map(formatCard).join(separator);
}

const hand: Field<string> = { read: (text) => rewriteHand(text, ' '), write: (text) => rewriteHand(text, ',') };

const rules: Field<AnyRuleSet> = {
  read(text) {
    const ruleSet = (text.startsWith('{') ? JSON.parse(text) : text) as AnyRuleSet;
    resolveRules(ruleSet);
    return ruleSet;
  },
  write: (ruleSet) => (typeof ruleSet === 'string' ? ruleSet : JSON.stringify(ruleSet)),
};

/** Each seat is `CARDS:STAKE:NAME`, with a slash between seats. */
const table: Field<readonly LinkedSeat[]> = {
  read(text) {
    const seats = text.split('/').map((seat) => {
      const [cards = '', stakeText = '', name, ...extra] = seat.split(':');
      const stake = readNumber(stakeText, RANGES.stake);
      if (stake === undefined || name === undefined || extra.length > 0) return undefined;
      return { cards: rewriteHand(cards, ' '), stake, name: decodeURIComponent(name) };
    });
    const isSound = seats.every((seat) => seat && seat.name.length <= LONGEST_NAME);
    return isSound && readNumber(String(seats.length), RANGES.seats) ? (seats as LinkedSeat[]) : undefined;
  },
  write: (seats) =>
    seats
      .map(({ cards, stake, name }) => `${hand.write(cards)}:${stake}:${name.replace(/[%:/]/g, encodeURIComponent)}`)
      .join('/'),
};

const FIELDS: { readonly [Name in keyof State]: Field<State[Name]> } = {
  screen: oneOf(SCREENS),
  rules,
  cards: hand,
  seats: whole(RANGES.seats),
  sees: oneOf(OPENING_SIZES),
  topBid: whole(RANGES.topBid),
  topStake: whole(RANGES.topStake),
  run: hand,
  ace: oneOf(ACE_RULES),
  jokers: whole(RANGES.jokers),
  length: whole(RANGES.length),
  table,
  banker: whole([0, RANGES.seats[1] - 1]),
  bid: whole(RANGES.bid),
};

export function isField(name: string): name is keyof State {
  return Object.hasOwn(FIELDS, name);
}

function readField(name: string, text: string): unknown {
  try {
    return isField(name) ? FIELDS[name].read(text) : undefined;
  } catch {
    return undefined;
  }
}

/** `damage` names the parts that could not be read, and so were left at their defaults. */
export function readLink(fragment: string): { state: State; damage: string[] } {
  const given: Record<string, unknown> = {};
  const damage: string[] = [];
  for (const [name, text] of new URLSearchParams(fragment.replace(/^#/, ''))) {
    const value = readField(name, text);
    if (value === undefined) damage.push(name);
    else given[name] = value;
  }
  const state: State = { ...START, ...given };
  if (state.banker < state.table.length) return { state, damage };
  return { state: { ...state, banker: 0 }, damage: [...damage, 'banker'] };
}

/** Only what differs from the start, and with its commas and colons bare, so that a link stays short and legible. */
export function writeLink(state: State): string {
  const write = (name: keyof State, from: State): string => (FIELDS[name] as Field<unknown>).write(from[name]);
  const changed = (Object.keys(FIELDS) as (keyof State)[]).filter((name) => write(name, state) !== write(name, START));
  // An empty fragment would open with the reader's own settings.
  const names = changed.length > 0 ? changed : (['rules'] as const);
  const search = new URLSearchParams(names.map((name) => [name, write(name, state)]));
  return `#${search.toString().replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}
