// What the table's fast path adds to a row. The words of each distinct answer come from the general path, once.
import { JOKER, KING, type Hand } from '../../cards/card.ts';
import { handIndex, RANK_COUNT } from '../../niuniu/expectation/layout.ts';
import { expectationAt } from '../../niuniu/expectation/look-up.ts';
import type { AceRule } from '../../straight/ladder.ts';
import { bitOf, isRun } from '../../straight/mask.ts';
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

/** A number that two hands share only if they have the same answer. Undefined for a hand that would be refused. */
export type AnswerKey = (ranks: Uint8Array, suits: Uint8Array, count: number) => number | undefined;

export const expectationKey: AnswerKey = (ranks, suits, count) => {
  if (count !== 4) return undefined;
  for (let card = 0; card < count; card++) {
    if (ranks[card] === JOKER) return undefined;
    for (let other = 0; other < card && suits[card] !== 0; other++) {
      if (ranks[other] === ranks[card] && suits[other] === suits[card]) return undefined;
    }
  }
  return Math.round(RANK_COUNT * expectationAt(handIndex(ranks[0]!, ranks[1]!, ranks[2]!, ranks[3]!)));
};

const [GAP, PAIR] = [0, 1];

export function straightKey(ace: AceRule): AnswerKey {
  return (ranks, _, count) => {
    // A lone card is left to the general path, which may warn of it.
    if (count === 1) return undefined;
    let held = 0;
    let sum = 0;
    for (let card = 0; card < count; card++) {
      held |= bitOf(ranks[card]!);
      sum += bitOf(ranks[card]!);
    }
    return isRun(held, sum, count, ace) ? (count << KING) | held : held === sum ? GAP : PAIR;
  };
}
