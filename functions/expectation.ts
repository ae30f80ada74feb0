import { serveQuery } from '../lib/http/serve-query.ts';
import { expectationQuery } from '../lib/queries/expectation.ts';
import { queryServicesFromEnv } from './wiring/query-services.ts';

export const handler = serveQuery(expectationQuery, queryServicesFromEnv());
