import { serveQuery } from '../lib/http/serve-query.ts';
import { straightQuery } from '../lib/queries/straight.ts';
import { queryServicesFromEnv } from './wiring/query-services.ts';

export const handler = serveQuery(straightQuery, queryServicesFromEnv());
