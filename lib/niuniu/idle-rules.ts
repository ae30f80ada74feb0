// Rules that are given and have no effect, which is most likely a mistake.
import { typesOf, type Rules } from './rules.ts';
import { comparesCards, tieStepsOf } from './ties.ts';
import { HAND_TYPES, type HandType } from './types.ts';

export type IdleRule =
  | { readonly field: 'multipliers' | 'points'; readonly type: HandType }
  | { readonly field: keyof typeof WARNINGS; readonly type?: undefined };

const WARNINGS = {
  aceHigh: '"aceHigh" has no effect, since no tie goes by ranks. For that, set "ties" to high-card or every-card.',
  suitOrder:
    '"suitOrder" none has no effect, since no tie goes by the cards. For that, set "ties" to high-card or every-card.',
  noNiuLoses: '"noNiuLoses" has no effect, since the banker wins every tie already.',
  specials: '"specials" has tonku below any-tonku, so no hand is ever a tonku. Put tonku first.',
};

export function idleRulesOf(rules: Rules): IdleRule[] {
  const inPlay = typesOf(rules);
  const isIdle: Record<keyof typeof WARNINGS, boolean | undefined> = {
    aceHigh: rules.aceHigh && inPlay.every((type) => tieStepsOf(type, rules).length === 0),
    suitOrder: rules.suitOrder === 'none' && !comparesCards(rules.ties),
    noNiuLoses: rules.noNiuLoses && rules.ties === 'banker',
    specials: inPlay.includes('tonku') && inPlay.indexOf('any-tonku') > inPlay.indexOf('tonku'),
  };
  return [
    ...(['multipliers', 'points'] as const).flatMap((field) =>
      HAND_TYPES.filter((type) => type in rules[field] && !inPlay.includes(type)).map((type) => ({ field, type })),
    ),
    ...(Object.keys(isIdle) as (keyof typeof isIdle)[]).filter((field) => isIdle[field]).map((field) => ({ field })),
  ];
}

export function warningsOf(rules: Rules): string[] {
  return idleRulesOf(rules).map(({ field, type }) =>
    type === undefined
      ? WARNINGS[field]
      : `"${field}" names ${type}, which these rules do not play. To play it, add it to "specials".`,
  );
}
