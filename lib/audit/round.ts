// A played round that has been settled again, whatever form its record had.
import type { Card } from '../cards/card.ts';
import type { Game } from '../niuniu/game.ts';

export type RoundId = string | number;

export interface DealtHand {
  /** Its place at the table, for the test of fairness. A banker who is recorded apart from the players has none. */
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
  /** Paid less net, in the audit's units. Undefined where the record does not say what was paid. */
  readonly difference: number | undefined;
}

export interface AuditedRound {
  readonly id: RoundId;
  readonly game: Game;
  /** The players may have bid for the bank after seeing cards. */
  readonly hasBidding: boolean;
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
