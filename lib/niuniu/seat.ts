import type { Card } from '../cards/card.ts';
import type { Codec } from '../cards/codec.ts';
import { quote } from '../cards/input-error.ts';
import { addSplit, type Split } from './hand.ts';
import type { Decider, JudgedHand } from './judge.ts';
import type { Account, Payment } from './payout.ts';
import type { TieStep } from './ties.ts';
import type { HandType } from './types.ts';

export interface Person extends Account {
  readonly id?: string | number | undefined;
}

export interface Seat extends Person {
  readonly cards: readonly Card[];
}

export interface Player extends Seat {
  readonly stake: number;
}

/** What a game server needs to pay one person. */
export interface PersonAnswer extends Payment {
  id?: string | number;
  /** For one who has a balance: that plus `net`. */
  balanceAfter?: number;
}

/** What it needs to reveal one hand. */
export interface ShownHand extends Split {
  type: HandType;
  multiplier: number;
}

export interface SeatAnswer extends ShownHand, PersonAnswer {}

export const RESULTS = ['win', 'lose', 'push'] as const;

export interface PlayerResult {
  result: (typeof RESULTS)[number];
  decidedBy: Decider;
  /** Where `decidedBy` is `high-card`: the step of the tie that decided. */
  tieBrokenBy?: TieStep;
}

// Fields are added one by one, since `Object.assign` and a spread take longer than settling the seat.

export function answerSeat(
  seat: Seat,
  hand: JudgedHand,
  { owed, commission, net }: Payment,
  codec: Codec,
  warnings: string[],
): SeatAnswer {
  const { id } = seat;
  const { type, multiplier } = hand.grade;
  const answer: SeatAnswer =
    id === undefined ? { type, multiplier, owed, commission, net } : { id, type, multiplier, owed, commission, net };
  return addSplit(addBalance(answer, seat, warnings), hand, codec, warnings);
}

export function addBalance<Answer extends PersonAnswer>(
  answer: Answer,
  { balance, owner }: Account,
  warnings: string[],
): Answer {
  if (balance === undefined) return answer;
  if (Number.isSafeInteger(balance + answer.net)) answer.balanceAfter = balance + answer.net;
  else warnings.push(`The new balance of ${owner} is past the largest exact amount, and so is left out.`);
  return answer;
}

export function addResult<Answer extends ShownHand>(
  answer: Answer,
  { result, decidedBy, tieBrokenBy }: PlayerResult,
): Answer & PlayerResult {
  const player = answer as Answer & PlayerResult;
  player.result = result;
  player.decidedBy = decidedBy;
  if (tieBrokenBy) player.tieBrokenBy = tieBrokenBy;
  return player;
}

export interface SharedId {
  readonly earlier: Person;
  readonly later: Person;
}

/** Pairs each person with the last one who had that id. 7 and "7" are one id, since a server's balances would mix them. */
export function findSharedIds(people: readonly Person[]): SharedId[] {
  const shared: SharedId[] = [];
  let holders: Map<string, Person> | undefined;
  for (const person of people) {
    if (person.id === undefined) continue;
    holders ??= new Map();
    const earlier = holders.get(String(person.id));
    if (earlier) shared.push({ earlier, later: person });
    holders.set(String(person.id), person);
  }
  return shared;
}

export function describeSharedId({ earlier, later }: SharedId): string {
  return `The id ${quote(later.id)} is given to both ${earlier.owner} and ${later.owner}.`;
}

/** The warnings that an answer starts with. Two seats with one id are still settled apart. */
export function warningsFor(sharedIds: readonly SharedId[], ofRules: readonly string[]): string[] {
  const warnings = ofRules.slice();
  for (const shared of sharedIds) warnings.push(`${describeSharedId(shared)} They are settled as two people.`);
  return warnings;
}
