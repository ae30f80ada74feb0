// Settles a round that was recorded as JSON: a request with what was paid, or a record of the log.
import type { Hand } from '../../cards/card.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import type { Warned } from '../../cards/warnings.ts';
import type { Bet } from '../../niuniu/bank.ts';
import type { Game } from '../../niuniu/game.ts';
import { judgeHands } from '../../niuniu/judge.ts';
import { factorOf } from '../../niuniu/pairing.ts';
import type { HandType } from '../../niuniu/types.ts';
import { QUERIES } from '../../queries/all.ts';
import { codecOf } from '../../queries/card-ids.ts';
import type { Query } from '../../queries/query.ts';
import { gameOf, type GameOptions } from '../../queries/rule-set.ts';
import { isHand, isRecord, withoutNulls } from '../../schema/fields.ts';
import { Amounts, isBlank } from '../amounts.ts';
import { bidOf } from '../bid.ts';
import type { AuditedRound, CheckedSeat, DealtHand, RoundId } from '../round.ts';

type Json = Readonly<Record<string, unknown>>;

const GAMES = new Map<unknown, Query>(
  QUERIES.filter(({ name }) => ['showdown', 'pot', 'crowd'].includes(name)).map((query) => [query.name, query]),
);

/** What the requests of the three games have in common, once their query has accepted them. */
interface Request extends GameOptions {
  readonly banker?: Hand | { readonly cards: Hand };
  readonly players?: readonly { readonly cards: Hand }[];
  readonly hands?: readonly Hand[];
  readonly bettors?: readonly { readonly bets: readonly Bet[] }[];
  readonly bid?: number;
}

interface SeatAnswer {
  readonly id?: string | number | undefined;
  /** A bettor has none. */
  readonly type?: HandType | undefined;
  readonly net: number;
}

interface ShownSeat extends SeatAnswer {
  readonly paid: number | undefined;
  readonly difference: number | undefined;
}

interface Answer<Seat> extends Warned {
  readonly banker?: Seat | undefined;
  readonly players?: readonly Seat[] | undefined;
  readonly bettors?: readonly Seat[] | undefined;
}

export interface AuditedRequest {
  /** As its query accepted it. */
  readonly request: Request;
  readonly round: AuditedRound;
  readonly answer: Answer<ShownSeat> & { readonly game: string };
}

export function isLogRecord(row: Json): boolean {
  return typeof row.query === 'string' && 'request' in row;
}

/** Any other record is of another query, a refusal or a file. */
export function isLoggedRound({ query, source, request, answer }: Json): boolean {
  return GAMES.has(query) && source !== 'batch' && isRecord(request) && isRecord(answer);
}

/** The service settled the call in whole units and by its own rules, so the file's options have no say. */
export function auditRecord(id: RoundId, { query, caller, request, answer }: Json, amounts: Amounts): AuditedRequest {
  const told = seatsOf(answer as Json);
  const paid = (at: number): unknown => (isRecord(told[at]) ? told[at].net : undefined);
  const audited = settle(id, { ...(withoutNulls(request) as Json), query }, new Amounts(0), paid);
  const seats = audited.round.seats.map((seat) => ({
    ...seat,
    difference: seat.difference && seat.difference * amounts.unitsInOne,
  }));
  const call = JSON.stringify([typeof caller === 'string' ? caller : null, audited.request], withSortedFields);
  return { ...audited, round: { ...audited.round, seats, call } };
}

/** A client may write the fields of a retry in another order. */
function withSortedFields(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export function auditRequest(id: RoundId, request: Json, amounts: Amounts): AuditedRequest {
  const seats = seatsOf(request);
  return settle(id, withoutNulls(request) as Json, amounts, (at) => (isRecord(seats[at]) ? seats[at].paid : undefined));
}

/** The banker first, and then the players or the bettors. */
function seatsOf<Seat = unknown>({ banker, players, bettors }: Json | Answer<Seat>): Seat[] {
  return [banker === undefined ? [] : [banker], players ?? bettors ?? []].flat() as Seat[];
}

function settle(id: RoundId, given: Json, amounts: Amounts, paidAt: (seat: number) => unknown): AuditedRequest {
  const query = queryOf(given);
  const warnings: string[] = [];
  const request: Request = { ...toRequest(given, amounts), ...bidFromSeats(given, warnings) };
  const answer = query.answer(request) as Answer<SeatAnswer>;
  warnings.push(...(answer.warnings ?? []));
  const game = gameOf(request.rules ?? 'classic');
  const hands = dealtIn(request, game);
  const held = request.bettors
    ? [hands[0], ...request.bettors.map(({ bets }) => hands[largestBet(bets) ?? -1])]
    : hands;

  const recorded = seatsOf(given);
  const bankers = answer.banker ? 1 : 0;
  const shown: ShownSeat[] = [];
  const seats = seatsOf(answer).map(({ id: player, type, net }, at): CheckedSeat => {
    const isBanker = at < bankers;
    const [paid, bid] = atSeat(isBanker ? 'banker' : at + 1 - bankers, () => [
      readPaid(paidAt(at), amounts),
      readBid(recorded[at]),
    ]);
    const difference = paid === undefined ? undefined : amounts.difference(paid, net);
    const toAmount = (units: number | undefined): number | undefined => units && amounts.toAmount(units);
    shown.push({
      id: player,
      type,
      net: amounts.toAmount(net),
      paid: toAmount(paid),
      difference: toAmount(difference),
    });
    return { player: player?.toString(), hand: held[at], difference, bid: bid ?? (isBanker ? request.bid : undefined) };
  });
  return {
    request,
    round: { id, game, hasBidding: query.name === 'showdown', hands, seats },
    answer: {
      game: query.name,
      banker: answer.banker && shown[0],
      [answer.bettors ? 'bettors' : 'players']: shown.slice(bankers),
      ...(warnings.length > 0 && { warnings }),
    },
  };
}

/** The banker's hand first, if there is one. */
function dealtIn({ banker, players, hands, cardIds }: Request, game: Game): DealtHand[] {
  const bank = banker === undefined ? [] : [banker];
  const holdings = [...bank, ...(players ?? hands ?? [])].map((seat) => ({
    cards: codecOf(cardIds).read(isHand(seat) ? seat : seat.cards),
  }));
  return judgeHands(holdings, game).map(({ holding: { cards }, grade: { level } }, at) => {
    const isBanker = at < bank.length;
    return { place: isBanker ? undefined : String(at + 1 - bank.length), isBanker, cards, level };
  });
}

/** The hand on which a bettor has the most, from 1, or 0 for the banker's. */
function largestBet(bets: readonly Bet[]): number | undefined {
  const totals = new Map<number, number>();
  for (const { hand, stake, on } of bets) {
    const backed = on === 'banker' ? 0 : hand;
    totals.set(backed, (totals.get(backed) ?? 0) + stake);
  }
  return [...totals].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** Adds the seat to the place of a refusal. */
function atSeat<Result>(seat: 'banker' | number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.code, error.message, { ...error.where, seat }) : error;
  }
}

