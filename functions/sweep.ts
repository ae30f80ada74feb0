import { makeQueueSender } from '../lib/aws/queue-sender.ts';
import { remainingMs, type Clock } from '../lib/aws/serve-queue.ts';
import { sweep, type SweepResult } from '../lib/jobs/sweep.ts';
import { jobServicesFromEnv } from './wiring/job-services.ts';
import { required } from './wiring/settings.ts';

const services = { ...jobServicesFromEnv(), send: makeQueueSender(required('BATCH_QUEUE_URL'), { retry: true }) };

export const handler = (_event: unknown, context?: Clock): Promise<SweepResult> =>
  sweep(services, remainingMs(context));
