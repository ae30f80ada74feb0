// The types of the three presets without jokers, decks, pushes or ids. Programs switch over these unions and read these
// fields, so they never widen: a call that keeps to the narrow options gets a narrow answer, and any other call gets
// the types that the library exports as Any*. A function's last overload is narrow once more, because that is the one
// which `map` and `ReturnType` go by.
import type { HandAnswer as AnyHandAnswer } from '../niuniu/hand.ts';
import type { ParAnswer as WholeParAnswer } from '../niuniu/odds/par.ts';
import type { ShowdownAnswer as AnyShowdownAnswer } from '../niuniu/showdown.ts';
import type { PLAIN_TYPES } from '../niuniu/types.ts';

/** An array of ranks or card texts, or one string such as `"As Kd 10 joker"`. */
export type Hand = string | readonly (number | string)[];

type Special = 'bomb' | 'five-flower' | 'five-small' | 'straight' | 'flush' | 'full-house' | 'straight-flush';
export type HandType = (typeof PLAIN_TYPES)[number] | Special;

type Preset = 'classic' | 'common' | 'fancy';
type PerType = Partial<Record<HandType, number>>;

interface HouseRules {
  /** Default `classic`. */
  readonly base?: Preset | undefined;
  /** The types above niu-niu, highest first. */
  readonly specials?: readonly Special[] | undefined;
  readonly multipliers?: Readonly<PerType> | undefined;
  readonly points?: Readonly<PerType> | undefined;
  readonly ties?: 'banker' | 'high-card' | undefined;
  readonly fiveSmall?: { readonly maxRank?: number; readonly maxSum?: number } | undefined;
  /** The four suit letters, highest first, such as `shcd`. */
  readonly suitOrder?: string | undefined;
  /** False for the 40-card deck. */
  readonly faces?: boolean | undefined;
}

export type RuleSet = Preset | HouseRules;

/** TypeScript lets an object have more fields than its type, and these would make a narrow answer untrue. */
export interface Only {
  readonly cardIds?: undefined;
  readonly rules?: Preset | (HouseRules & { readonly decks?: undefined; readonly jokers?: undefined }) | undefined;
}

/** A narrow `suitOrder` may be any text, but `none` brings pushes, and so must be told apart before the narrow form. */
export interface UsualSuits {
  readonly rules?: Preset | { readonly suitOrder?: undefined } | undefined;
}

export interface NoSuits {
  readonly rules: { readonly suitOrder: 'none' };
}

export interface HandOptions {
  /** Default `classic`. */
  readonly rules?: RuleSet | undefined;
}

interface Split {
  /** For the niu types: three cards that sum to a multiple of ten. */
  triple?: string[];
  /** For the niu types: the other two. */
  pair?: string[];
}

export interface HandAnswer extends Split, Pick<AnyHandAnswer, 'warnings'> {
  type: HandType;
  name: string;
  chineseName: string;
  points: number;
  multiplier: number;
}

export interface ShowdownRequest extends HandOptions {
  readonly banker: Hand;
  /** One to nine. A stake is a whole number, 1 by default. */
  readonly players: readonly { readonly cards: Hand; readonly stake?: number | undefined }[];
}

/** The fields that only the wide type promises. A round always has them, but a program's own object need not. */
type AlsoIn<Wide> = Partial<Omit<Wide, 'type' | 'net' | 'result' | 'decidedBy' | 'holdsTable' | keyof Split>> & Split;

interface Banker extends AlsoIn<AnyShowdownAnswer['banker']> {
  type: HandType;
  net: number;
  holdsTable: boolean;
}

interface Player extends AlsoIn<AnyShowdownAnswer['players'][number]> {
  type: HandType;
  result: 'win' | 'lose';
  decidedBy: 'type' | 'high-card' | 'banker';
  net: number;
}

export interface ShowdownAnswer extends Partial<Pick<AnyShowdownAnswer, 'commission' | 'warnings'>> {
  banker: Banker;
  players: Player[];
}

/**
 * A number that every round has. A released program may put an object without it where an answer was, so the field
 * must stay optional, and this is the one type that can then be read without a check.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Always<Field extends string> = Partial<Record<Field, any>>;

type Amounts = 'multiplier' | 'owed' | 'commission';

/** What a narrow call of `showdown` gives. */
export interface SettledAnswer extends Omit<ShowdownAnswer, 'commission'>, Always<'commission'> {
  banker: Omit<Banker, Amounts> & Always<Amounts>;
  players: (Omit<Player, Amounts> & Always<Amounts>)[];
}

export interface OddsOptions extends HandOptions {
  /** Cards known to be out of the deck. */
  readonly seen?: Hand | undefined;
  /** From 1 (the default) to 9, each with a random hand. */
  readonly opponents?: number | undefined;
}

/** A `margin` is the half-width of a 95% interval, and 0 when the figure is exact. */
export interface OddsAnswer extends Pick<AnyHandAnswer, 'warnings'> {
  /** The chance of each type that is possible, highest first. */
  types: PerType;
  expectedPoints: number;
  headsUp: { win: number; tie: number; lose: number; margin: number };
  holdsTable: { probability: number; margin: number };
  /** With four or five cards: the mean gain for each unit of stake. */
  gainAsBanker?: number;
  gainAsPlayer?: number;
  advice?: 'bank' | 'pass' | 'either';
}

/** `par` always gives `house` and `flatGain`, but a program's own object need not have them. */
export interface ParAnswer extends Omit<WholeParAnswer, 'player' | 'house'> {
  player: Omit<WholeParAnswer['player'], 'flatGain'> & { flatGain?: number };
  house?: WholeParAnswer['house'];
}
