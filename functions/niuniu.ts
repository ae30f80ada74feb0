import { serveQueries } from '../lib/http/serve-queries.ts';
import { crowdQuery } from '../lib/queries/crowd.ts';
import { handQuery } from '../lib/queries/hand.ts';
import { oddsQuery } from '../lib/queries/odds.ts';
import { parQuery } from '../lib/queries/par.ts';
import { potQuery } from '../lib/queries/pot.ts';
import { roomQuery } from '../lib/queries/room.ts';
import { showdownQuery } from '../lib/queries/showdown.ts';
import { strategyQuery } from '../lib/queries/strategy.ts';
import { queryServicesFromEnv } from './wiring/query-services.ts';

export const handler = serveQueries(
  { queries: [handQuery, showdownQuery, potQuery, crowdQuery, oddsQuery, parQuery, strategyQuery, roomQuery] },
  queryServicesFromEnv(),
);
