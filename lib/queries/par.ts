import * as v from 'valibot';
import { percent, signed, within } from '../cards/wording.ts';
import { nameOf } from '../niuniu/names.ts';
import { computePar, type ParAnswer } from '../niuniu/odds/par.ts';
import { HAND_TYPES } from '../niuniu/types.ts';
import { described, fields, oneOf, parseFields, warningsField, wholeNumber } from '../schema/fields.ts';
import { chance, opponentsField } from './odds.ts';
import type { Query } from './query.ts';
import { gameFields, gameOf, resolveRules, type GameOptions } from './rule-set.ts';
import { LARGEST_AMOUNT } from './seats.ts';
import { textTable } from './text/table.ts';

export interface ParOptions extends GameOptions {
  /** How many players the banker meets: from 1 (the default) to 9. */
  readonly opponents?: number | undefined;
  /** Each player's stake. With it, `house.take` counts commission as it is paid, rounded down. */
  readonly stake?: number | undefined;
}

const requestFields = fields({
  opponents: opponentsField,
  stake: v.optional(
    described(wholeNumber(1, LARGEST_AMOUNT), "Each player's stake, to count commission as it is rounded"),
  ),
  ...gameFields.entries,
});

/**
 * The par sheet of a rule set: how often each type comes, the gain and variance of each role, and what the house takes.
 *
 * @example
 * par({ rules: 'casino' }).player.gain.toFixed(4); // '-0.0403'
 * @throws {InputError} For rules that are not valid, or more opponents than the deck can serve.
 */
export function par(options: ParOptions = {}): ParAnswer {
  return parQuery.answer(options);
}

function describe({ hands, types, player, banker, house }: ParAnswer): string {
  const sheet = textTable(types, [
    { heading: 'Type', cell: ({ type }) => nameOf(type) },
    { heading: 'Hands', cell: ({ count }) => count.toLocaleString('en-US'), isNumber: true },
    { heading: 'Chance', cell: ({ chance }) => percent(chance, 4), isNumber: true },
    { heading: 'Pays', cell: ({ multiplier }) => `x${multiplier}`, isNumber: true },
  ]);
  const role = ({ gain, variance, margin }: ParAnswer['banker']): string =>
    `gain ${signed(gain, 4)}, variance ${variance.toFixed(4)}${margin === 0 ? '' : ` (simulated, ±${margin.toPrecision(2)})`}`;
  return [
    sheet,
    '',
    `All hands:          ${hands.toLocaleString('en-US')}`,
    `One pairing:        win ${percent(player.win)}, tie ${percent(player.tie)}, lose ${percent(player.lose)}`,
    `Player:             ${role(player)}`,
    `Banker, from all:   ${role(banker)}`,
    '',
    `Return to player:   ${percent(1 + player.gain)}${within(player.gainMargin)}`,
    `A player loses:     ${percent(-player.gain)} of each stake, or ${percent(-player.flatGain)} of a flat bet${within(player.gainMargin)}`,
    `The house takes:    ${percent(house.take)} of the players' stakes, from all seats together${within(house.margin)}`,
  ].join('\n');
}

function hint({ stake, rules }: ParOptions): string {
  const lines = [
    !resolveRules(rules).houseBanks &&
      'This leaves out bidding, which raises the take and the swings. For that, ask "bullrun room".',
    stake !== undefined &&
      `Only the house's take counts commission as it is rounded down at a stake of ${stake}. The other lines are before rounding.`,
  ];
  return lines.filter(Boolean).join('\n');
}

const moments = { gain: v.number(), variance: v.number(), margin: v.number() };

export const parQuery: Query<ParAnswer> = {
  name: 'par',
  summary: 'How often does each NiuNiu type come under these rules, and what does the house take?',
  path: '/v1/niuniu/par',
  methods: ['GET', 'POST'],
  request: requestFields,
  response: fields({
    hands: wholeNumber(1),
    types: v.array(fields({ type: oneOf(HAND_TYPES), count: wholeNumber(0), chance, multiplier: wholeNumber(0) })),
    player: fields({
      win: chance,
      tie: chance,
      lose: chance,
      flatGain: v.number(),
      ...moments,
      gainMargin: v.optional(v.number()),
    }),
    banker: fields(moments),
    house: fields({ take: v.number(), margin: v.number() }),
    warnings: warningsField,
  }),
  example: { rules: 'casino', opponents: 4 },
  answer(request) {
    const { rules, opponents, stake } = parseFields(requestFields, request);
    return computePar({ opponents, stake }, gameOf(rules));
  },
  describe,
  hint,
};
