// A short command is over in the time that it takes to set up the other queries, so it loads only its own.
import type { QueryName } from '../queries/names.ts';
import type { Query } from '../queries/query.ts';

const LOADERS: Readonly<Record<QueryName, () => Promise<Query>>> = {
  straight: async () => (await import('../queries/straight.ts')).straightQuery,
  draw: async () => (await import('../queries/draw.ts')).drawQuery,
  expectation: async () => (await import('../queries/expectation.ts')).expectationQuery,
  hand: async () => (await import('../queries/hand.ts')).handQuery,
  showdown: async () => (await import('../queries/showdown.ts')).showdownQuery,
  pot: async () => (await import('../queries/pot.ts')).potQuery,
  crowd: async () => (await import('../queries/crowd.ts')).crowdQuery,
  odds: async () => (await import('../queries/odds.ts')).oddsQuery,
  par: async () => (await import('../queries/par.ts')).parQuery,
  strategy: async () => (await import('../queries/strategy.ts')).strategyQuery,
  room: async () => (await import('../queries/room.ts')).roomQuery,
};

/** Undefined when `word` names no query. */
export async function loadQuery(word: string): Promise<Query | undefined> {
  return Object.hasOwn(LOADERS, word) ? LOADERS[word as QueryName]() : undefined;
}
