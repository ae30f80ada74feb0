// The batch engine is a streaming pipeline that answers every row of a file:
//
//   bytes/     unpacks and decodes the file, and cuts it into blocks of whole lines
//   detect/    finds the layout from the first lines, or refuses the file
//   formats/   cuts each block into rows, and cells.ts takes the cards out of a row
//   the task   answers the row, and the format writes the answer
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../cards/input-error.ts';
import type { Fields } from '../schema/fields.ts';
import { peek, type Chunks, type Peeked } from './bytes/chunks.ts';
import { toUtf8 } from './bytes/decode.ts';
import { JsonSplitter } from './bytes/json-items.ts';
import { NAME_THE_ENCODING, toBlocks, withBlankLines } from './bytes/lines.ts';
import { unpack } from './bytes/unpack.ts';
import { detectLayout, HEAD_BYTES, type Layout } from './detect/layout.ts';
import type { Expected } from './detect/profile.ts';
import { idleOptions, splitOptions, type FileOptions } from './options.ts';
import { addWarnings, type Summary } from './summary.ts';

/** A task is the work done on each row of a file: a query, or the audit. */
export interface Task {
  readonly name: string;
  readonly request: Fields;
  /** Validates the options. When `fast` is false, every row takes the general path. */
  prepare(options: Readonly<Record<string, unknown>>, file: FileOptions, fast: boolean): PreparedTask;
}

export interface PreparedTask extends Expected {
  /** The task may add fields of its own to `summary`. */
  open(layout: Layout, summary: Summary): Format | Promise<Format>;
}

/** Reads rows and writes their answers, a block of whole lines at a time. */
export interface Format {
  readonly linesRead: number;
  /** Overrides the block size. Larger blocks are faster for a format that never decodes a whole block at once. */
  readonly blockBytes?: number;
  /** Inserts line breaks, for a file that has several rows on one line. */
  split?(source: Chunks): Chunks;
  answer(block: Buffer): Iterable<string | Buffer>;
  finish(): Iterable<string>;
}

export interface Batch {
  /**
   * The output applies backpressure: input is read only as fast as output is consumed. Its buffers are reused. It
   * throws InputError when the whole file is at fault, and not just a row.
   */
  readonly output: Chunks;
  /** The summary is updated as the output is read, and is complete when the output ends. */
  readonly summary: Summary;
}

export interface BatchSettings {
  /** A file that unpacks to more bytes than this is refused. */
  readonly maxBytes?: number;
  /** False turns the fast paths off, so that tests can compare them with the general path. */
  readonly fast?: boolean;
}

/** Runs `task` on every row of a file, as a stream. Bad options are refused at once. */
export function answerFile(
  input: Chunks,
  task: Task,
  options: Readonly<Record<string, unknown>>,
  { maxBytes = Infinity, fast = true }: BatchSettings = {},
): Batch {
  const [fileOptions, taskOptions] = splitOptions(task, options);
  const prepared = task.prepare(taskOptions, fileOptions, fast);
  const summary: Summary = { rows: 0, answered: 0, refused: 0 };

  async function open(file: Peeked): Promise<[Layout, Format]> {
    try {
      const layout = detectLayout(file, prepared, fileOptions);
      summary.format = layout.format;
      return [layout, await prepared.open(layout, summary)];
    } catch (error) {
      if (!(error instanceof InputError) || summary.encoding === undefined) throw error;
      // Headings that were decoded wrongly are refused as unknown, which would hide the cause.
      const advice = `The file was read as ${summary.encoding}, which may be the wrong encoding. ${NAME_THE_ENCODING}`;
      throw new InputError(error.code, `${error.message} ${advice}`, error.where);
    }
  }

  async function* output(): Chunks {
    const source = { needsMark: false };
    const text = toUtf8(unpack(input, maxBytes), fileOptions.encoding, ({ name, hasMark }) => {
      if (name !== 'utf-8') summary.encoding = name;
      source.needsMark = hasMark || name !== 'utf-8';
    });
    const file = await peek(text, HEAD_BYTES);
    const [layout, format] = await open(file);
    addWarnings(summary, { warnings: idleOptions(fileOptions, layout.format, summary.header === true) });

    // A spreadsheet that saved another encoding, or a byte-order mark, needs the mark to recognise UTF-8.
    const wantsMark = (): boolean => fileOptions.bom ?? (layout.format === 'csv' && source.needsMark);
    const hasMark = wantsMark();
    if (hasMark) yield Buffer.from('\ufeff');
    const body = withBlankLines(file, layout.preamble);
    const lines = layout.format === 'json' ? new JsonSplitter(layout.rows).split(body) : (format.split?.(body) ?? body);
    const pacer = new Pacer();
    for await (const block of toBlocks(lines, () => format.linesRead + 1, format.blockBytes))
      yield* pacer.gather(format.answer(block));
    yield* pacer.gather(format.finish());
    if (wantsMark() && !hasMark) addWarnings(summary, { warnings: [LATE_ENCODING] });
  }

  return { output: output(), summary };
}

const LATE_ENCODING =
  'The file showed only after its first 256 KB that it is not UTF-8, so the result has no byte-order mark. For Excel, use --bom.';

/** Buffered answers are flushed when they reach this length. */
const FLUSH_CHARACTERS = 32 * 1024;

/** The clock is read once per this much output: it costs as much as a quick row, and slow rows have long answers. */
const CLOCKED_CHARACTERS = 400;

/** The engine yields to the event loop this often, so that signals, timers and sockets are served. */
const SLICE_MS = 50;

/** Buffers the answers into chunks, which it flushes by size and by time, and yields to the event loop. */
export class Pacer {
  private turnEnds = Date.now() + SLICE_MS;

  async *gather(answers: Iterable<string | Buffer>): Chunks {
    let text = '';
    let unclocked = 0;
    for (const piece of answers) {
      if (typeof piece === 'string') {
        text += piece;
        if ((unclocked += piece.length + 1) < CLOCKED_CHARACTERS) continue;
        unclocked = 0;
        if (text.length < FLUSH_CHARACTERS && Date.now() < this.turnEnds) continue;
      }
      if (text !== '') yield Buffer.from(text);
      if (typeof piece !== 'string' && piece.length > 0) yield piece;
      text = '';
      await this.endTurn();
    }
    if (text !== '') yield Buffer.from(text);
    await this.endTurn();
  }

  private async endTurn(): Promise<void> {
    if (Date.now() < this.turnEnds) return;
    await setImmediate();
    this.turnEnds = Date.now() + SLICE_MS;
  }
}
