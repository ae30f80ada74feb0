import type { QueryRecord } from './record.ts';

/** The version of stored items, queued messages and printed records. Every later release must read all earlier ones. */
export const RECORD_FORMAT = 1;

/** A record on its way to the table, in the spill queue or in a printed line. */
export interface Envelope {
  readonly version: typeof RECORD_FORMAT;
  readonly record: QueryRecord;
}

export function seal(record: QueryRecord): Envelope {
  return { version: RECORD_FORMAT, record };
}
