// The versioned wrapper of a record that the table did not take, as sent to the spill queue (SQS) or printed:
//
//   {"version": 2, "record": {"id": "...", "query": "straight", ...}}
import * as v from 'valibot';
import { isRecord, parseJson } from '../schema/fields.ts';
import { SOURCES, type QueryRecord } from './record.ts';
import { refSchema } from './ref.ts';

/** Version 1 had no `ref` and no source `direct`. Every later release must read all earlier versions. */
export interface Envelope {
  readonly version: 2;
  readonly record: QueryRecord;
}

export function seal(record: QueryRecord): Envelope {
  return { version: 2, record };
}

/** Throws for a damaged envelope or an unknown version, so that the message is kept and not silently dropped. */
function open(envelope: unknown): QueryRecord {
  return v.parse(v.object({ version: v.picklist([1, 2]), record: recordSchema }), envelope).record;
}

export function recordInMessage(body: string): QueryRecord {
  return open(parseJson(body, 'The message'));
}

/**
 * Extracts the record from a line of a function's output: as printed, after the prefix of `aws logs tail`, or as the
 * "message" line of `aws logs filter-log-events`. Returns undefined for other lines, and throws for a damaged record.
 */
export function recordInLine(line: string): QueryRecord | undefined {
  const message = /^\s*"@?message":\s*(".*"),?\s*$/.exec(line)?.[1];
  if (message !== undefined) return recordInLine(parseJson(message, 'The line') as string);
  if (!/"printed\\?":/.test(line)) return undefined;
  const entry = parseJson(line.slice(line.indexOf('{')), 'The line');
  return open(isRecord(entry) && entry.printed);
}

export const idSchema = v.pipe(v.string(), v.uuid());

/** The fields that every record has, besides its answer or its error. */
export const recordEntries = {
  id: idSchema,
  at: v.pipe(v.string(), v.isoTimestamp()),
  query: v.string(),
  source: v.picklist(SOURCES),
  caller: v.nullable(v.string()),
  ref: v.optional(refSchema),
  request: v.unknown(),
  durationMs: v.number(),
};

export const refusedRecordSchema = v.object({
  ...recordEntries,
  error: v.object({ code: v.string(), detail: v.string() }),
});

const recordSchema = v.union([v.object({ ...recordEntries, answer: v.looseObject({}) }), refusedRecordSchema]);
