import { LONGEST_ANSWER } from './answer-cells.ts';
import { GROWTH, PADDING, type Scanner } from './scanner.ts';

/** A few answers are cheaper to join to their neighbours as text than to pass on as a chunk of their own. */
const SMALLEST_CHUNK = 1024;

/** Runs a scanner over the blocks of a file, in buffers that it reuses. */
export class FastPath {
  private input = Buffer.alloc(0);
  private output = Buffer.alloc(0);
  private inputView = new DataView(this.input.buffer);
  private outputView = new DataView(this.output.buffer);

  constructor(private readonly scanner: Scanner) {}

  /** The zeros after the copy stop a scanner, which so needs no test for the end of the block. */
  load(block: Buffer): void {
    if (this.input.length < block.length + PADDING) {
      this.input = Buffer.alloc(2 * block.length + PADDING);
      this.output = Buffer.alloc(GROWTH * this.input.length + LONGEST_ANSWER);
      this.inputView = new DataView(this.input.buffer);
      this.outputView = new DataView(this.output.buffer);
    }
    block.copy(this.input);
    this.input.fill(0, block.length, block.length + PADDING);
  }

  /** Answers the loaded block from `start`, as far as the scanner can. */
  answer(start: number): { end: number; rows: number; answers: string | Buffer } {
    const { end, rows, written } = this.scanner(this.inputView, start, this.outputView);
    if (rows === 0) return { end, rows, answers: '' };
    const answers =
      written < SMALLEST_CHUNK
        ? this.output.toString('utf8', 0, written)
        : Buffer.from(this.output.subarray(0, written));
    return { end, rows, answers };
  }
}
