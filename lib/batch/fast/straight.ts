// A fast path for lines such as `0 1 3 4 5` or `As Kd 10c`. A file of lines needs only true or false, so no card, run
// or string has to be made.
import { KING } from '../../cards/card.ts';
import { SUIT_BY_CODE } from '../../cards/plain.ts';
import type { AceRule } from '../../straight/ladder.ts';
import { bitOf, isRun } from '../../straight/mask.ts';
import { CR, LF } from '../blocks.ts';
import { COMMA, makeRankTable, NO_RANK, SPACE, type Scanner } from './scanner.ts';

const TRUE = Buffer.from('true').readUInt32LE();
const FALS = Buffer.from('fals').readUInt32LE();
const E_AND_LF = Buffer.from('e\n').readUInt16LE();

export function makeStraightScanner(ace: AceRule): Scanner {
  const rankOf = makeRankTable({ suits: true });
  const suitLength = Uint8Array.from({ length: 256 }, (_, byte) => Number(Boolean(SUIT_BY_CODE[byte])));

  return (input, start, output) => {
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
        const rank = rankOf[pair]!;
        if (rank === NO_RANK || ++count > KING) return { end, rows, written };
        ranks |= bitOf(rank);
        sum += bitOf(rank);

        // Of what may follow a card's first byte, only a digit has bit 4 set and bit 6 clear.
        at += 2 + ((pair >> 12) & ~(pair >> 14) & 1);
        next = input.getUint8(at - 1);
        if (next > COMMA && suitLength[next] === 1) next = input.getUint8(at++);
      } while (next === SPACE || next === COMMA);
      if (next !== LF && (next !== CR || input.getUint8(at++) !== LF)) return { end, rows, written };

      if (isRun(ranks, sum, count, ace)) {
        output.setUint32(written, TRUE, true);
        output.setUint8(written + 4, LF);
        written += 5;
      } else {
        output.setUint32(written, FALS, true);
        output.setUint16(written + 4, E_AND_LF, true);
        written += 6;
      }
      rows++;
      end = at;
    }
  };
}
