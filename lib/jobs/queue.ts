import * as v from 'valibot';
import { parseJson } from '../schema/fields.ts';
import { newJob, release, revise, type Job } from './job.ts';
import { INBOX } from './paths.ts';
import type { FileMessage, JobServices } from './ports.ts';

/** After this a file is queued again, in case its message was lost. A duplicate is harmless. */
const QUEUED_FOR_MS = 30 * 60_000;

const messageSchema = v.object({ version: v.literal(1), key: v.pipe(v.string(), v.startsWith(INBOX)) });

export function parseMessage(body: string): FileMessage {
  return v.parse(messageSchema, parseJson(body, 'The message'));
}

/** Asks for a worker. False when the job is no longer `stored`, because someone else got there first. */
export async function enqueue(key: string, stored: Job | undefined, { jobs, send }: JobServices): Promise<boolean> {
  // Marked before it is sent, so that of two sweeps only one sends.
  const queued = revise(stored ?? newJob(key), { state: 'queued', until: Date.now() + QUEUED_FOR_MS });
  try {
    if (!(await jobs.replace(stored, queued))) return false;
    await send({ version: 1, key });
    return true;
  } catch (error) {
    // If this fails too, the mark lapses by itself.
    await jobs.replace(queued, release(queued)).catch(() => false);
    throw error;
  }
}
