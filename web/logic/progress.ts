// What a person's practice has cost, for each game, as the browser keeps it.
import * as v from 'valibot';
import type { Lesson } from './exercise.ts';

const scoreSchema = v.object({
  hands: v.number(),
  cost: v.number(),
  /** By the description of a row of the chart: what mistakes there have cost. */
  faults: v.record(v.string(), v.number()),
});

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), games: v.record(v.string(), scoreSchema) }),
);

export type Score = v.InferOutput<typeof scoreSchema>;
/** By the text of a game's options. The last played is last. */
export type Progress = Readonly<Record<string, Score>>;

export const NO_SCORE: Score = { hands: 0, cost: 0, faults: {} };

const MOST_GAMES = 20;
/** What is left of a row's fault each time that it is played well. */
const FORGIVEN = 0.5;
const LEAST_FAULT = 0.02;
const HARDEST_ROWS = 3;

export function readProgress(text: string | null): Progress {
  const stored = v.safeParse(storedSchema, text);
  return stored.success ? stored.output.games : {};
}

export function writeProgress(games: Progress): string {
  return JSON.stringify({ version: 1, games });
}

export function withScore(progress: Progress, game: string, score: Score): Progress {
  const others = Object.entries(progress).filter(([other]) => other !== game);
  return Object.fromEntries([...others.slice(1 - MOST_GAMES), [game, score]]);
}

export function afterLesson({ hands, cost, faults }: Score, row: string, lesson: Lesson): Score {
  const fault = lesson.isGood ? (faults[row] ?? 0) * FORGIVEN : (faults[row] ?? 0) + Math.max(lesson.cost, LEAST_FAULT);
  const left = Object.entries({ ...faults, [row]: fault }).filter(([, amount]) => amount >= LEAST_FAULT);
  return { hands: hands + 1, cost: cost + lesson.cost, faults: Object.fromEntries(left) };
}

/** One of the rows that have cost most, chosen by its cost. `luck` is from 0 to 1. */
export function hardRowOf({ faults }: Score, luck: number): string | undefined {
  const rows = Object.entries(faults)
    .sort(([, a], [, b]) => b - a)
    .slice(0, HARDEST_ROWS);
  let left = luck * rows.reduce((total, [, cost]) => total + cost, 0);
  return rows.find(([, cost]) => (left -= cost) <= 0)?.[0];
}
