// Deduplicates the calls of a log, for both the audit and the report. Two records can be related in these ways:
//
//   The same id                                                     One record, read twice
//   The same ref and request, from any caller                       A retry
//   No ref, and the same caller and request within five minutes     A retry
//   The same ref and cards, and another request                     See relationOf in repeats.ts
//   The same caller and ref, and other cards, within five minutes   A conflict, if they share a player or name nobody
//
// Each call is packed into about 50 bytes and classified at the end in time order, so input order does not matter.
import { InputError } from '../cards/input-error.ts';
import type { Game } from '../niuniu/game.ts';
import { isRecord } from '../schema/fields.ts';
import type { Amounts } from './amounts.ts';
import { Counts, HashTable, Tape } from './collections.ts';
import { hashOfHands, hashOfName, hashOfNumber, hashOfText, type Hash } from './hashes.ts';
import { relationOf, RETRY_MS, type Relation } from './repeats.ts';
import { isRoundQuery, type Json } from './request.ts';
import { isPaidWrongly, keptName, MOST_NAMED, type CheckedRound, type RecordedRound, type RoundId } from './round.ts';
import { settleAgain } from './settle.ts';

/** Settles the round in a log record again. `amounts` must be in whole units, as the service's are. */
export function settleCall(
  id: RoundId,
  record: Json,
  round: RecordedRound,
  amounts: Amounts,
  blindBanker: boolean,
): CheckedRound {
  const { commission = 0 } = record.answer as Json;
  const ofBank = round.query !== 'pot' && round.game.rules.houseBanks ? (round.seats[0]!.paid ?? 0) : 0;
  const take = typeof commission === 'number' ? commission + ofBank : NaN;
  if (!Number.isSafeInteger(take) || round.seats.some(({ paid = 0 }) => !Number.isInteger(paid)))
    throw new InputError('invalid-row', 'Its answer has an amount that is not a whole number.');
  const time = Date.parse(String(record.at)) || 0;
  const call = { time, caller: callerOf(record), ref: refOf(record), request: hashOfRequest(round), take };
  return settleAgain({ id, call }, round, amounts, blindBanker);
}

const callerOf = ({ caller }: Json): string | null => (typeof caller === 'string' ? caller : null);
const refOf = ({ ref }: Json): string | undefined => (typeof ref === 'string' ? ref : undefined);

const hashesOfRules = new WeakMap<Game, number>();

function hashOfRequest({ query, game, bid = 1, seats, hands }: RecordedRound): number {
  if (!hashesOfRules.has(game)) hashesOfRules.set(game, hashOfText(JSON.stringify(game.rules), 1));
  let hash = hashOfText(query, hashOfNumber(bid, hashesOfRules.get(game)!));
  for (const hand of hands) hash = hashOfHands([hand], hash);
  for (const seat of seats) {
    const { id = '', stake, balance = -1, bets = [] } = seat;
    hash = hashOfText(String(id), hashOfNumber(balance, hashOfNumber(stake, hashOfHands([seat], hash))));
    for (const bet of bets)
      hash = hashOfNumber(bet.stake, hash + 4 * bet.hand + 2 * Number(bet.flat === true) + Number(bet.on === 'banker'));
  }
  return hash | 0;
}

export interface PaidSeat {
  readonly player: string;
  /** The net is the one that the service answered, right or wrong, since that is what the caller paid. */
  readonly net: number;
  /** True if no earlier call of the same round had this player. */
  isNew: boolean;
}

/** A call whose money goes into the totals. Every call does, except a retry. */
export interface CountedCall<Note> {
  readonly time: number;
  readonly caller: string | null;
  readonly take: number;
  /** Seats without a player id are left out. */
  readonly seats: readonly PaidSeat[];
  readonly note: Note | undefined;
}

interface KeptCall<Note> extends CountedCall<Note> {
  /** The tape position of the previous call with the same key, or NONE. A key's calls form a linked list. */
  readonly previous: number;
  readonly flags: number;
  readonly request: number;
  readonly cards: number;
  readonly overpaid: number;
  readonly underpaid: number;
  /** The round's id. To save memory, it is blank for a correctly paid call that was the first with its key. */
  readonly name: string;
}

const NONE = -1;
const Flag = { hasRef: 1, isCrowd: 2, hasNamedBanker: 4, isHouseBanking: 8 };

/** Counts things, and keeps the names of the earliest. */
class Earliest {
  count = 0;
  private kept: { time: number; name: string }[] = [];

  add(time: number, name: string): void {
    this.count++;
    if (this.kept.length === MOST_NAMED && time > this.kept.at(-1)!.time) return;
    const all = [...this.kept, { time, name }].sort((a, b) => a.time - b.time || (a.name < b.name ? -1 : 1));
    this.kept = all.slice(0, MOST_NAMED);
  }

