import { splitWords } from '../cards/words.ts';
import { CR, LF } from './blocks.ts';
import { plainNumbers } from './cells.ts';
import type { Chunks } from './chunks.ts';

const CARDS_A_HAND = 4;
const SPACE = 0x20;
const IS_SEPARATOR = Uint8Array.from({ length: 256 }, (_, byte) => Number(' \t,;'.includes(String.fromCharCode(byte))));

/** The whole number that is alone on `line`, if there is one. */
export function readCount(line: string): number | undefined {
  const words = splitWords(plainNumbers(line));
  return words.length === 1 && /^\d{1,15}$/.test(words[0]!) ? Number(words[0]) : undefined;
}

/** For a line such as `1 10 4 5 12`: its count, and how many hands follow it. */
export function readOneLine(line: string): { count: number; hands: number } | undefined {
  const [first = '', ...cards] = line.split(/[ \t,;]+/).filter(Boolean);
  const count = readCount(first);
  return count === undefined || cards.length === 0 ? undefined : { count, hands: cards.length / CARDS_A_HAND };
}

/** Breaks a first line that holds the count and the hands into a line for each, so that it can be of any length. */
export class FirstLineSplitter {
  private breaksAdded = 0;
  private wordsLeft = 1;
  private previous: 'nothing' | 'word' | 'separator' = 'nothing';
  private done = false;

  constructor(private readonly firstLine: number) {}

  async *split(source: Chunks): Chunks {
    for await (const chunk of source) yield this.done ? chunk : this.splitChunk(chunk);
  }

  /** Where a line of the split file stood in the real one. */
  placeOf(line: number): string {
    const hand = line - this.firstLine;
    return hand <= this.breaksAdded ? `line ${this.firstLine}, hand ${hand}` : `line ${line - this.breaksAdded}`;
  }

  private splitChunk(chunk: Buffer): Buffer {
    // One more byte, for a separator held over from the chunk before.
    const out = Buffer.allocUnsafe(chunk.length + 1);
    let { wordsLeft, previous, breaksAdded } = this;
    let size = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (IS_SEPARATOR[byte] === 1) {
        if (previous === 'word') previous = 'separator';
      } else if (byte !== LF && byte !== CR) {
        if (previous === 'separator') {
          const endsHand = --wordsLeft === 0;
          out[size++] = endsHand ? LF : SPACE;
          if (endsHand) {
            wordsLeft = CARDS_A_HAND;
            breaksAdded++;
          }
        }
        out[size++] = byte;
        previous = 'word';
      } else if (previous === 'nothing') {
        out[size++] = byte;
      } else {
        size += chunk.copy(out, size, at);
        this.done = true;
        break;
      }
    }
    Object.assign(this, { wordsLeft, previous, breaksAdded });
    return out.subarray(0, size);
  }
}
