import { figure, percent, signed, within } from '../../cards/wording.ts';
import { nameOf } from '../../niuniu/names.ts';
import type { ParAnswer } from '../../niuniu/odds/par.ts';
import { parQuery, type ParOptions } from '../../queries/par.ts';
import { resolveRules } from '../../queries/rule-set.ts';
import type { QueryCommand } from '../query-command.ts';
import { textTable } from './table.ts';

export const parCommand: QueryCommand<ParAnswer> = { query: parQuery, describe, hint };

function describe({ hands, types, player, banker, house }: ParAnswer): string {
  const sheet = textTable(types, [
    { heading: 'Type', cell: ({ type }) => nameOf(type) },
    { heading: 'Hands', cell: ({ count }) => figure(count), isNumber: true },
    { heading: 'Chance', cell: ({ chance }) => percent(chance, 4), isNumber: true },
    { heading: 'Pays', cell: ({ multiplier }) => `x${multiplier}`, isNumber: true },
  ]);
  const role = ({ gain, variance, margin }: ParAnswer['banker']): string =>
    `gain ${signed(gain, 4)}, variance ${variance.toFixed(4)}${margin === 0 ? '' : ` (simulated, ±${margin.toPrecision(2)})`}`;
  return [
    sheet,
    '',
    `All hands:          ${figure(hands)}`,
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
