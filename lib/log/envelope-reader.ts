import * as v from 'valibot';
import { RECORD_FORMAT } from './envelope.ts';
import type { QueryRecord } from './record.ts';
import { recordSchema } from './record-schema.ts';

const envelopeSchema = v.object({ version: v.literal(RECORD_FORMAT), record: recordSchema });

/** The record in a queued message or a printed line. Throws for anything else, so that it is kept and not dropped. */
export function openEnvelope(envelope: unknown): QueryRecord {
  return v.parse(envelopeSchema, envelope).record;
}
