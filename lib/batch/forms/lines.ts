import type { Hand } from '../../cards/card.ts';
import { InputError } from '../../cards/input-error.ts';
import { handInText, isBlankRow, isComment, withoutComment } from '../cells/cells.ts';
import { FirstLineSplitter, readCount } from '../cells/counted.ts';
import { FastPath } from '../fast/fast-path.ts';
import type { MakeScanner } from '../fast/scanner.ts';
import { addWarnings, countAnswered, tryRow, type Form, type Summary } from '../form.ts';
import { endOfLine, isTooLong, rowTooLong, startOfNextLine } from '../stream/blocks.ts';
import type { Chunks } from '../stream/chunks.ts';
import type { LoneCardWatch } from './lone-cards.ts';

export interface LinesSettings {
  readonly answer: (cards: Hand) => object;
  /** An answer in one word. */
  readonly brief: (answer: object) => string;
  /** The first line is a count of the hands. */
  readonly counted: boolean;
  /** Set when hands follow the count on its own line. */
  readonly oneLine: { readonly line: number; readonly handSize: number } | undefined;
  readonly watch: LoneCardWatch | undefined;
  readonly makeScanner: MakeScanner | undefined;
}

/** One hand per line in, and one answer per line out. */
export class LinesForm implements Form {
  linesRead = 0;
  readonly blockBytes = 1024 * 1024;
  private count: number | undefined;
  private readonly splitter: FirstLineSplitter | undefined;
  private readonly fastPath: FastPath | undefined;

  constructor(
    private readonly settings: LinesSettings,
    private readonly summary: Summary,
  ) {
    this.splitter = settings.oneLine && new FirstLineSplitter(settings.oneLine.line, settings.oneLine.handSize);
    this.fastPath = settings.makeScanner && new FastPath(settings.makeScanner, this.blockBytes);
  }

  split(source: Chunks): Chunks {
    return this.splitter?.split(source) ?? source;
  }

  *answer(block: Buffer): Iterable<string | Buffer> {
    const fastPath = this.fastPath?.load(block) ? this.fastPath : undefined;
    for (let start = 0; start < block.length;) {
      if (fastPath && !this.awaitsCount) {
        const { end, rows, answers } = fastPath.answer(start);
        this.linesRead += rows;
        countAnswered(this.summary, rows);
        if (rows > 0) yield answers;
        if (end === block.length) return;
        start = end;
      }
      const end = endOfLine(block, start);
      yield this.answerLine(block.toString('utf8', start, end));
      start = startOfNextLine(block, end);
    }
  }

  finish(): Iterable<string> {
    const { rows, answered } = this.summary;
    addWarnings(this.summary, this.settings.watch?.verdict(answered) ?? {});
    if (this.count !== undefined && this.count !== rows) {
      this.summary.countMismatch = `The count is ${this.count}, but the file has ${rows} hand${rows === 1 ? '' : 's'}.`;
    }
    return [];
  }

  private get awaitsCount(): boolean {
    return this.settings.counted && this.count === undefined;
  }

  private answerLine(line: string): string {
    this.linesRead++;
    if (isBlankRow(line) || isComment(line)) return '';
    if (this.awaitsCount) {
      this.count = readCount(line);
      if (this.count !== undefined) return '';
      throw new InputError(
        'unreadable-file',
        'A counted file starts with the number of its hands, and this one does not.',
      );
    }
    const answer = tryRow(this.summary, () => {
      if (isTooLong(line)) throw rowTooLong();
      const hand = handInText(withoutComment(line));
      const found = this.settings.answer(hand);
      this.settings.watch?.see(hand, this.linesRead);
      return found;
    });
    return answer instanceof InputError
      ? `error: ${this.splitter?.placeOf(this.linesRead) ?? `line ${this.linesRead}`}: ${answer.message}\n`
      : `${this.settings.brief(answer)}\n`;
  }
}
