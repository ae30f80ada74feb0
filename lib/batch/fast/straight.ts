// A fast path for lines such as `0 1 3 4 5` or `As Kd 10c`. A file of lines needs only true or false, so no card, run
// or string has to be made.
import { KING } from '../../cards/card.ts';
import { NO_RANK, SUIT_BY_CODE } from '../../cards/plain.ts';
import type { AceRule } from '../../straight/ladder.ts';
import { bitOf, isRun } from '../../straight/mask.ts';
import { Byte } from '../stream/bytes.ts';
import { makeRankLookUp, type Scanner } from './scanner.ts';

/** Marks a pair of bytes that starts no card. It lies above the bit of every rank. */
const NO_CARD = 1 << KING;

export function makeStraightScanner(ace: AceRule, input: DataView, output: DataView): Scanner {
  const ranksByPair = makeRankLookUp({ suits: true, separators: [Byte.Space, Byte.Comma] });
  const bitByPair = new Uint16Array(ranksByPair.length).fill(NO_CARD);
  for (let pair = 0; pair < 0x8000; pair++)
    if (ranksByPair[pair] !== NO_RANK) bitByPair[pair] = bitOf(ranksByPair[pair]!);
  const words = new DataView(Uint8Array.from(Buffer.from('false\n  true\n   ')).buffer);

  return (start) => {
    let end = start;
    let rows = 0;
    let written = 0;
    for (;;) {
      let at = end;
      let ranks = 0;
      let sum = 0;
      let count = 0;
      let next: number;
      do {
        const pair = input.getUint16(at, true);
        const bit = bitByPair[pair]!;
        ranks |= bit;
        sum = (sum + bit) | 0;
        count++;

        // Quicker than rankLength: of what may follow a first byte here, only a digit has bit 4 set and bit 6 clear.
        at += 2 + ((pair >> 12) & ~(pair >> 14) & 1);
        next = input.getUint8(at - 1);
        if (next > Byte.Comma && SUIT_BY_CODE[next & 0x7f] !== 0 && next < 0x80) next = input.getUint8(at++);
      } while ((next === Byte.Space || next === Byte.Comma) && count <= KING);
      // A lone card is left to the general path, which may warn of it.
      if (ranks >= NO_CARD || count > KING || count === 1) break;
      if (next !== Byte.LF && (next !== Byte.CR || input.getUint8(at++) !== Byte.LF)) break;

      const verdict = Number(isRun(ranks, sum, count, ace));
      output.setUint32(written, words.getUint32(8 * verdict, true), true);
      output.setUint16(written + 4, words.getUint16(8 * verdict + 4, true), true);
      written += 6 - verdict;
      rows++;
      end = at;
    }
    return { end, rows, written };
  };
}
