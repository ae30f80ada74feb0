// The library calls that may take long, and so go to a worker.
import {
  odds,
  par,
  strategy,
  type AnyOddsAnswer,
  type AnyOddsOptions,
  type ChartAnswer,
  type ParOptions,
  type StrategyAnswer,
  type StrategyOptions,
} from '../../lib/index.ts';
import type { ParAnswer } from '../../lib/niuniu/odds/par.ts';
import { attempt, type Attempt } from './attempt.ts';

export type Job =
  | { readonly name: 'odds'; readonly cards: readonly string[]; readonly options: AnyOddsOptions }
  | { readonly name: 'par'; readonly options: ParOptions }
  | { readonly name: 'advice'; readonly cards: string; readonly options: StrategyOptions }
  | { readonly name: 'chart'; readonly options: StrategyOptions };

interface Answers {
  odds: AnyOddsAnswer;
  par: ParAnswer;
  advice: StrategyAnswer;
  chart: ChartAnswer;
}

export type AnswerTo<Asked extends Job> = Attempt<Answers[Asked['name']]>;

function answer(job: Job): Answers[Job['name']] {
  switch (job.name) {
    case 'odds':
      return odds(job.cards, job.options);
    case 'par':
      return par(job.options);
    case 'advice':
      return strategy(job.cards, job.options);
    case 'chart':
      return strategy([], job.options);
  }
}

/** Never throws, so that a fault in one job does not look like a broken worker. */
export function runJob(job: Job): AnswerTo<Job> {
  try {
    return attempt(() => answer(job));
  } catch (error) {
    console.error(error);
    return { refusal: { code: 'fault' } };
  }
}
