import { KING, TEN } from '../../cards/card.ts';
import { RANK_BY_CODE, SUIT_BY_CODE } from '../../cards/plain.ts';
import { CR, LF } from '../blocks.ts';

/**
 * Answers whole lines of `input` from `start` into `output`, as bytes and without making a string. It stops at the
 * first line that is in any way unusual, which the general path then takes. `input` must end in PADDING zero bytes,
 * and `output` must be GROWTH times as long as it.
 */
export type Scanner = (input: DataView, start: number, output: DataView) => Scanned;

export interface Scanned {
  readonly end: number;
  readonly rows: number;
  readonly written: number;
}

export const PADDING = 16;
export const GROWTH = 3;

export const SPACE = 0x20;
export const COMMA = 0x2c;
export const NO_RANK = 15;

/** By the first two bytes of a card, read little-endian: its rank, or NO_RANK. The second may be what follows it. */
export function makeRankTable({ suits }: { suits: boolean }): Uint8Array {
  const table = new Uint8Array(1 << 16).fill(NO_RANK);
  const suitCodes = suits ? [...SUIT_BY_CODE.keys()].filter((code) => SUIT_BY_CODE[code]) : [];
  RANK_BY_CODE.forEach((rank, first) => {
    for (const second of [SPACE, COMMA, CR, LF, ...(rank > 0 ? suitCodes : [])]) table[first | (second << 8)] = rank;
  });
  for (let rank = TEN; rank <= KING; rank++) table[Buffer.from(String(rank)).readUInt16LE()] = rank;
  return table;
}