  get names(): string[] {
    return [...new Set(this.kept.map(({ name }) => name))];
  }
}

class CallTotals {
  rounds = 0;
  overpaid = 0;
  underpaid = 0;
  readonly wrong = new Earliest();
  readonly retries = new Earliest();
  readonly repeats = new Earliest();
  /** A conflict is counted once for each caller and `ref`. */
  readonly conflicts = new Earliest();
}

/** Interns strings: each distinct name is stored once and referred to by its index. */
class Names<Name extends string | null> {
  readonly all: Name[] = [];
  private readonly numbers = new Map<Name, number>();

  numberOf(given: Name): number {
    const known = this.numbers.get(given);
    if (known !== undefined) return known;
    const name = (given && keptName(given, Infinity)) as Name;
    this.numbers.set(name, this.all.length);
    return this.all.push(name) - 1;
  }
}

export class Calls<Note = never> {
  private readonly ids = new HashTable();
  /** Maps each key to the tape position of its last call. A key is the `ref`, or else the caller and request. */
  private readonly last = new HashTable();
  private readonly tape = new Tape();
  private readonly callers = new Names<string | null>();
  private readonly players = new Names<string>();
  private readonly notes = new Map<number, Note>();
  private readonly unsuited: { readonly key: Hash | undefined; readonly caller: string | null }[] = [];

  /** Remembers a record's id, and says whether it was new. */
  isNewRecord(id: string): boolean {
    return this.ids.set(hashOfName(id));
  }

  /** Notes a round that was refused for missing suits. Unless it was sent again, its absence biases the sample. */
  addRefusal(record: Json): void {
    if (!isRecord(record.error) || record.error.code !== 'missing-suit' || !isRoundQuery(record.query)) return;
    const ref = refOf(record);
    this.unsuited.push({ key: ref === undefined ? ref : hashOfName(ref), caller: callerOf(record) });
  }

  /** Counts, by caller, the rounds that were refused for missing suits and never settled under the same `ref`. */
  countUnsuited(): Counts<string | null> {
    const counts = new Counts<string | null>();
    for (const { key, caller } of this.unsuited) if (!key || this.last.get(key) === undefined) counts.add(caller);
    return counts;
  }

  /** Stores a call, and says whether it retries the last one added with its key. `total` hands `note` back. */
  add(round: CheckedRound, note?: Note): boolean {
    const { query, game, hands, seats, overpaid, underpaid } = round;
    const { time, caller, ref, request, take } = round.call!;
    const cards = hashOfHands(hands, 1);
    const key = hashOfName(ref ?? `\n${caller ?? ''} ${request} ${cards}`);
    const previous = this.last.get(key) ?? NONE;
    const flags =
      Flag.hasRef * Number(ref !== undefined) +
      Flag.isCrowd * Number(query === 'crowd') +
      Flag.hasNamedBanker * Number(query !== 'pot' && seats[0]!.player !== undefined) +
      Flag.isHouseBanking * Number(game.rules.houseBanks);
    const named = seats.filter(({ player }) => player !== undefined);
    const name = previous !== NONE || isPaidWrongly(round) ? String(round.id) : '';

    const { tape } = this;
    this.last.set(key, tape.end);
    if (note !== undefined) this.notes.set(tape.end, note);
    const fields = [previous, time, this.callers.numberOf(caller), flags, request, cards, take, overpaid, underpaid];
    for (const field of fields) tape.write(field);
    tape.write(named.length);
    for (const { player, net, difference = 0 } of named) {
      tape.write(this.players.numberOf(player!));
      tape.write(net + difference);
    }
    tape.write(name.length);
    for (let at = 0; at < name.length; at++) tape.write(name.charCodeAt(at));

    const earlier = previous === NONE ? undefined : this.read(previous);
    return earlier?.request === request && (ref !== undefined || Math.abs(time - earlier.time) <= RETRY_MS);
  }

  /** Adds up the calls in time order. Those before `start` are not counted, but may make a later one a retry. */
  total(start: number = -Infinity, onCounted?: (call: CountedCall<Note>, relation: Relation) => void): CallTotals {
    const totals = new CallTotals();
    for (const last of this.last.values()) {
      const calls = [this.read(last)];
      while (calls.at(-1)!.previous !== NONE) calls.push(this.read(calls.at(-1)!.previous));
      const name = calls[0]!.name;
      calls.sort((a, b) => a.time - b.time || (String(a.caller) < String(b.caller) ? -1 : 1));
      // Nearly every key has one call, which needs no history.
      const history = calls.length > 1 ? new History() : undefined;
      for (const call of calls) {
        const { relation, isConflict, isFirstWrongCall, isFirstWrongOfRound } = history?.add(call) ?? alone(call);
        if (call.time < start) continue;
        if (relation === 'new-round') totals.rounds++;
        if (relation === 'retry') totals.retries.add(call.time, name);
        else onCounted?.(call, relation);
        if (relation === 'repeat') totals.repeats.add(call.time, name);
        if (isConflict) totals.conflicts.add(call.time, name);
        if (isFirstWrongOfRound) totals.wrong.add(call.time, call.name);
        if (!isFirstWrongCall) continue;
        totals.overpaid += call.overpaid;
        totals.underpaid += call.underpaid;
      }
    }
    return totals;
  }

