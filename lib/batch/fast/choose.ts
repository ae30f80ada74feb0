import type { Query } from '../../queries/query.ts';
import { loneAceRule } from '../../straight/quick.ts';
import { expectationKey, straightKey, type AnswerKey } from './answer-keys.ts';
import { makeExpectationScanner } from './expectation.ts';
import type { Scanner } from './scanner.ts';
import { makeStraightScanner } from './straight.ts';

export interface FastPaths {
  readonly makeLineScanner: () => Scanner;
  readonly answerKey: AnswerKey;
}

/** Expectation has fast paths, and so has straight with no option but `ace`. A query needs none to work. */
export function fastPathsFor({ name }: Query, options: Readonly<Record<string, unknown>>): FastPaths | undefined {
  if (name === 'expectation') return { makeLineScanner: makeExpectationScanner, answerKey: expectationKey };
  const ace = name === 'straight' ? loneAceRule(options) : undefined;
  return ace && { makeLineScanner: () => makeStraightScanner(ace), answerKey: straightKey(ace) };
}
