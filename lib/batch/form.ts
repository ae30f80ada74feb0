import { InputError } from '../cards/input-error.ts';
import type { Format } from './options.ts';

export interface Summary {
  format?: Format;
  rows: number;
  answered: number;
  refused: number;
  /** Set when the file's encoding had to be inferred, and is not UTF-8. */
  encoding?: string;
  /** Rows above a table's header, which the output leaves out. */
  titleRows?: number;
  /** Set when the count of a counted file disagrees with its hands. */
  countMismatch?: string;
}

/** Answers one form of file, a block of whole lines at a time. */
export interface Form {
  /** How many lines it has been given. */
  readonly linesRead: number;
  answer(block: Buffer): Iterable<string | Buffer>;
  finish(): Iterable<string>;
}

export function countAnswered(summary: Summary, rows: number): void {
  summary.rows += rows;
  summary.answered += rows;
}

/** Answers one row and counts it. A refusal is given back and not thrown, since it costs no other row. */
export function tryRow<Answer>(summary: Summary, answer: () => Answer): Answer | InputError {
  summary.rows++;
  try {
    const result = answer();
    summary.answered++;
    return result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    summary.refused++;
    return error;
  }
}
