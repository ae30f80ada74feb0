import { InputError } from '../cards/input-error.ts';
import type { Warned } from '../cards/warnings.ts';
import type { Format } from './options.ts';
import type { Chunks } from './stream/chunks.ts';

export interface Summary extends Warned {
  format?: Format;
  /** Set for a table, and for lines under a heading. */
  header?: boolean;
  /** For a table: the columns that were taken as cards, by heading or else by position from 1. */
  columns?: (string | number)[];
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
  /** Set by a form that makes no string of a whole block, and so gains from larger ones. */
  readonly blockBytes?: number;
  /** Cuts the file into lines, where its own are not the rows. */
  split?(source: Chunks): Chunks;
  answer(block: Buffer): Iterable<string | Buffer>;
  finish(): Iterable<string>;
}

export function countAnswered(summary: Summary, rows: number): void {
  summary.rows += rows;
  summary.answered += rows;
}

export function countRefused(summary: Summary, rows: number): void {
  summary.rows += rows;
  summary.refused += rows;
}

/** Rows may each have their own, and the summary must stay small. */
const MOST_WARNINGS = 20;

export function addWarnings(summary: Warned, { warnings }: { readonly warnings?: readonly string[] }): void {
  if (warnings?.length)
    summary.warnings = [...new Set([...(summary.warnings ?? []), ...warnings])].slice(0, MOST_WARNINGS);
}

/** Answers one row and counts it. A refusal is given back and not thrown, so that the other rows are still answered. */
export function tryRow<Answer extends object>(summary: Summary, answer: () => Answer): Answer | InputError {
  summary.rows++;
  try {
    const result = answer();
    summary.answered++;
    addWarnings(summary, result);
    return result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    summary.refused++;
    return error;
  }
}

/** More than the distinct answers of any query that shares them. */
const MOST_REMEMBERED = 2048;

/** Writing a fraction is slower than some queries, which therefore give one object for equal answers. */
export function rememberText(write: (answer: object) => string): (answer: object) => string {
  const known = new Map<object, string>();
  let hits = 0;
  return (answer) => {
    // No answer has come twice, so this query makes each anew.
    if (known.size === MOST_REMEMBERED && hits === 0) return write(answer);
    const remembered = known.get(answer);
    if (remembered !== undefined) {
      hits++;
      return remembered;
    }
    const text = write(answer);
    if (known.size < MOST_REMEMBERED) known.set(answer, text);
    return text;
  };
}
