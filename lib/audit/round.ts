// A played round: as its record has it, whatever form that had, and once it has been settled again.
import type { Card } from '../cards/card.ts';
import type { Bet } from '../niuniu/bank.ts';
import type { Holding } from '../niuniu/deck.ts';
import type { Game } from '../niuniu/game.ts';
import type { Player } from '../niuniu/seat.ts';

export const ROUND_QUERIES = ['showdown', 'pot', 'crowd'] as const;
export type RoundQuery = (typeof ROUND_QUERIES)[number];

export type RoundId = string | number;

/** Amounts are in the audit's units. A bettor has `bets` and no cards, and a banker's stake is not read. */
export interface RecordedSeat extends Player {
  readonly isBanker: boolean;
  /** Its place at the table. A banker who is recorded apart from the players has none. */
  readonly place: string | undefined;
  readonly bets?: readonly Bet[];
  /** Its own. */
  readonly bid: number | undefined;
  readonly paid: number | undefined;
}

export interface RecordedRound {
  readonly query: RoundQuery;
  readonly game: Game;
  /** The one that multiplies the stakes, where the record has one. */
  readonly bid: number | undefined;
  /** In the order of the record, which is the order of payment. In a crowd, the banker is first. */
  readonly seats: readonly RecordedSeat[];
  /** Those that a crowd bets on. */
  readonly hands: readonly Holding[];
}

export interface DealtHand {
  readonly place: string | undefined;
  readonly isBanker: boolean;
  readonly cards: readonly Card[];
  /** The place of its type in the rule set, from 0 for no-niu. */
  readonly level: number;
}

/** Someone who was paid. */
export interface CheckedSeat {
  readonly player: string | undefined;
  /** For a bettor, the hand with the largest bet. */
  readonly hand: DealtHand | undefined;
  readonly bid: number | undefined;
  readonly net: number;
  /** Paid less net. Undefined where the record does not say what was paid. */
  readonly difference: number | undefined;
}

export interface AuditedRound {
  readonly id: RoundId;
  readonly query: RoundQuery;
  readonly game: Game;
  /** For a call from the log: its caller and its request, as a text that a retry has too. */
  readonly call?: string;
  readonly hands: readonly DealtHand[];
  readonly seats: readonly CheckedSeat[];
}

export function isPaidWrongly({ seats }: AuditedRound): boolean {
  return seats.some(({ difference = 0 }) => difference !== 0);
}

const LONGEST_NAME = 128;

/** A name to keep for the summary. It is copied, since a slice would hold its whole block of the file in memory. */
export function keptName(name: string): string {
  return JSON.parse(JSON.stringify(name.slice(0, LONGEST_NAME))) as string;
}
