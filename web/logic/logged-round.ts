// A record of `showdown`, `pot` or `crowd`, with its request and its answer put together seat by seat.
import {
  isLoggedRound,
  readGame,
  readRecord,
  seatsOf,
  withoutNulls,
  type AnyRuleSet,
  type Bet,
  type Card,
  type Json,
  type PersonAnswer,
  type PlayerResult,
  type ShownHand,
} from '../../lib/for-page.ts';
import { attempt } from './attempt.ts';
import type { LogRecord } from './log.ts';

/** The amounts are those of the record, and are not worked out again. */
export interface LoggedSeat extends Partial<ShownHand & PersonAnswer & PlayerResult> {
  readonly role: 'banker' | 'player' | 'hand' | 'bettor';
  /** Among those of its role, from 1. */
  readonly number: number;
  readonly cards?: readonly Card[];
  readonly stake?: number;
  readonly bets?: readonly Bet[];
}

export interface LoggedRound {
  readonly rules: AnyRuleSet;
  readonly bid: number | undefined;
  readonly seats: readonly LoggedSeat[];
  readonly commission: number;
}

/** Undefined for any other record, and for one that this release cannot read as a round. */
export function roundOf(record: LogRecord): LoggedRound | undefined {
  const row = record as unknown as Json;
  const round = isLoggedRound(row) ? attempt(() => readRecord(row, readGame)).answer : undefined;
  if (!round) return undefined;
  const answer = record.answer as Json & { readonly hands?: object[]; readonly commission?: number };
  const told = seatsOf(answer) as object[];
  const people = round.seats.map(({ isBanker, seat, cards, stake, bets }, at): LoggedSeat => {
    if (isBanker) return { ...told[at], role: 'banker', number: 1, cards };
    return {
      ...told[at],
      number: Number(seat),
      ...(bets ? { role: 'bettor', bets } : { role: 'player', cards, stake }),
    };
  });
  const hands = round.hands.map(({ cards }, at): LoggedSeat => ({
    ...answer.hands?.[at],
    role: 'hand',
    number: at + 1,
    cards,
  }));
  const { rules = 'classic' } = withoutNulls(record.request) as { rules?: AnyRuleSet };
  return { rules, bid: round.bid, seats: people.toSpliced(1, 0, ...hands), commission: answer.commission ?? 0 };
}
