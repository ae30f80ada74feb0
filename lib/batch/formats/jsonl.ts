// JSON Lines: one object per line in, and one per line out.
import { InputError, quote } from '../../cards/input-error.ts';
import { parseJson } from '../../schema/fields.ts';
import { encodingFault, linesOf } from '../bytes/lines.ts';
import { isComment } from '../cells.ts';
import { unusedName } from '../detect/headings.ts';

/** Answers the lines that are not blank. */
export interface LineAnswerer {
  answer(line: string, number: number): string;
  /** Gives any answers that were held back. */
  finish?(): string;
}

export class JsonLinesFormat {
  linesRead = 0;

  constructor(private readonly answerer: LineAnswerer) {}

  *answer(block: Buffer): Iterable<string> {
    for (const line of linesOf(block)) {
      this.linesRead++;
      if (line.trim() !== '' && !isComment(line)) yield this.answerer.answer(line, this.linesRead);
    }
  }

  finish(): Iterable<string> {
    return [this.answerer.finish?.() ?? ''];
  }
}

export function parseLine(line: string): unknown {
  const fault = encodingFault(line);
  if (fault) throw fault;
  return parseJson(line.trim(), 'The line');
}

/** Writes a result line in three parts: `{"line":3,` (numbered), `"id":7,` (echoes) and the answer (rest). */
export class LineWriter {
  readonly echoed: readonly string[];
  private readonly lineField: string;

  /** `keep` has the fields to echo besides `id`. */
  constructor(private readonly keep: readonly string[]) {
    this.echoed = [...new Set(['id', ...keep])];
    this.lineField = unusedName('line', keep);
  }

  numbered(number: number): string {
    return `{"${this.lineField}":${number},`;
  }

  echoes(row: Readonly<Record<string, unknown>>, line: string): string {
    let text = '';
    for (const name of this.echoed) if (Object.hasOwn(row, name)) text += echo(name, row[name], line);
    return text;
  }

  rest(answer: object): string {
    const { keep } = this;
    const renamed = (): object =>
      Object.fromEntries(Object.entries(answer).map(([name, value]) => [unusedName(name, keep), value]));
    return `${JSON.stringify(keep.length > 0 ? renamed() : answer).slice(1)}\n`;
  }
}

/** A 64-bit id does not survive JSON.parse, so its digits are taken from the line. */
export function digitsOf(name: string, value: number, line: string): string | undefined {
  return line
    .split(JSON.stringify(name))
    .map((after) => /^\s*:\s*(-?\d[\d.eE+-]*)/.exec(after)?.[1])
    .findLast((text) => Number(text) === value);
}

function echo(name: string, value: unknown, line: string): string {
  const key = name === 'id' ? '"id"' : JSON.stringify(name);
  const digits = typeof value === 'number' && !Number.isSafeInteger(value) ? digitsOf(name, value, line) : undefined;
  try {
    return `${key}:${digits ?? JSON.stringify(value)},`;
  } catch {
    throw new InputError('invalid-field', `${quote(name)} is nested too deeply to be echoed.`, { field: name });
  }
}
