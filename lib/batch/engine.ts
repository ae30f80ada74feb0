import { InputError } from '../cards/input-error.ts';
import { addWarnings, type Form, type Summary } from './form.ts';
import { idleOptions, splitOptions } from './options.ts';
import { detectForm, emptyFile, HEAD_BYTES, type Detected } from './read/sniff.ts';
import { toBlocks, withBlankLines } from './stream/blocks.ts';
import { peek, type Chunks, type Peeked } from './stream/chunks.ts';
import { toUtf8 } from './stream/encoding.ts';
import { JsonSplitter } from './stream/json-splitter.ts';
import { Pacer, type RunSlice } from './stream/pacer.ts';
import { unpack } from './stream/unpack.ts';
import type { Task } from './task.ts';

export interface Batch {
  /**
   * Reads the input only as fast as it is read itself, and reuses its chunks. It throws InputError when the file as a
   * whole is at fault.
   */
  readonly output: Chunks;
  /** Grows with the output, and is complete when that ends. */
  readonly summary: Summary;
}

export interface BatchSettings {
  /** The most that the file may unpack to. */
  readonly maxBytes?: number;
  /** False sends every row down the general path, to which the tests hold the fast one. */
  readonly fast?: boolean;
  /** Wraps each stretch of answering, for a caller that must be able to break into one. */
  readonly runSlice?: RunSlice | undefined;
}

/** Runs `task` on every row of a file, as a stream. Bad options are refused at once. */
export function answerFile(
  input: Chunks,
  task: Task,
  options: Readonly<Record<string, unknown>>,
  { maxBytes = Infinity, fast = true, runSlice }: BatchSettings = {},
): Batch {
  const [fileOptions, taskOptions] = splitOptions(task, options);
  const plan = task.plan(taskOptions, fileOptions, fast);
  const summary: Summary = { rows: 0, answered: 0, refused: 0 };

  async function open(file: Peeked): Promise<[Detected, Form]> {
    const detected = await detectForm(file, plan.needs, { ...fileOptions, columns: plan.needs.columns });
    return [detected, await plan.makeForm(detected, summary)];
  }

  async function* output(): Chunks {
    const text = toUtf8(unpack(input, maxBytes), fileOptions.encoding, (encoding) => (summary.encoding = encoding));
    const file = await peek(text, HEAD_BYTES);
    const [detected, form] = await open(file).catch((error: unknown) => {
      throw withEncoding(error, summary);
    });
    describeReading(summary, detected);
    addWarnings(summary, { warnings: idleOptions(fileOptions, detected.format, summary.header === true) });

    const body = withBlankLines(file, detected.preamble);
    const lines =
      detected.format === 'json' ? new JsonSplitter(detected.rows).split(body) : (form.split?.(body) ?? body);
    const pacer = new Pacer(runSlice);
    if (fileOptions.bom) yield Buffer.from('\ufeff');
    for await (const block of toBlocks(lines, () => form.linesRead + 1, form.blockBytes))
      yield* pacer.gather(form.answer(block));
    yield* pacer.gather(form.finish());
    if (summary.rows === 0 && detected.format === 'lines') throw emptyFile(', but for blank lines and comments');
  }

  return { output: output(), summary };
}

/** Headings that were decoded wrongly are refused as unknown, which would hide the cause. */
function withEncoding(error: unknown, { encoding }: Summary): unknown {
  if (!(error instanceof InputError) || encoding === undefined) return error;
  const advice = `The file is not UTF-8, and was read as ${encoding}. If its text looks wrong here, name its encoding, as in --encoding big5.`;
  return new InputError(error.code, `${error.message} ${advice}`, error.where);
}

function describeReading(summary: Summary, detected: Detected): void {
  summary.format = detected.format;
  addWarnings(summary, detected);
  if (detected.hasHeading) summary.header = true;
  if (detected.format !== 'csv') return;
  const { header, columns, suitColumns } = detected.layout;
  const taken = columns.flatMap((column, card) => (suitColumns ? [suitColumns[card]!, column] : column));
  summary.header = header !== undefined;
  summary.columns = taken.map((column) => {
    const heading = header?.cells[column]?.trim() ?? '';
    // A heading such as 0 would pass for a position.
    return /\D/.test(heading) ? heading : column + 1;
  });
}