  /** Decodes a call from the tape. The fields must stay in the order in which `add` writes them. */
  private read(position: number): KeptCall<Note> {
    const { tape } = this;
    tape.position = position;
    const readList = <Item>(readItem: () => Item): Item[] => {
      const items: Item[] = [];
      for (let left = tape.read(); left > 0; left--) items.push(readItem());
      return items;
    };
    return {
      previous: tape.read(),
      time: tape.read(),
      caller: this.callers.all[tape.read()]!,
      flags: tape.read(),
      request: tape.read(),
      cards: tape.read(),
      take: tape.read(),
      overpaid: tape.read(),
      underpaid: tape.read(),
      seats: readList(() => ({ player: this.players.all[tape.read()]!, net: tape.read(), isNew: true })),
      name: readList(() => String.fromCharCode(tape.read())).join(''),
      note: this.notes.get(position),
    };
  }
}

interface CallStatus {
  readonly relation: Relation | 'retry';
  /** True for the first call to show that its caller used this `ref` for two different deals. */
  readonly isConflict: boolean;
  /** True for the first wrong answer among a call and its retries. */
  readonly isFirstWrongCall: boolean;
  /** True for the first wrong answer among all the calls of one round. */
  readonly isFirstWrongOfRound: boolean;
}

function alone(call: KeptCall<unknown>): CallStatus {
  const isWrong = isPaidWrongly(call);
  return { relation: 'new-round', isConflict: false, isFirstWrongCall: isWrong, isFirstWrongOfRound: isWrong };
}

/** Classifies the calls that share one key. They must be added in time order. */
class History {
  private readonly requests = new Map<string, { time: number; isWrong: boolean }>();
  private readonly deals = new Map<number, { players: Set<string>; isWrong: boolean }>();
  /** The latest call for each pair of a caller and a player. */
  private readonly latest = new Map<string, KeptCall<unknown>>();
  private readonly inConflict = new Set<string | null>();

  add(call: KeptCall<unknown>): CallStatus {
    const { time, flags, cards, seats } = call;
    const hasRef = (flags & Flag.hasRef) > 0;
    const isCrowd = (flags & Flag.isCrowd) > 0;
    const key = `${cards} ${call.request}`;
    const earlier = this.requests.get(key);
    const isRetry = earlier !== undefined && (hasRef || time - earlier.time <= RETRY_MS);
    const request = isRetry ? earlier : { time, isWrong: false };
    this.requests.set(key, request);
    request.time = time;

    const known = hasRef || isRetry ? this.deals.get(cards) : undefined;
    const deal = known ?? { players: new Set<string>(), isWrong: false };
    this.deals.set(cards, deal);
    for (const seat of seats) seat.isNew = !deal.players.has(seat.player);
    for (const { player } of seats) deal.players.add(player);
    const wasThere = playersOf(call, isCrowd).map(({ isNew }) => !isNew);
    const relation = isRetry ? 'retry' : known ? relationOf(wasThere, isCrowd, true) : 'new-round';
    if (relation === 'new-round') deal.isWrong = false;

    const isWrong = isPaidWrongly(call);
    const verdict: CallStatus = {
      relation,
      isConflict: hasRef && this.startsConflict(call),
      isFirstWrongCall: isWrong && !request.isWrong,
      isFirstWrongOfRound: isWrong && !deal.isWrong,
    };
    request.isWrong ||= isWrong;
    deal.isWrong ||= isWrong;
    return verdict;
  }

  private startsConflict(call: KeptCall<unknown>): boolean {
    const { time, caller, cards } = call;
    if (this.inConflict.has(caller)) return false;
    const players = playersOf(call, false).map(({ player }) => ` ${player}`);
    for (const player of players.length > 0 ? players : ['']) {
      const key = `${caller ?? ''}\n${player}`;
      const earlier = this.latest.get(key);
      if (earlier && earlier.cards !== cards && time - earlier.time <= RETRY_MS) this.inConflict.add(caller);
      this.latest.set(key, call);
    }
    return this.inConflict.has(caller);
  }
}

/** Gives the named seats. A house banker is always left out: it is at every table, so it links no two calls. */
function playersOf({ seats, flags }: KeptCall<unknown>, withoutBanker: boolean): readonly PaidSeat[] {
  const isLeftOut = flags & Flag.hasNamedBanker && (withoutBanker || flags & Flag.isHouseBanking);
  return isLeftOut ? seats.slice(1) : seats;
}
