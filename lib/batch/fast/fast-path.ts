import { BLOCK_BYTES } from '../stream/blocks.ts';
import { LONGEST_ANSWER } from './answer-cells.ts';
import { GROWTH, PADDING, type MakeScanner, type Scanner } from './scanner.ts';

/** A few answers are cheaper to join to their neighbours as text than to pass on as a chunk of their own. */
const SMALLEST_CHUNK = 1024;

/** Runs a scanner over the blocks of a file, in buffers that it reuses. */
export class FastPath {
  private readonly input: Buffer;
  private readonly output: Buffer;
  private readonly scanner: Scanner;

  constructor(
    makeScanner: MakeScanner,
    private readonly blockBytes: number = BLOCK_BYTES,
  ) {
    this.input = Buffer.alloc(blockBytes + PADDING);
    this.output = Buffer.alloc(GROWTH * this.input.length + LONGEST_ANSWER);
    this.scanner = makeScanner(new DataView(this.input.buffer), new DataView(this.output.buffer));
  }

  /**
   * False for a block that is too large, which is one long line. The zeros after the copy stop a scanner, which so
   * needs no test for the end of the block.
   */
  load(block: Buffer): boolean {
    if (block.length > this.blockBytes) return false;
    block.copy(this.input);
    this.input.fill(0, block.length, block.length + PADDING);
    return true;
  }

  /** Answers the loaded block from `start`, as far as the scanner can. The next call overwrites the answers. */
  answer(start: number): { end: number; rows: number; answers: string | Buffer } {
    const { end, rows, written } = this.scanner(start);
    if (rows === 0) return { end, rows, answers: '' };
    const answers =
      written < SMALLEST_CHUNK ? this.output.toString('utf8', 0, written) : this.output.subarray(0, written);
    return { end, rows, answers };
  }
}
