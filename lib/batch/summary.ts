// The summary of a batch says how the file was read, and how many rows were answered or refused.
import { InputError, orRefusal, type Warned } from '../cards/input-error.ts';
import type { FormatName } from './options.ts';

export interface Summary extends Warned {
  format?: FormatName;
  /** This says whether a table has a header. For a file of lines, it is set only if there is a heading. */
  header?: boolean;
  /** These are the card columns of a table, by heading or else by position from 1. */
  columns?: (string | number)[];
  rows: number;
  answered: number;
  refused: number;
  /** This is set only when the file is not UTF-8. */
  encoding?: string;
  /** This counts the rows above a table's header, which the output leaves out. */
  titleRows?: number;
  /** This message is set when the count that opens a counted file differs from the number of its hands. */
  countMismatch?: string;
}

export function countAnswered(summary: Summary, rows: number): void {
  summary.rows += rows;
  summary.answered += rows;
}

export function countRefused(summary: Summary, rows: number): void {
  summary.rows += rows;
  summary.refused += rows;
}

/** Warnings are capped, because every row could add a different one. */
const MOST_WARNINGS = 20;

export function addWarnings(summary: Warned, { warnings }: { readonly warnings?: readonly string[] }): void {
  if (warnings?.length)
    summary.warnings = [...new Set([...(summary.warnings ?? []), ...warnings])].slice(0, MOST_WARNINGS);
}

/** Answers one row and counts it. A refusal is given back and not thrown, so that the other rows are still answered. */
export function tryRow<Answer extends object>(summary: Summary, answer: () => Answer): Answer | InputError {
  const result = orRefusal(answer);
  if (result instanceof InputError) countRefused(summary, 1);
  else {
    countAnswered(summary, 1);
    addWarnings(summary, result);
  }
  return result;
}
