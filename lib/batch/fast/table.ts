// A fast path for table rows with no quotes and plain cards. Such a row is written back as it came, so its bytes are
// copied while its cards are read, and no cell becomes a string. The text to add is made once for each distinct answer.
import { KING } from '../../cards/card.ts';
import { SUIT_BY_CODE } from '../../cards/plain.ts';
import { MAX_ROW_BYTES } from '../blocks.ts';
import type { TableLayout } from '../layout.ts';
import { Byte } from '../bytes.ts';
import type { AnswerKey } from './answer-keys.ts';
import { makeRankTable, NO_RANK, rankLength, type Scanner } from './scanner.ts';

/** What starts a formula, or could hide one: its signs, and the first bytes of wide signs and of Unicode spaces. */
const SUSPECT_START = new Set([...Buffer.from('=+-@ '), 0xc2, 0xe1, 0xe2, 0xe3, 0xef]);

/** `spell` gives the cells that the general path would add for these ranks. */
export function makeTableScanner(layout: TableLayout, keyOf: AnswerKey, spell: (ranks: number[]) => string): Scanner {
  const { width, oneCardEach } = layout;
  const separator = layout.separator.charCodeAt(0);
  const rankOf = makeRankTable({ suits: true, separators: [Byte.Space, separator] });
  const holdsCards = Uint8Array.from({ length: width }, (_, column) => Number(layout.columns.includes(column)));
  const isSuspect = Uint8Array.from({ length: 256 }, (_, byte) => Number(SUSPECT_START.has(byte)));
  const ranks = new Uint8Array(KING);
  const suits = new Uint8Array(KING);
  const endings = new Map<number, Buffer>();
  let count = 0;

  /** Gives the place after the cell's cards, or -1. */
  function readCards(input: DataView, start: number): number {
    for (let at = start; count < KING; at++) {
      const pair = input.getUint16(at, true);
      const rank = rankOf[pair]!;
      if (rank === NO_RANK) break;
      at += rankLength(pair);
      const suit = SUIT_BY_CODE[Math.min(input.getUint8(at), 0x7f)]!;
      ranks[count] = rank;
      suits[count++] = suit;
      if (suit > 0) at++;
      if (oneCardEach || input.getUint8(at) !== Byte.Space) return at;
    }
    return -1;
  }

  /** Gives the place after the row's last cell, or -1. */
  function readRow(input: DataView, start: number): number {
    count = 0;
    for (let at = start, column = 0; ; at++) {
      if (holdsCards[column] === 1) {
        at = readCards(input, at);
      } else {
        let byte = input.getUint8(at);
        if (isSuspect[byte] === 1) return -1;
        while (byte !== separator && byte >= Byte.Space && byte !== Byte.Quote) byte = input.getUint8(++at);
      }
      if (at < 0 || ++column === width) return at;
      if (input.getUint8(at) !== separator) return -1;
    }
  }

  function endingFor(key: number): Buffer {
    let ending = endings.get(key);
    if (!ending) endings.set(key, (ending = Buffer.from(`${spell([...ranks.subarray(0, count)])}\n`)));
    return ending;
  }

  return (input, start, output) => {
    let end = start;
    let rows = 0;
    let written = 0;
    for (;;) {
      const last = readRow(input, end);
      if (last < 0 || last - end > MAX_ROW_BYTES) break;
      const lineFeed = input.getUint8(last) === Byte.CR ? last + 1 : last;
      const key = input.getUint8(lineFeed) === Byte.LF ? keyOf(ranks, suits, count) : undefined;
      if (key === undefined) break;
      const ending = endingFor(key);
      if (written + last - end + ending.length + 4 > output.byteLength) break;

      // Four bytes at a time. What is copied past the row's end is then overwritten.
      for (let at = end; at < last; at += 4) output.setUint32(written + at - end, input.getUint32(at));
      written += last - end;
      for (let at = 0; at < ending.length; at++) output.setUint8(written++, ending[at]!);
      rows++;
      end = lineFeed + 1;
    }
    return { end, rows, written };
  };
}
