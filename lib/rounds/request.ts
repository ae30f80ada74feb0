// Reads a round from JSON: either a request with `paid` on its seats, or a log record. The web page uses it too.
import { InputError, quote } from '../cards/input-error.ts';
import { checkBettors } from '../niuniu/crowd.ts';
import type { Holding } from '../niuniu/deck.ts';
import type { Game } from '../niuniu/game.ts';
import { factorOf } from '../niuniu/pairing.ts';
import { findSharedIds, warningsFor, type Person } from '../niuniu/seat.ts';
import { readCrowd } from '../queries/crowd.ts';
import { readPot } from '../queries/pot.ts';
import { readShowdown } from '../queries/showdown.ts';
import { isRecord, without, withoutNulls } from '../schema/fields.ts';
import { isBlank, readCount, WHOLE_UNITS, type Amounts } from './amounts.ts';
import { ROUND_QUERIES, type RecordedRound, type RecordedSeat, type RoundQuery } from './round.ts';
import { bidOf } from './settle.ts';

export type Json = Readonly<Record<string, unknown>>;

export interface RequestedRound extends RecordedRound {
  readonly warnings: readonly string[];
  /** Explains why the bid is ambiguous, if it is. A round whose payments differ is then refused, not called wrong. */
  readonly doubt: string | undefined;
}

/** Gives the game of a request's `rules`, and refuses rules that are not valid. */
type FindGame = (rules: unknown) => Game;

export function isLogRecord(row: Json): boolean {
  return typeof row.query === 'string' && 'request' in row;
}

export function isRoundQuery(name: unknown): name is RoundQuery {
  return ROUND_QUERIES.some((known) => known === name);
}

/** Says whether a record holds a settled round, and not another query, a refusal or a batch file. */
export function isLoggedRound({ query, source, request, answer }: Json): boolean {
  return isRoundQuery(query) && source !== 'batch' && isRecord(request) && isRecord(answer);
}

/** Reads the round in a log record. The nets in its answer, in whole units, are taken as what was paid. */
export function readRecord({ query, request, answer }: Json, findGame: FindGame): RequestedRound {
  const paid = seatsOf(answer as Json).map((seat) => fieldOf(seat, 'net'));
  return read({ ...(withoutNulls(request) as Json), query }, paid, WHOLE_UNITS, findGame);
}

export function readRequest(request: Json, amounts: Amounts, findGame: FindGame): RequestedRound {
  const given = withoutNulls(request) as Json;
  return read(
    given,
    seatsOf(given).map((seat) => fieldOf(seat, 'paid')),
    amounts,
    findGame,
  );
}

/** Lists the seats of a request or an answer: the banker first, and then the players or the bettors. */
export function seatsOf({ banker, players, bettors }: Json): unknown[] {
  const others = players ?? bettors;
  return (banker === undefined ? [] : [banker as unknown]).concat(Array.isArray(others) ? others : []);
}

/** Collects the stakes, balances and payments of a request that has not been validated yet. */
export function amountsIn(request: Json): (string | number)[] {
  const parts = seatsOf(request).flatMap((seat) => [seat, fieldOf(seat, 'bets')].flat());
  return parts.flatMap((part) => ['stake', 'balance', 'paid'].map((name) => fieldOf(part, name))).filter(isAmount);
}

function fieldOf(seat: unknown, name: string): unknown {
  return isRecord(seat) ? seat[name] : undefined;
}

function read(given: Json, paid: readonly unknown[], amounts: Amounts, findGame: FindGame): RequestedRound {
  const query = queryOf(given);
  const bankers = query === 'pot' ? 0 : 1;
  const atPlace = <Result>(at: number, work: () => Result): Result =>
    atSeat(at < bankers ? 'banker' : at + 1 - bankers, work);
  const request = toRequest(given, amounts);
  const bids = seatsOf(given).map((seat, at) => atPlace(at, () => readBid(seat)));
  const { bid, doubt } = query === 'showdown' ? bidOfRound(readBid(given), bids) : {};
  if (query === 'showdown') request.bid = bid;

  const { people, hands } = READERS[query](request);
  const game = findGame(given.rules);
  const seats = people.map(({ owner, seat, id, balance, cards = [], stake = 0, bets }, at): RecordedSeat => {
    const isBanker = at < bankers;
    const place = isBanker ? undefined : String(seat);
    const amount = atPlace(at, () => readPaid(paid[at], amounts));
    return { owner, seat, id, balance, cards, stake, bets, isBanker, place, bid: bids[at], paid: amount };
  });
  const sharedIds = findSharedIds(people);
  if (query === 'crowd') checkBettors({ banker: people[0]!, hands, bettors: people.slice(1) }, sharedIds);
  const hasStakes = query === 'crowd' || seatsOf(given).some((seat) => fieldOf(seat, 'stake') !== undefined);
  const warnings = warningsFor(sharedIds, game.warnings);
  // Only a crowd has real seats: its hands are numbered before any bet, while players may be listed in any order.
  return { query, game, bid, seats, hands, hasSeats: query === 'crowd', hasStakes, warnings, doubt };
}