function queryOf({ query, banker, hands, bettors }: Json): Query {
  const name = query ?? ((hands ?? bettors) ? 'crowd' : banker === undefined ? 'pot' : 'showdown');
  const found = GAMES.get(name);
  if (found) return found;
  throw new InputError('unknown-query', `An audit takes showdown, pot and crowd, and not ${quote(name)}.`, {
    field: 'query',
  });
}

/** The request as its query takes it: in whole units, and without the fields that only an audit has. */
function toRequest(given: Json, amounts: Amounts): Json {
  const inUnits = (fields: Record<string, unknown>): Json => {
    for (const name of ['stake', 'balance']) {
      const value = fields[name];
      if (name === 'balance' && isMissing(value)) delete fields.balance;
      else if (isAmount(value)) fields[name] = amounts.readWhole(value, name, name === 'stake' ? 1 : 0);
    }
    return fields;
  };
  const toSeat = (seat: unknown, defaults: Json): unknown => {
    if (!isRecord(seat)) return seat;
    const fields = without(['paid', 'bid'], { ...defaults, ...seat });
    if (Array.isArray(seat.bets))
      fields.bets = seat.bets.map((bet: unknown) => (isRecord(bet) ? inUnits({ ...bet }) : bet));
    return inUnits(fields);
  };
  const toSeats = (seats: unknown[], defaults: Json): unknown[] =>
    seats.map((seat, at) => atSeat(at + 1, () => toSeat(seat, defaults)));

  const request = without(['round', 'ref', 'query'], given);
  const { banker, players, bettors } = request;
  if (isRecord(banker)) request.banker = atSeat('banker', () => toSeat(banker, {}));
  // A stake is 1 by default, and that is more than one unit where there are decimals.
  if (Array.isArray(players)) request.players = toSeats(players, { stake: 1 });
  if (Array.isArray(bettors)) request.bettors = toSeats(bettors, {});
  return request;
}

/** The line's own `bid` means what it does to `showdown`, so it comes before that of the banker's seat. */
function bidFromSeats(given: Json, warnings: string[]): { bid?: number } {
  const { banker, players } = given;
  if (banker === undefined || !Array.isArray(players)) return {};
  const ofBanker = atSeat('banker', () => readBid(banker));
  const ofPlayers = players.map((player: unknown, at) => atSeat(at + 1, () => readBid(player)));
  const stated = readBid(given) ?? ofBanker;
  const bid = bidOf(stated, ofPlayers);
  if (stated === undefined && bid > 1)
    warnings.push(
      'A round has a "bid" only on its players, and that was taken as the banker\'s. Give "bid" for the round or its banker.',
    );
  if (ofBanker !== undefined && factorOf(ofBanker) !== factorOf(bid))
    warnings.push(
      'A round\'s "bid" differs from that of its banker. It was settled by the round\'s, as showdown does.',
    );
  return stated === undefined && ofPlayers.every((own) => own === undefined) ? {} : { bid };
}

function without(names: readonly string[], fields: Json): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

function isAmount(value: unknown): value is number | string {
  return typeof value === 'number' || typeof value === 'string';
}

/** A database may write a blank as text, as it does in a table. */
function isMissing(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && isBlank(value.trim()));
}

function readPaid(paid: unknown, amounts: Amounts): number | undefined {
  if (isMissing(paid)) return undefined;
  if (isAmount(paid)) return amounts.read(paid, 'paid');
  throw new InputError('invalid-field', `"paid" must be a number, not ${quote(paid)}.`, { field: 'paid' });
}

function readBid(seat: unknown): number | undefined {
  const bid = isRecord(seat) ? seat.bid : undefined;
  if (isMissing(bid)) return undefined;
  if (typeof bid === 'number' && Number.isSafeInteger(bid) && bid >= 0) return bid;
  throw new InputError('invalid-field', `"bid" must be a whole number of at least 0, not ${quote(bid)}.`, {
    field: 'bid',
  });
}
