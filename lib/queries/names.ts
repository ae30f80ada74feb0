/** For code that must know the queries and need not run them, and so should not bundle them. */
export const QUERY_NAMES = [
  'straight',
  'draw',
  'expectation',
  'hand',
  'showdown',
  'pot',
  'crowd',
  'odds',
  'par',
  'strategy',
  'room',
] as const;

/** What a record may be of: a query, or a job that only a batch file can ask for. */
export const LOGGED_NAMES = [...QUERY_NAMES, 'audit'] as const;

export type QueryName = (typeof QUERY_NAMES)[number];
