import { randomUUID } from 'node:crypto';
import { newRecordId } from '../log/record.ts';
import { FileReplaced, type Job, type JobServices, type StoredFile } from './ports.ts';

/** A file that has killed this many workers is given up on. */
export const MAX_ATTEMPTS = 3;

/** A lease outlasts its invocation by this much, so it never lapses while its holder lives. */
const LEASE_SLACK_MS = 60_000;

export function isIn(state: Job['state'], job: Job | undefined): boolean {
  return job?.state === state && job.until > Date.now();
}

export function revise(job: Job, changes: Partial<Job>): Job {
  return { ...job, ...changes, revision: randomUUID() };
}

export function newJob(key: string): Job {
  return { key, revision: '', state: 'idle', until: 0, upload: '', attempts: 0, recordId: '' };
}

/**
 * Runs `work` on the file at `key`, unless it is gone or someone else has it. The attempt is counted first, since a
 * worker that is killed cannot count it afterwards, and is given back when the fault was not the file's.
 */
export async function withLease(
  key: string,
  { bucket, jobs, telemetry }: JobServices,
  remainingMs: number,
  work: (file: StoredFile, job: Job) => Promise<void>,
): Promise<void> {
  const seen = await jobs.get(key);
  if (isIn('leased', seen)) return;
  const file = await bucket.find(key);
  if (file === undefined) return seen && jobs.remove(seen);

  const job = seen?.upload === file.upload ? seen : { ...newJob(key), upload: file.upload, recordId: newRecordId() };
  const lease = revise(job, {
    state: 'leased',
    until: Date.now() + remainingMs + LEASE_SLACK_MS,
    attempts: job.attempts + 1,
  });
  try {
    if (!(await jobs.replace(seen, lease))) return;
    await work(file, job).catch((error: unknown) => {
      // The next sweep finds the newer upload.
      if (!(error instanceof FileReplaced)) throw error;
    });
    await jobs.remove(lease);
  } catch (error) {
    // A bug of ours would strike again on every try, so it uses up an attempt.
    const isBug = error instanceof TypeError || error instanceof RangeError;
    telemetry.count('FileFaults');
    // If this fails too, the lease lapses by itself.
    await jobs.replace(lease, revise(isBug ? lease : job, { state: 'idle', until: 0 })).catch(() => false);
    throw error;
  }
}
