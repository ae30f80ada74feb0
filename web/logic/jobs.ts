// The library calls that may take long, and so go to a worker.
import {
  odds,
  par,
  solve,
  strategy,
  type AnyOddsAnswer,
  type AnyOddsOptions,
  type ChartAnswer,
  type WholeParAnswer,
  type ParOptions,
  type SolvedGame,
  type StrategyAnswer,
  type StrategyOptions,
} from '../../lib/for-page.ts';
import { attempt, type Attempt } from './attempt.ts';

export type Job =
  | { readonly name: 'odds'; readonly cards: readonly string[]; readonly options: AnyOddsOptions }
  | { readonly name: 'par'; readonly options: ParOptions }
  | { readonly name: 'advice'; readonly cards: string; readonly options: StrategyOptions }
  | { readonly name: 'chart'; readonly options: StrategyOptions };

export interface Answers {
  odds: AnyOddsAnswer;
  par: WholeParAnswer;
  advice: StrategyAnswer & Pick<SolvedGame, 'isSettled'>;
  chart: ChartAnswer & Pick<SolvedGame, 'isSettled'>;
}

export type AnswerTo<Asked extends Job> = Attempt<Answers[Asked['name']]>;

function answer(job: Job): Answers[Job['name']] {
  switch (job.name) {
    case 'odds':
      return odds(job.cards, job.options);
    case 'par':
      return par(job.options);
    case 'advice':
      return { ...strategy(job.cards, job.options), isSettled: solve(job.options).isSettled };
    case 'chart':
      return { ...strategy([], job.options), isSettled: solve(job.options).isSettled };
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
