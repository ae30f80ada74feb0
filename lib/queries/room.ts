import * as v from 'valibot';
import { InputError } from '../cards/input-error.ts';
import { playRoom, type RoomAnswer } from '../niuniu/room/room.ts';
import { STYLES, type Style } from '../niuniu/room/styles.ts';
import { MOST_SEATS } from '../niuniu/types.ts';
import { described, fields, listOf, oneOf, parseFields, warningsField, wholeNumber } from '../schema/fields.ts';
import { chance } from './odds.ts';
import type { Query } from './query.ts';
import { gameOf } from './rule-set.ts';
import { biddingFields, choicesOf, solvedGameOf, USUAL_SEATS, type StrategyOptions } from './strategy.ts';
import { describeRoom, hintOnRoom } from './text/room.ts';

export interface RoomOptions extends StrategyOptions {
  /** A style for each seat, from the first. The other seats are `solved`. Without `seats`, more than five set it. */
  readonly players?: readonly Style[] | undefined;
  /** The length of a sitting, from 1 to 1,000. Default 100. */
  readonly rounds?: number | undefined;
  /** What each seat has at the start of a sitting. No limit by default. */
  readonly balance?: number | undefined;
}

const requestFields = fields({
  players: v.optional(
    described(
      listOf(oneOf(STYLES), 0, MOST_SEATS, 'styles'),
      `A style for each seat, from the first: ${STYLES.join(', ')}; the other seats are solved`,
    ),
  ),
  rounds: v.optional(described(wholeNumber(1, 1000), 'The length of a sitting, from 1 to 1,000'), 100),
  balance: v.optional(described(wholeNumber(0), 'What each seat has at the start of a sitting (default: no limit)')),
  ...biddingFields.entries,
});

/**
 * What a table with bidding takes, what each style of play wins or loses there, and the balance that a seat needs. It
 * plays about 500,000 rounds from a fixed seed.
 *
 * @example
 * room({ rules: 'casino', stakes: [100, 500], players: ['timid'] }).players[0].gain < 0; // true
 * @throws {InputError} For a room that cannot be played, or amounts that could pass safe integers.
 */
export function room(options: RoomOptions = {}): RoomAnswer {
  return roomQuery.answer(options);
}

const figures = {
  style: oneOf(STYLES),
  gain: v.number(),
  margin: v.number(),
  deviation: v.number(),
  banks: chance,
  balanceNeeded: v.optional(wholeNumber(1)),
  balances: v.optional(v.array(fields({ chance, balance: wholeNumber(1) }))),
  lasts: v.optional(chance),
};

export const roomQuery: Query<RoomAnswer> = {
  name: 'room',
  summary: 'What does a NiuNiu table with bidding take, and how much money does a player need to sit at it?',
  path: '/v1/niuniu/room',
  methods: ['GET', 'POST'],
  request: requestFields,
  response: fields({
    house: fields({ gain: v.number(), margin: v.number(), take: v.number() }),
    players: v.array(fields(figures)),
    styles: v.array(fields({ ...figures, seats: wholeNumber(1) })),
    bids: v.array(fields({ bid: wholeNumber(0), banks: chance })),
    rounds: wholeNumber(1),
    sittings: wholeNumber(1),
    warnings: warningsField,
  }),
  example: { rules: 'casino', stakes: [100, 500], players: ['timid', 'random'] },
  answer(request) {
    const { players = [], rounds, balance, ...bidding } = parseFields(requestFields, request);
    const { seats = Math.max(USUAL_SEATS, players.length), sees, rules } = bidding;
    if (players.length > seats) {
      const message = `"players" has ${players.length} styles, and "seats" is only ${seats}.`;
      throw new InputError('invalid-field', message, { field: 'players' });
    }
    const styles = Array.from({ length: seats }, (_, seat) => players[seat] ?? 'solved');
    const solve = (): ReturnType<typeof solvedGameOf> => solvedGameOf({ ...bidding, seats }, styles.includes('chart'));
    return playRoom({ ...choicesOf(bidding), styles, sees, rounds, balance }, gameOf(rules), solve);
  },
  describe: describeRoom,
  hint: hintOnRoom,
};
