import { InputError } from '../cards/input-error.ts';
import { isRecord, parseJson } from '../queries/fields.ts';
import type { Query } from '../queries/query.ts';
import { isTooLong, linesOf, rowTooLong } from './blocks.ts';
import { tryRow, type Form, type Summary } from './form.ts';

/** One request a line in, and one answer a line out. A row's own fields override the file's options. */
export class JsonLinesForm implements Form {
  linesRead = 0;

  constructor(
    private readonly query: Query,
    private readonly options: Readonly<Record<string, unknown>>,
    private readonly summary: Summary,
  ) {}

  *answer(block: Buffer): Iterable<string> {
    for (const line of linesOf(block)) {
      this.linesRead++;
      if (line.trim() !== '') yield this.answerLine(line);
    }
  }

  finish(): Iterable<string> {
    return [];
  }

  private answerLine(line: string): string {
    let start = `{"line":${this.linesRead},`;
    const answer = tryRow(this.summary, () => {
      if (isTooLong(line)) throw rowTooLong();
      const row = parseJson(line.trim(), 'The line');
      if (!isRecord(row)) return this.query.answer(row);
      const { id, ...request } = row;
      if (id !== undefined) start += `"id":${idAsJson(id, line)},`;
      return this.query.answer({ ...this.options, ...request });
    });
    const fields = answer instanceof InputError ? { error: { code: answer.code, detail: answer.message } } : answer;
    return `${start}${JSON.stringify(fields).slice(1)}\n`;
  }
}

function idAsJson(id: unknown, line: string): string {
  if (typeof id === 'number' && !Number.isSafeInteger(id)) {
    // A 64-bit id does not survive JSON.parse, so its digits are taken from the line.
    const written = [...line.matchAll(/"id"\s*:\s*(-?\d[\d.eE+-]*)/g)].findLast((match) => Number(match[1]) === id);
    if (written) return written[1]!;
  }
  try {
    return JSON.stringify(id);
  } catch {
    throw new InputError('invalid-field', '"id" is nested too deeply to be echoed.');
  }
}
