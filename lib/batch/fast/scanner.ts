import { KING, TEN } from '../../cards/card.ts';
import { NO_RANK, RANK_BY_CODE, SUIT_BY_CODE } from '../../cards/plain.ts';
import { Byte } from '../stream/bytes.ts';

/**
 * Answers whole lines of `input` from `start` into `output`, as bytes and without making a string. It stops at the
 * first line that is in any way unusual, which the general path then takes. `input` must end in PADDING zero bytes,
 * and `output` must be GROWTH times as long as it.
 */
export type Scanner = (start: number) => Scanned;

/** A scanner keeps its two views for good. V8 then compiles their sizes into it, which saves a quarter of its time. */
export type MakeScanner = (input: DataView, output: DataView) => Scanner;

export interface Scanned {
  readonly end: number;
  readonly rows: number;
  readonly written: number;
}

export const PADDING = 16;
export const GROWTH = 3;

/** By the first two bytes of a card, read little-endian: its rank, or NO_RANK. The second may be what follows it. */
export function makeRankLookUp({ suits, separators }: { suits: boolean; separators: readonly number[] }): Uint8Array {
  const ranks = new Uint8Array(1 << 16).fill(NO_RANK);
  const suitCodes = suits ? [...SUIT_BY_CODE.keys()].filter((code) => SUIT_BY_CODE[code]) : [];
  RANK_BY_CODE.forEach((rank, first) => {
    for (const second of [...separators, Byte.CR, Byte.LF, ...(rank > 0 ? suitCodes : [])])
      ranks[first | (second << 8)] = rank;
  });
  for (let rank = TEN; rank <= KING; rank++) ranks[Buffer.from(String(rank)).readUInt16LE()] = rank;
  return ranks;
}

/** 2 when the second byte is one of the digits 0 to 3, and otherwise 1. In arithmetic, since a branch would be a guess. */
export function rankLength(pair: number): number {
  return 1 + ((((pair & 0xfc00) ^ 0x3000) - 1) >>> 31);
}
