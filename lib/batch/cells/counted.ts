// The counted form: the number of hands, and then the hands, on lines of their own or all on the first.
import { splitWords } from '../../cards/words.ts';
import { isTooLong } from '../stream/blocks.ts';
import { Byte } from '../stream/bytes.ts';
import type { Chunks } from '../stream/chunks.ts';
import { plainNumbers, withoutComment } from './cells.ts';

/** The whole number that is alone on `line`, if there is one. */
export function readCount(line: string): number | undefined {
  const words = isTooLong(line) ? [] : splitWords(plainNumbers(withoutComment(line)));
  return words.length === 1 && /^\d{1,15}$/.test(words[0]!) ? Number(words[0]) : undefined;
}

/** For a line such as `1 10 4 5 12`. One that is too long for a row may go on past what we have seen of it. */
export function isCountAndHands(line: string, handSize: number): boolean {
  const [first = '', ...cards] = line.split(/[ \t,;]+/).filter(Boolean);
  const [count = 0, hands] = [readCount(first), cards.length / handSize];
  return hands > 0 && (hands === count || (isTooLong(line) && hands < count));
}

enum Kind {
  Word = 0,
  Separator = 1,
  Break = 2,
}

/** By byte. Looked up, since the line may hold millions of hands. */
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte === Byte.CR || byte === Byte.LF) return Kind.Break;
  return ' \t,;'.includes(String.fromCharCode(byte)) ? Kind.Separator : Kind.Word;
});

/** Breaks a first line that holds the count and the hands into a line for each, so that it can be of any length. */
export class FirstLineSplitter {
  private stage: 'before' | 'within' | 'after' = 'before';
  /** Words that a separator has ended. A break follows the count, and then every hand. */
  private words = 0;
  private previous: number = Kind.Word;

  constructor(
    private readonly firstLine: number,
    private readonly handSize: number,
  ) {}

  async *split(source: Chunks): Chunks {
    let copy = Buffer.alloc(0);
    for await (const chunk of source) {
      if (copy.length < chunk.length) copy = Buffer.allocUnsafe(chunk.length);
      yield this.stage === 'after' ? chunk : this.rewrite(copy.subarray(0, chunk.copy(copy)));
    }
  }

  /** Where a line of the split file stood in the real one. */
  placeOf(line: number): string {
    const [hand, breaks] = [line - this.firstLine, Math.ceil(this.words / this.handSize)];
    return hand <= breaks ? `line ${this.firstLine}, hand ${hand}` : `line ${line - breaks}`;
  }

  private rewrite(bytes: Buffer): Buffer {
    for (let at = 0; at < bytes.length && this.stage !== 'after'; at++) {
      const kind = KINDS[bytes[at]!]!;
      if (kind === Kind.Word) this.stage = 'within';
      else if (this.stage === 'before') continue;
      else if (kind === Kind.Break) this.stage = 'after';
      else bytes[at] = this.previous === Kind.Word && this.words++ % this.handSize === 0 ? Byte.LF : Byte.Space;
      this.previous = kind;
    }
    return bytes;
  }
}
