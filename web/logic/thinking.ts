// The questions that may take long, and so go to a worker.
import {
  InputError,
  odds,
  par,
  strategy,
  type AnyOddsAnswer,
  type ChartAnswer,
  type StrategyAnswer,
} from '../../lib/index.ts';
import type { ParAnswer } from '../../lib/niuniu/odds/par.ts';

export type Refusal = Pick<InputError, 'code' | 'message'>;
export type Attempt<Answer> = { answer: Answer; refusal?: undefined } | { answer?: undefined; refusal: Refusal };

/** A refusal becomes a plain value, which a screen can show and a worker can send. */
export function attempt<Answer>(work: () => Answer): Attempt<Answer> {
  try {
    return { answer: work() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

export interface Answers {
  odds: AnyOddsAnswer;
  strategy: StrategyAnswer;
  chart: ChartAnswer;
  par: ParAnswer;
}

export interface Question<Name extends keyof Answers = keyof Answers> {
  readonly name: Name;
  readonly cards?: readonly string[];
  readonly options: object;
}

export function think({ name, cards = [], options }: Question): Attempt<Answers[keyof Answers]> {
  return attempt(() =>
    name === 'par' ? par(options) : name === 'odds' ? odds(cards, options) : strategy(cards, options),
  );
}

interface Waiting {
  readonly question: Question;
  readonly onAnswer: (result: Attempt<Answers[keyof Answers]>) => void;
}

/** Sends one question at a time, so that those which a later tap has made stale can be dropped unasked. */
export class Thinker {
  private readonly waiting = new Set<Waiting>();
  private isBusy = false;

  constructor(private readonly send: (question: Question) => Promise<Attempt<Answers[keyof Answers]>>) {}

  /** Gives a function that withdraws the question. */
  ask<Name extends keyof Answers>(
    question: Question<Name>,
    onAnswer: (result: Attempt<Answers[Name]>) => void,
  ): () => void {
    const entry = { question, onAnswer } as Waiting;
    this.waiting.add(entry);
    void this.work();
    return () => void this.waiting.delete(entry);
  }

  private async work(): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      for (const entry of this.waiting) {
        const result = await this.send(entry.question);
        if (this.waiting.delete(entry)) entry.onAnswer(result);
      }
    } finally {
      this.isBusy = false;
    }
  }
}