type People = readonly (Person & Partial<Pick<RecordedSeat, 'cards' | 'stake' | 'bets'>>)[];

const READERS: Readonly<Record<RoundQuery, (request: Json) => { people: People; hands: readonly Holding[] }>> = {
  showdown(request) {
    const { banker, players } = readShowdown(request).round;
    return { people: [banker, ...players], hands: [] };
  },
  pot: (request) => ({ people: readPot(request).round, hands: [] }),
  crowd(request) {
    const { banker, hands, bettors } = readCrowd(request).round;
    return { people: [banker, ...bettors], hands };
  },
};

/** Runs `work`, and adds the seat to the location of any InputError that it throws. */
function atSeat<Result>(seat: 'banker' | number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.code, error.message, { ...error.where, seat }) : error;
  }
}

function queryOf({ query, banker, hands, bettors }: Json): RoundQuery {
  const name = query ?? ((hands ?? bettors) ? 'crowd' : banker === undefined ? 'pot' : 'showdown');
  if (isRoundQuery(name)) return name;
  throw new InputError('unknown-query', `An audit takes showdown, pot and crowd, and not ${quote(name)}.`, {
    field: 'query',
  });
}

/** Converts a recorded round to a plain request: amounts in whole units, and no fields that are read separately. */
function toRequest(given: Json, amounts: Amounts): Record<string, unknown> {
  const inUnits = (fields: Record<string, unknown>): Json => {
    const { stake, balance, hand } = fields;
    if (typeof hand === 'string') fields.hand = readCount(hand, 'hand');
    if (isAmount(stake)) fields.stake = amounts.readWhole(stake, 'stake', 1);
    if (isAmount(balance)) fields.balance = isMissing(balance) ? undefined : amounts.readWhole(balance, 'balance', 0);
    return fields;
  };
  const toSeat = (seat: unknown, isPlayer: boolean): unknown => {
    if (!isRecord(seat)) return seat;
    const fields = without(seat, ['paid', 'bid']);
    // The default stake is filled in before scaling, since an amount of 1 is 100 units when there are two decimals.
    if (isPlayer) fields.stake ??= 1;
    if (Array.isArray(seat.bets))
      fields.bets = seat.bets.map((bet: unknown) => (isRecord(bet) ? inUnits({ ...bet }) : bet));
    return inUnits(fields);
  };
  const toSeats = (seats: unknown[], isPlayer: boolean): unknown[] =>
    seats.map((seat, at) => atSeat(at + 1, () => toSeat(seat, isPlayer)));

  const request = without(given, ['round', 'table', 'ref', 'query', 'rules']);
  const { banker, players, bettors } = request;
  if (isRecord(banker)) request.banker = atSeat('banker', () => toSeat(banker, false));
  if (Array.isArray(players)) request.players = toSeats(players, true);
  if (Array.isArray(bettors)) request.bettors = toSeats(bettors, false);
  return request;
}

/** Picks the round's bid. A top-level `bid` overrides the banker's own, since it is the one that `showdown` reads. */
function bidOfRound(
  ofLine: number | undefined,
  [ofBanker, ...ofPlayers]: readonly (number | undefined)[],
): { bid?: number | undefined; doubt?: string } {
  const stated = ofLine ?? ofBanker;
  const bid = bidOf(stated, ofPlayers);
  if (stated === undefined && factorOf(bid ?? 0) > 1)
    return { bid, doubt: 'Only its players have a "bid". Give "bid" for the round or its banker.' };
  if (ofBanker !== undefined && factorOf(ofBanker) !== factorOf(bid ?? 0))
    return { bid, doubt: 'Its "bid" differs from that of its banker. Give only the one that it was settled by.' };
  return { bid };
}

function isAmount(value: unknown): value is number | string {
  return typeof value === 'number' || typeof value === 'string';
}

/** A database export may write a missing value as text, such as "NULL", in JSON as well as in CSV. */
function isMissing(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && isBlank(value.trim()));
}

function readPaid(paid: unknown, amounts: Amounts): number | undefined {
  if (isMissing(paid)) return undefined;
  if (isAmount(paid)) return amounts.read(paid, 'paid');
  throw new InputError('invalid-field', `"paid" must be a number, not ${quote(paid)}.`, { field: 'paid' });
}

function readBid(seat: unknown): number | undefined {
  const bid = fieldOf(seat, 'bid');
  if (isMissing(bid)) return undefined;
  if (isAmount(bid)) return readCount(bid, 'bid');
  throw new InputError('invalid-field', `"bid" must be a whole number of at least 0, not ${quote(bid)}.`, {
    field: 'bid',
  });
}
