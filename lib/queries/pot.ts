import * as v from 'valibot';
import { answerPot, type PotAnswer } from '../niuniu/pot.ts';
import type { Player } from '../niuniu/seat.ts';
import { MOST_SEATS } from '../niuniu/types.ts';
import { fields, parseFields, warningsField, wholeNumber } from '../schema/fields.ts';
import { codecOf } from './card-ids.ts';
import type { Query } from './query.ts';
import { gameFields, gameOf, type GameOptions } from './rule-set.ts';
import {
  amount,
  playerFields,
  playersField,
  readPlayers,
  resultFields,
  seatAnswerFields,
  type PlayerRequest,
  type ReadRound,
} from './seats.ts';
import { describePot } from './text/seats.ts';

export interface PotRequest extends GameOptions {
  /** Two to ten. */
  readonly players: readonly PlayerRequest[];
}

const requestFields = fields({ players: playersField(playerFields, 2, MOST_SEATS), ...gameFields.entries });

/**
 * Settles a round with no banker (通比), in which the best hand collects from all the others.
 *
 * @example
 * pot({ players: [{ cards: 'A 9 J Q K' }, { cards: '2 9 J Q K', stake: 10 }] }).players[0].net; // 10
 * @throws {InputError} For a round that could not have been dealt, or an amount past safe integers.
 */
export function pot(request: PotRequest): PotAnswer {
  return potQuery.answer(request);
}

export function readPot(request: unknown): ReadRound<Player[]> {
  const { players, rules, cardIds } = parseFields(requestFields, request);
  const codec = codecOf(cardIds);
  return { round: readPlayers(players, codec), rules, codec };
}

export const potQuery: Query<PotAnswer> = {
  name: 'pot',
  summary: 'Who takes the pot, when two to ten play NiuNiu with no banker?',
  path: '/v1/niuniu/pot',
  methods: ['POST'],
  request: requestFields,
  response: fields({
    players: v.array(fields({ ...seatAnswerFields, ...resultFields, place: wholeNumber(1) })),
    commission: amount,
    warnings: warningsField,
  }),
  example: {
    players: [
      { cards: 'A 9 J Q K', stake: 10 },
      { cards: '2 9 J Q K', stake: 10 },
    ],
  },
  answer(request) {
    const { round, rules, codec } = readPot(request);
    return answerPot(round, gameOf(rules), codec);
  },
  describe: describePot,
};
