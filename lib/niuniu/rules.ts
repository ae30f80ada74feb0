import * as v from 'valibot';
import { InputError } from '../cards/input-error.ts';
import { fields, flag, oneOf, wholeNumber, type List } from '../schema/fields.ts';
import { HAND_TYPES, PLAIN_TYPES, SPECIAL_TYPES, type HandType, type SpecialType } from './types.ts';

export type PerType = Readonly<Partial<Record<HandType, number>>>;

export const PRESET_NAMES = ['classic', 'common', 'fancy', 'casino', 'gnau'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

const TIE_RULES = ['banker', 'high-card', 'every-card', 'push'] as const;
const JOKER_RULES = ['none', 'faces', 'wild'] as const;
const SHORTFALL_RULES = ['pro-rata', 'in-order'] as const;

/** A commission has at most four decimals, so it is a whole number of basis points. */
export const COMMISSION_UNITS = 10_000;

const MOST_POINTS = 1e9;
const POINTS = 'a number from 0 to a billion';
const SUIT_ORDER = 'the letters s, h, c and d, once each, or none';
const COMMISSION = 'a share from 0 to 1 in at most four decimals, such as 0.05';

/** Builds the schema of an object that may have a number for each hand type. */
export function perType(value: v.GenericSchema<number>): v.GenericSchema<PerType> {
  return fields(Object.fromEntries(HAND_TYPES.map((type) => [type, v.exactOptional(value)])));
}

/** The tolerance allows for floating-point error: 0.07 * 10000 is not exactly 700. */
function hasFourDecimals(share: number): boolean {
  return Math.abs(share * COMMISSION_UNITS - Math.round(share * COMMISSION_UNITS)) < 1e-9;
}

const specialTypes: List<SpecialType> = v.pipe(
  v.array(oneOf(SPECIAL_TYPES), 'a list of types'),
  v.checkItems((type, at, all) => all.indexOf(type) === at, 'a type that is not yet in the list'),
);

export const houseRules = fields({
  /** The preset that the other fields change. Default `classic`. */
  base: v.optional(oneOf(PRESET_NAMES)),
  /** The types above niu-niu, highest first. */
  specials: v.optional(specialTypes),
  /** What a win pays for each unit of stake. These are whole numbers, so that a round's amounts are exact. */
  multipliers: v.optional(perType(wholeNumber(0))),
  /** What a hand scores. */
  points: v.optional(perType(v.pipe(v.number(POINTS), v.minValue(0, POINTS), v.maxValue(MOST_POINTS, POINTS)))),
  /** What settles two hands of one type. */
  ties: v.optional(oneOf(TIE_RULES)),
  fiveSmall: v.optional(
    fields({ maxRank: v.exactOptional(wholeNumber(1, 13)), maxSum: v.exactOptional(wholeNumber(1)) }),
  ),
  /** The four suit letters, highest first, such as `shcd`; or `none`, for no tie to go by a suit. */
  suitOrder: v.optional(v.pipe(v.string(SUIT_ORDER), v.regex(/^(?:(?!.*(.).*\1)[shcd]{4}|none)$/, SUIT_ORDER))),
  /** In a tie the ace is above the king, except in a run of A-2-3-4-5. */
  aceHigh: v.optional(flag()),
  /** Two hands of no niu are equal, and the banker wins. */
  noNiuLoses: v.optional(flag()),
  /** False gives the 40-card deck. */
  faces: v.optional(flag()),
  /** This is the number of decks, from 1 to 8. */
  decks: v.optional(wholeNumber(1, 8)),
  /** `faces` or `wild` adds a small and a big joker to each deck. */
  jokers: v.optional(oneOf(JOKER_RULES)),
  /** In sums, each 3 may count as 6, and each 6 as 3. */
  swap: v.optional(flag()),
  /** Three of a rank make a niu, whatever their sum. */
  triples: v.optional(flag()),
  /** Three ranks in a row make a niu, whatever their sum. */
  runs: v.optional(flag()),
  /** The house's share of a gain, from 0 to 1 in at most four decimals. */
  commission: v.optional(
    v.pipe(
      v.number(COMMISSION),
      v.minValue(0, COMMISSION),
      v.maxValue(1, COMMISSION),
      v.check(hasFourDecimals, COMMISSION),
    ),
  ),
  /** How a banker who cannot pay all shares what there is. */
  shortfall: v.optional(oneOf(SHORTFALL_RULES)),
  /** Nobody wins more than their own balance. */
  capWins: v.optional(flag()),
  /** The banker is the house, and keeps the commission on each winning stake. */
  houseBanks: v.optional(flag()),
});

/** Overrides fields of a preset. `multipliers`, `points` and `fiveSmall` change only the entries that they name. */
export type HouseRules = Readonly<v.InferInput<typeof houseRules>>;

type Filled<Fields> = { readonly [Name in keyof Fields]-?: NonNullable<Fields[Name]> };

export interface Rules extends Filled<Omit<HouseRules, 'base' | 'fiveSmall'>> {
  readonly fiveSmall: Filled<NonNullable<HouseRules['fiveSmall']>>;
}

export type RuleSet = PresetName | HouseRules;

const CLASSIC: Rules = {
  specials: ['five-small', 'five-flower', 'bomb'],
  multipliers: {},
  points: {
    'no-niu': 0,
    'niu-1': 1,
    'niu-2': 2,
    'niu-3': 3,
    'niu-4': 4,
    'niu-5': 5,
    'niu-6': 6,
    'niu-7': 14,
    'niu-8': 16,
    'niu-9': 18,
    'niu-niu': 30,
    bomb: 40,
    'five-flower': 50,
    'five-small': 60,
  },
  ties: 'banker',
  fiveSmall: { maxRank: 4, maxSum: 10 },
  suitOrder: 'shcd',
  aceHigh: false,
  noNiuLoses: false,
  faces: true,
  decks: 1,
  jokers: 'none',
  swap: false,
  triples: false,
  runs: false,
  commission: 0,
  shortfall: 'pro-rata',
  capWins: false,
  houseBanks: false,
};

const OTHER_SPECIAL_POINTS = 30;
const NIU_MULTIPLIERS: PerType = { 'niu-7': 2, 'niu-8': 2, 'niu-9': 3, 'niu-niu': 4 };

/** Each preset lists only how it differs from classic. */
const PRESETS: Readonly<Record<PresetName, Partial<Rules>>> = {
  classic: {},
  common: {
    specials: ['five-small', 'bomb', 'five-flower'],
    multipliers: { ...NIU_MULTIPLIERS, 'five-flower': 5, bomb: 6, 'five-small': 8 },
    ties: 'high-card',
  },
  fancy: {
    specials: ['straight-flush', 'five-small', 'bomb', 'full-house', 'flush', 'five-flower', 'straight'],
    multipliers: {
      ...NIU_MULTIPLIERS,
      straight: 5,
      'five-flower': 5,
      flush: 6,
      'full-house': 7,
      bomb: 8,
      'five-small': 9,
      'straight-flush': 10,
    },
    ties: 'high-card',
  },
  casino: {
    specials: ['five-flower'],
    multipliers: { 'niu-7': 2, 'niu-8': 2, 'niu-9': 2, 'niu-niu': 3, 'five-flower': 5 },
    ties: 'high-card',
    commission: 0.05,
  },
  gnau: {
    specials: ['all-tens', 'tonku', 'double'],
    multipliers: { 'niu-niu': 2, double: 3, tonku: 5, 'all-tens': 7 },
    ties: 'push',
    swap: true,
    triples: true,
  },
};

/** Resolves a rule set against its preset. Entries for types not in play are kept, so that they can be warned of. */
export function fillIn(ruleSet: RuleSet): Rules {
  const { base = 'classic', ...house }: HouseRules = typeof ruleSet === 'string' ? { base: ruleSet } : ruleSet;
  const preset = { ...CLASSIC, ...PRESETS[base] };
  const given = Object.entries<unknown>(house).filter(([, value]) => value !== undefined);
  const specials = [...(house.specials ?? preset.specials)];
  const forEachType = (valueOf: (type: HandType) => number): PerType =>
    Object.fromEntries(typesOf({ specials }).map((type) => [type, valueOf(type)]));

  const niuNiu = house.multipliers?.['niu-niu'] ?? preset.multipliers['niu-niu'] ?? 1;
  const multipliers = forEachType(
    (type) => preset.multipliers[type] ?? (specials.some((special) => special === type) ? niuNiu : 1),
  );
  return {
    ...preset,
    ...Object.fromEntries(given),
    specials,
    multipliers: { ...multipliers, ...house.multipliers },
    points: { ...forEachType((type) => preset.points[type] ?? OTHER_SPECIAL_POINTS), ...house.points },
    fiveSmall: { ...preset.fiveSmall, ...house.fiveSmall },
  };
}

/** Lists the types of a rule set, lowest first. A type's index is its level. */
export function typesOf({ specials }: Pick<Rules, 'specials'>): HandType[] {
  return [...PLAIN_TYPES, ...specials.toReversed()];
}

/** Refuses `houseBanks`, for a game in which the house cannot be the banker. */
export function refuseHouseBank({ houseBanks }: Rules, because: string): void {
  if (!houseBanks) return;
  const message = `"rules.houseBanks" cannot be true here, because ${because}.`;
  throw new InputError('invalid-field', message, { field: 'rules.houseBanks', text: 'true' });
}
