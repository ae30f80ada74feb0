// A fast path for lines of four plain ranks, such as `10 4 5 Q`. In the general path, making each line's string and
// cards takes far longer than the look-up itself.
import { KING } from '../../cards/card.ts';
import { expectationAt } from '../../niuniu/expectation/look-up.ts';
import { handIndex } from '../../niuniu/expectation/layout.ts';
import { Byte } from '../stream/bytes.ts';
import { makeRankLookUp, type Scanner } from './scanner.ts';

export function makeExpectationScanner(input: DataView, output: DataView): Scanner {
  const rankOf = makeRankLookUp({ suits: false, separators: [Byte.Space, Byte.Comma] });
  const answers = makeAnswers();

  return (start) => {
    let end = start;
    let rows = 0;
    let written = 0;
    for (;;) {
      // The break is found without the cards, so that the processor can work on several lines at once. It comes after
      // 7 to 11 bytes, and is the only byte of a plain line that lacks both bit 5 and bit 6.
      const tail = input.getInt32(end + 7);
      let last = end + 7 + (Math.clz32(~(tail | (tail >> 1)) & 0x20202020) >> 3);
      // Bit 4 is set in a digit and clear in a separator, so finding the next card does not wait for `rankOf`.
      const a = input.getUint16(end, true);
      const atB = end + 2 + ((a >> 12) & 1);
      const b = input.getUint16(atB, true);
      const atC = atB + 2 + ((b >> 12) & 1);
      const c = input.getUint16(atC, true);
      const atD = atC + 2 + ((c >> 12) & 1);
      const d = input.getUint16(atD, true);
      if (last !== atD + 1 + ((d >> 12) & 1)) break;

      const answer = answers[(rankOf[a]! << 12) | (rankOf[b]! << 8) | (rankOf[c]! << 4) | rankOf[d]!]!;
      const separator = input.getUint8(atB - 1);
      if (answer === 0 || (separator !== Byte.Space && separator !== Byte.Comma)) break;
      if (input.getUint8(atC - 1) !== separator || input.getUint8(atD - 1) !== separator) break;
      if (input.getUint8(last) !== Byte.LF && (input.getUint8(last) !== Byte.CR || input.getUint8(++last) !== Byte.LF))
        break;

      output.setUint32(written, answer | (Byte.LF << 16), true);
      written += 2 + ((answer >> 12) & 1);
      rows++;
      end = last + 1;
    }
    return { end, rows, written };
  };
}

/** By four ranks of four bits each: the first two bytes of the line to write, or 0 where a rank is not 1 to 13. */
function makeAnswers(): Uint16Array {
  const answers = new Uint16Array(1 << 16);
  const lines = Array.from({ length: 100 }, (_, rounded) => Buffer.from(`${rounded}\n`).readUInt16LE());
  for (let a = 1; a <= KING; a++)
    for (let b = 1; b <= KING; b++)
      for (let c = 1; c <= KING; c++) {
        const [first, place] = [handIndex(a, b, c, 1), (a << 12) | (b << 8) | (c << 4) | 1];
        for (let d = 0; d < KING; d++) answers[place + d] = lines[Math.round(expectationAt(first + d))]!;
      }
  return answers;
}
