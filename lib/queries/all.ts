import { expectationQuery } from './expectation.ts';
import type { Query } from './query.ts';
import { straightQuery } from './straight.ts';

/** Every query. The API handlers import their own directly, so that each bundle holds only what it needs. */
export const QUERIES: readonly Query[] = [straightQuery, expectationQuery];
