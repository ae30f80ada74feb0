import type { Hand } from '../../cards/card.ts';
import { InputError, quote } from '../../cards/input-error.ts';
import { isHand, isRecord, parseJson } from '../../queries/fields.ts';
import type { Query } from '../../queries/query.ts';
import { unusedName } from '../csv/headings.ts';
import type { FastPaths } from '../fast/choose.ts';
import { rememberText, tryRow, type Form, type Summary } from '../form.ts';
import { isTooLong, linesOf, rowTooLong } from '../stream/blocks.ts';
import { isComment } from './cells.ts';

export interface JsonSettings {
  readonly query: Query;
  readonly options: Readonly<Record<string, unknown>>;
  /** The query with its options already checked, if a hand alone is a request. */
  readonly answerHand: ((cards: Hand) => object) | undefined;
  /** A row may be a hand as well as a request. */
  readonly takesHands: boolean;
  /** The fields to echo besides `id`. */
  readonly keep: readonly string[];
  /** Set when the query has a fast path. */
  readonly writeFields: FastPaths['writeFields'];
}

/** One request per line in, and one answer per line out. A row's own fields override the file's options. */
export class JsonLinesForm implements Form {
  linesRead = 0;
  private readonly echoed: readonly string[];
  /** Those of them that the query does not take. */
  private readonly foreign: readonly string[];
  private readonly lineField: string;
  private readonly textOf: (answer: object) => string;

  constructor(
    private readonly settings: JsonSettings,
    private readonly summary: Summary,
  ) {
    const { keep, query } = settings;
    const rename = (fields: object): object =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [unusedName(name, keep), value]));
    this.echoed = [...new Set(['id', ...keep])];
    this.foreign = this.echoed.filter((name) => !Object.hasOwn(query.request.entries, name));
    this.lineField = unusedName('line', keep);
    this.textOf = rememberText((answer) => `${JSON.stringify(keep.length > 0 ? rename(answer) : answer).slice(1)}\n`);
  }

  *answer(block: Buffer): Iterable<string> {
    for (const line of linesOf(block)) {
      this.linesRead++;
      if (line.trim() !== '' && !isComment(line)) yield this.answerLine(line);
    }
  }

  finish(): Iterable<string> {
    return [];
  }

  private answerLine(line: string): string {
    const { query, answerHand, takesHands, keep, writeFields } = this.settings;
    let start = `{"${this.lineField}":${this.linesRead},`;
    const answer = tryRow(this.summary, () => {
      if (isTooLong(line)) throw rowTooLong();
      const row = parseJson(line.trim(), 'The line');
      if (takesHands && answerHand && isHand(row)) return answerHand(row);
      if (!isRecord(row)) return query.answer(row);
      for (const name of this.echoed) if (Object.hasOwn(row, name)) start += echo(name, row[name], line);
      if (answerHand && isHand(row.cards) && this.hasOnlyCards(row)) return answerHand(row.cards);
      return query.answer(this.requestIn(row));
    });
    if (answer instanceof InputError)
      return start + this.textOf({ error: { code: answer.code, detail: answer.message, where: answer.where } });
    return start + (writeFields && keep.length === 0 ? `${writeFields(answer)}}\n` : this.textOf(answer));
  }

  /** A loop, since spreading takes as long as parsing the line. */
  private requestIn(row: Readonly<Record<string, unknown>>): object {
    const { options } = this.settings;
    let request: Record<string, unknown> = {};
    for (const name in options) request[name] = options[name];
    for (const name in row) {
      if (this.foreign.includes(name)) continue;
      // Assigning this one would set the prototype, and hide an unknown field.
      if (name === '__proto__') request = { ...request, [name]: row[name] };
      else request[name] = row[name];
    }
    return request;
  }

  private hasOnlyCards(row: object): boolean {
    for (const name in row) if (name !== 'cards' && !this.foreign.includes(name)) return false;
    return true;
  }
}

function echo(name: string, value: unknown, line: string): string {
  const key = name === 'id' ? '"id"' : JSON.stringify(name);
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    // A 64-bit id does not survive JSON.parse, so its digits are taken from the line.
    const digits = line
      .split(key)
      .map((after) => /^\s*:\s*(-?\d[\d.eE+-]*)/.exec(after)?.[1])
      .findLast((text) => Number(text) === value);
    if (digits) return `${key}:${digits},`;
  }
  try {
    return `${key}:${JSON.stringify(value)},`;
  } catch {
    throw new InputError('invalid-field', `${quote(name)} is nested too deeply to be echoed.`);
  }
}
