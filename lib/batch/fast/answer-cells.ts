// What the table's fast path adds to a row. The words of each distinct answer come from the general path, once.
import type { Hand } from '../../cards/card.ts';
import type { AnswerKey } from './answer-keys.ts';
import type { PlainRow } from './plain-row.ts';

/**
 * Writes the cells that `row` gains and a line break, and gives the place after them; or -1 for a hand that is left to
 * the general path. `output` must have room for LONGEST_ANSWER bytes.
 */
export type CellWriter = (row: PlainRow, output: DataView, at: number) => number;

/** The general path, as a cell writer needs it. */
export interface AddedCells {
  readonly headings: readonly string[];
  readonly separator: string;
  /** Each with the separator before it. */
  readonly textFor: (hand: Hand) => string;
}

/** About twice the longest answer of any query that has a fast path. */
export const LONGEST_ANSWER = 256;

/** Text that is encoded once, and then copied four bytes at a time. */
export class Snippet {
  private readonly length: number;
  private readonly words: Int32Array;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    const bytes = Buffer.from(`${text}\0\0\0`);
    this.words = Int32Array.from({ length: bytes.length >> 2 }, (_, word) => bytes.readInt32LE(4 * word));
  }

  /** Gives the place after it. Up to three bytes past that are overwritten. */
  write(output: DataView, at: number): number {
    const { words } = this;
    for (let word = 0; word < words.length; word++) output.setInt32(at + 4 * word, words[word]!, true);
    return at + this.length;
  }
}

/** For a query that has few distinct answers, which the ranks alone decide. */
export function keyedCellWriter(keyOf: AnswerKey, { textFor }: AddedCells): CellWriter {
  const known = new Map<number, Snippet>();
  return ({ ranks, suits, cards }, output, at) => {
    const key = keyOf(ranks, suits, cards);
    if (key === undefined) return -1;
    let cells = known.get(key);
    if (!cells) {
      cells = new Snippet(`${textFor([...ranks.subarray(0, cards)])}\n`);
      known.set(key, cells);
    }
    return cells.write(output, at);
  };
}
