// A Monte Carlo simulation of a table of robots. It plays many sittings, each a run of rounds from fresh balances.
import * as v from 'valibot';
import { InputError, whereOf, withWarnings } from '../../cards/input-error.ts';
import { chance, warnedFields } from '../../schema/answers.ts';
import { oneOf, wholeNumber } from '../../schema/fields.ts';
import type { Game } from '../game.ts';
import { checkTable, type SolvedGame } from '../strategy/strategy.ts';
import { STYLES } from './styles.ts';
import { RobotTable, type Seating } from './robot-table.ts';
import { MeanGain, seatFigures, SeatSitting, SeatTotals, type Figures } from './totals.ts';

export interface RoomSettings extends Seating {
  /** This is the length of one sitting. */
  readonly rounds: number;
  /** Every seat starts a sitting with this balance. Undefined means no limit. */
  readonly balance: number | undefined;
}

const styleFigures = { style: oneOf(STYLES), ...seatFigures.entries };

export const roomAnswer = v.strictObject({
  /** `take` is the house's `gain` as a share of the players' stakes, as they are before the bid multiplies them. */
  house: v.strictObject({ gain: v.number(), margin: v.number(), take: v.number() }),
  /** The figures of each seat, from the first. */
  players: v.array(v.strictObject(styleFigures)),
  /** The figures of each style, from all its seats together, and so more exact. `seats` is how many there are. */
  styles: v.array(v.strictObject({ ...styleFigures, seats: wholeNumber(1) })),
  /** For passing, which is 0, and each bid: the share of rounds in which it takes the bank. */
  bids: v.array(v.strictObject({ bid: wholeNumber(0), banks: chance })),
  /** The length of a sitting. */
  rounds: wholeNumber(1),
  /** How many sittings were played. */
  sittings: wholeNumber(1),
  ...warnedFields,
});

/** Amounts are in the money of the stakes, and for one round unless they say otherwise. */
export type RoomAnswer = v.InferOutput<typeof roomAnswer>;

const MOST_ROUNDS = 500_000;

// A heavy room plays fewer rounds. Its work is counted in dealt hands and not in time, so that a request always gets the
// same answer. Five seats can play all their rounds after the solving of a preset.
const MOST_WORK = 2_800_000;
const LONGEST_SOLVING = 1_800_000;
/** Sharing out a payment that a balance limits costs this much more for each seat. */
const LIMITED_PAYMENT = 1.5;

export function playRoom(room: RoomSettings, game: Game, solve: () => SolvedGame): RoomAnswer {
  const { styles, rounds, balance } = room;
  checkRoom(room, game);
  const solved = styles.some((style) => style === 'solved' || style === 'chart') ? solve() : undefined;
  const table = new RobotTable(game, room, solved);

  const seats = [...styles.keys()];
  const kinds = [...new Set(styles)];
  const totalsOf = (some: number[]): SeatTotals => new SeatTotals(some, rounds, balance !== undefined);
  const ofSeats = seats.map((seat) => totalsOf([seat]));
  const ofKinds = kinds.map((kind) => totalsOf(seats.filter((seat) => styles[seat] === kind)));
  const house: House = { mean: new MeanGain(), staked: 0, banks: room.bids.map(() => 0) };
  const affordableRounds = (MOST_WORK - LONGEST_SOLVING * (solved?.effort ?? 0)) / styles.length;
  const roundsToPlay = (): number => Math.min(MOST_ROUNDS, affordableRounds - LIMITED_PAYMENT * table.limitedRounds);
  let sittings = 0;
  for (; sittings < Math.round(roundsToPlay() / rounds); sittings++) {
    const sitting = playSitting(table, room, house);
    for (const totals of ofSeats) totals.add(sitting);
    for (const totals of ofKinds) totals.add(sitting);
  }

  const all = sittings * rounds;
  const { gain, margin } = house.mean.figures();
  const figuresOf = (totals: SeatTotals): Figures => totals.figures(room.stakes[0]!);
  const answer: RoomAnswer = {
    house: { gain, margin, take: gain / (house.staked / all) },
    players: ofSeats.map((totals, seat) => ({ style: styles[seat]!, ...figuresOf(totals) })),
    styles: ofKinds.map((totals, at) => ({ style: kinds[at]!, seats: totals.seats.length, ...figuresOf(totals) })),
    bids: room.bids.map((bid, at) => ({ bid, banks: house.banks[at]! / all })),
    rounds,
    sittings,
  };
  return withWarnings(answer, (solved ?? game).warnings);
}

interface House {
  readonly mean: MeanGain;
  staked: number;
  /** This counts the rounds in which each bid took the bank, by the bid's index. */
  readonly banks: number[];
}

function playSitting(table: RobotTable, { rounds, balance, stakes }: RoomSettings, house: House): SeatSitting[] {
  const { chairs } = table;
  for (const chair of chairs) chair.balance = balance;
  const sittings = chairs.map(() => new SeatSitting());
  let commission = 0;
  for (let round = 0; round < rounds; round++) {
    table.playRound();
    commission += table.commission;
    house.staked += table.staked;
    house.banks[table.bid]!++;
    sittings[table.banker]!.banks++;
    for (let seat = 0; seat < chairs.length; seat++) {
      const chair = chairs[seat]!;
      sittings[seat]!.add(chair.net);
      if (chair.balance === undefined || chair.balance >= stakes[0]!) continue;
      // The seat has gone broke. It buys in again, so that the table stays full for the others.
      sittings[seat]!.hasLasted = false;
      chair.balance = balance;
    }
  }
  house.mean.add(commission / rounds);
  return sittings;
}

function checkRoom({ styles, bids, stakes, rounds, balance }: RoomSettings, game: Game): void {
  checkTable(game, styles.length);
  if (balance !== undefined && balance < stakes[0]!) {
    const message = `"balance" is ${balance}, which is below the lowest stake, ${stakes[0]!}. Nobody could sit down.`;
    throw new InputError('invalid-field', message, whereOf({ field: 'balance', given: balance }));
  }
  const multiplier = Math.max(...game.types.map((type) => game.rules.multipliers[type]!));
  const largestRound = (styles.length - 1) * bids.at(-1)! * stakes.at(-1)! * multiplier;
  if ((balance ?? stakes[0]!) + rounds * largestRound > Number.MAX_SAFE_INTEGER) {
    throw new InputError(
      'payout-too-large',
      `A seat's money could pass ${Number.MAX_SAFE_INTEGER}, the largest exact amount, in one sitting. Use smaller stakes, bids or multipliers, a smaller balance or fewer rounds.`,
    );
  }
}
