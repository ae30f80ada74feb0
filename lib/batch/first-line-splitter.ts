import { Byte } from './bytes.ts';
import type { Chunks } from './chunks.ts';

enum Kind {
  Word = 0,
  Separator = 1,
  Break = 2,
}

const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte === Byte.CR || byte === Byte.LF) return Kind.Break;
  return ' \t,;'.includes(String.fromCharCode(byte)) ? Kind.Separator : Kind.Word;
});

/** Breaks a first line that holds the count and the hands into a line for each, so that it can be of any length. */
export class FirstLineSplitter {
  private stage: 'before' | 'within' | 'after' = 'before';
  /** Words that a separator has ended. A break follows the count, and then every fourth. */
  private words = 0;
  private previous: number = Kind.Word;

  constructor(private readonly firstLine: number) {}

  async *split(source: Chunks): Chunks {
    let copy = Buffer.alloc(0);
    for await (const chunk of source) {
      if (copy.length < chunk.length) copy = Buffer.allocUnsafe(chunk.length);
      yield this.stage === 'after' ? chunk : this.rewrite(copy.subarray(0, chunk.copy(copy)));
    }
  }

  /** Where a line of the split file stood in the real one. */
  placeOf(line: number): string {
    const [hand, breaks] = [line - this.firstLine, Math.ceil(this.words / 4)];
    return hand <= breaks ? `line ${this.firstLine}, hand ${hand}` : `line ${line - breaks}`;
  }

  /** In arithmetic, since a branch on separators would be mispredicted about once a card. */
  private rewrite(bytes: Buffer): Buffer {
    const kinds = KINDS;
    let at = 0;
    while (this.stage === 'before' && at < bytes.length) {
      if (kinds[bytes[at]!] === Kind.Word) this.stage = 'within';
      else at++;
    }

    const earlier = this.words - (this.words % 4);
    let words = (this.words % 4) | 0;
    let { previous } = this;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      const kind = kinds[byte]!;
      if (kind === Kind.Break) break;
      const endsWord = kind & ~previous;
      const endsHand = endsWord & (((words & 3) - 1) >>> 31);
      // A separator becomes a space, or a line break if it ends a hand.
      bytes[at] = byte ^ ((0 - kind) & (byte ^ Byte.Space)) ^ ((0 - endsHand) & (Byte.Space ^ Byte.LF));
      words += endsWord;
      previous = kind;
    }
    if (at < bytes.length) this.stage = 'after';
    this.words = earlier + words;
    this.previous = previous;
    return bytes;
  }
}
