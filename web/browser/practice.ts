// The hand that is being practised, and the score. They outlive a look at another screen.
import { useState } from 'preact/hooks';
import type { StrategyOptions } from '../../lib/for-page.ts';
import { auctionOf, lessonOf, type Exercise } from '../logic/exercise.ts';
import {
  afterLesson,
  hardRowOf,
  NO_SCORE,
  readProgress,
  withScore,
  writeProgress,
  type Score,
} from '../logic/progress.ts';
import { load, store } from './storage.ts';

export interface Turn {
  readonly game: string;
  readonly seed: number;
  readonly row: string | undefined;
  readonly bid?: number;
  readonly stake?: number;
}

export interface Practice {
  /** Undefined until a hand of this game is dealt. */
  readonly turn: Turn | undefined;
  readonly score: Score;
  readonly deal: (kind: 'any' | 'hard') => void;
  readonly choose: (exercise: Exercise, choice: { bid: number; stake?: number }) => void;
  readonly forget: () => void;
}

export function usePractice(options: StrategyOptions): Practice {
  const game = JSON.stringify(options);
  const [turn, setTurn] = useState<Turn>();
  const [progress, setProgress] = useState(() => readProgress(load('bullrun.practice')));
  const score = progress[game] ?? NO_SCORE;

  const change = (toScore: (before: Score) => Score): void => {
    // Another tab may have played since.
    const latest = { ...progress, ...readProgress(load('bullrun.practice')) };
    const next = withScore(latest, game, toScore(latest[game] ?? NO_SCORE));
    store('bullrun.practice', writeProgress(next));
    setProgress(next);
  };
  return {
    turn: turn?.game === game ? turn : undefined,
    score,
    deal: (kind) =>
      setTurn({
        game,
        seed: Math.floor(Math.random() * 2 ** 31),
        row: kind === 'hard' ? hardRowOf(score, Math.random()) : undefined,
      }),
    choose(exercise, choice) {
      const { bid, stake } = choice;
      setTurn({ ...turn!, ...choice });
      if (stake === undefined && auctionOf(exercise, bid).banker !== 0) return;
      const lesson = lessonOf(exercise, bid, stake, options.stakes!.at(-1)!);
      change((before) => afterLesson(before, exercise.row.description, lesson));
    },
    forget: () => change(() => NO_SCORE),
  };
}
