import type { Card } from '../../cards/card.ts';
import { suitHeight, type Rules } from '../rules.ts';
import { highestRankOf } from '../table-checks.ts';

/** A card as `rank * 4 + the height of its suit`, so that a higher code wins a high-card tie. */
export type Code = number;

export const SUIT_COUNT = 4;
export const ALL_SUITS = 0b1111;

export const rankOf = (code: Code): number => code >> 2;
export const suitBitOf = (code: Code): number => 1 << (code & 3);

/**
 * The codes of the held cards, and of those still to be dealt. Where suits cannot matter, cards take the lowest free
 * ones, so that the answer is the same with suits or without.
 */
export function openDeck(
  held: readonly Card[],
  seen: readonly Card[],
  suitsMatter: boolean,
  rules: Rules,
): { held: Code[]; rest: Code[] } {
  const rest = new Set(Array.from({ length: highestRankOf(rules) * SUIT_COUNT }, (_, place) => SUIT_COUNT + place));
  const take = ({ rank, suit }: Card): Code => {
    let code = rank * SUIT_COUNT + (suitsMatter ? suitHeight(suit!, rules) : 0);
    while (!rest.delete(code)) code++;
    return code;
  };
  const codes = held.map(take);
  seen.forEach(take);
  return { held: codes, rest: [...rest] };
}

/** For each rank, a bit for each of its suits among `cards`. */
export function suitsByRank(cards: readonly Code[]): Uint8Array {
  const suits = new Uint8Array(14);
  for (const code of cards) suits[rankOf(code)]! |= suitBitOf(code);
  return suits;
}
