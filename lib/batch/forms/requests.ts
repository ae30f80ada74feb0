import type { Hand } from '../../cards/card.ts';
import { InputError } from '../../cards/input-error.ts';
import type { Query } from '../../queries/query.ts';
import { isHand, isRecord, parseJson } from '../../schema/fields.ts';
import type { FastPaths } from '../fast/choose.ts';
import { rememberText, tryRow, type Summary } from '../form.ts';
import { isTooLong, rowTooLong } from '../stream/blocks.ts';
import { errorOf, LineWriter, type LineAnswerer } from './json.ts';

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

/** Answers the request on each line. A row's own fields override the file's options. */
export class Requests implements LineAnswerer {
  private readonly writer: LineWriter;
  /** The echoed fields that the query does not take. */
  private readonly foreign: readonly string[];
  private readonly textOf: (answer: object) => string;

  constructor(
    private readonly settings: JsonSettings,
    private readonly summary: Summary,
  ) {
    this.writer = new LineWriter(settings.keep);
    this.foreign = this.writer.echoed.filter((name) => !Object.hasOwn(settings.query.request.entries, name));
    this.textOf = rememberText((answer) => this.writer.rest(answer));
  }

  answer(line: string, number: number): string {
    const { query, answerHand, takesHands, keep, writeFields } = this.settings;
    let start = this.writer.numbered(number);
    const answer = tryRow(this.summary, () => {
      // A whole round may be longer, since it can have thousands of bettors.
      if (answerHand && isTooLong(line)) throw rowTooLong();
      const row = parseJson(line.trim(), 'The line');
      if (takesHands && answerHand && isHand(row)) return answerHand(row);
      if (!isRecord(row)) return query.answer(row);
      start += this.writer.echoes(row, line);
      if (answerHand && isHand(row.cards) && this.hasOnlyCards(row)) return answerHand(row.cards);
      return query.answer(this.requestIn(row));
    });
    if (answer instanceof InputError) return start + this.writer.rest(errorOf(answer));
    return start + (writeFields && keep.length === 0 ? `${writeFields(answer)}}\n` : this.textOf(answer));
  }

  /** A loop, since spreading takes as long as parsing the line. */
  private requestIn(row: Readonly<Record<string, unknown>>): object {
    const { options } = this.settings;
    let request: Record<string, unknown> = {};
    for (const name in options) request[name] = options[name];
    for (const name in row) {
      if (this.foreign.includes(name) || (row[name] === null && Object.hasOwn(options, name))) continue;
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
