import { finishFailed, killedWorkers } from './finish.ts';
import { inParallel } from './in-parallel.ts';
import { isIn, MAX_ATTEMPTS, newJob, revise, withLease } from './lease.ts';
import { makeMessage, type FileMessage } from './message.ts';
import { INBOX } from './paths.ts';
import type { JobServices } from './ports.ts';

export interface SweepServices extends JobServices {
  readonly send: (message: FileMessage) => Promise<void>;
}

export interface SweepResult {
  queued: number;
  /** Already queued, or with a worker. */
  skipped: number;
  /** Moved to failed/, after killing too many workers. */
  failed: number;
}

/** After this a file is queued again, in case its message was lost. A duplicate is harmless. */
const QUEUED_FOR_MS = 30 * 60_000;
const FILES_AT_ONCE = 16;
/** Enough time to finish the files in hand. The next sweep takes the others. */
const SHARE_FOR_STARTING = 0.8;

/** Queues one message for each file in the inbox that nobody is dealing with. A fault on one file stops no other. */
export async function sweep(services: SweepServices, remainingMs: number): Promise<SweepResult> {
  const deadline = Date.now() + remainingMs * SHARE_FOR_STARTING;
  const result: SweepResult = { queued: 0, skipped: 0, failed: 0 };
  const faults: unknown[] = [];

  for await (const keys of services.bucket.list(INBOX)) {
    if (Date.now() > deadline) break;
    await inParallel(keys, FILES_AT_ONCE, async (key) => {
      if (Date.now() > deadline) return;
      await sweepFile(key, services, remainingMs).then(
        (outcome) => result[outcome]++,
        (error: unknown) => faults.push(error),
      );
    });
  }
  if (faults.length > 0) throw new Error(`${faults.length} files could not be queued: ${String(faults[0])}`);
  return result;
}

async function sweepFile(key: string, services: SweepServices, remainingMs: number): Promise<keyof SweepResult> {
  const { bucket, jobs, send } = services;
  const seen = await jobs.get(key);
  if (isIn('queued', seen) || isIn('leased', seen)) return 'skipped';

  if (seen && seen.attempts >= MAX_ATTEMPTS && (await bucket.find(key))?.upload === seen.upload) {
    await withLease(key, services, remainingMs, async (file, { attempts, recordId }) => {
      if (attempts >= MAX_ATTEMPTS)
        await finishFailed({ file, recordId, startedAt: Date.now() }, killedWorkers(), services);
    });
    return 'failed';
  }

  // Marked before it is sent, so that of two sweeps only one sends.
  const queued = revise(seen ?? newJob(key), { state: 'queued', until: Date.now() + QUEUED_FOR_MS });
  try {
    if (!(await jobs.replace(seen, queued))) return 'skipped';
    await send(makeMessage(key));
    return 'queued';
  } catch (error) {
    // If this fails too, the mark lapses by itself.
    await jobs.replace(queued, revise(queued, { state: 'idle', until: 0 })).catch(() => false);
    throw error;
  }
}
