import { isRecord } from '../queries/fields.ts';
import { openEnvelope } from './envelope-reader.ts';
import type { QueryRecord } from './record.ts';

/**
 * The record in a line of a function's output: as printed, behind the prefix that `aws logs tail` adds, or as the
 * "message" line of `aws logs filter-log-events`. Undefined for any other line; throws for a damaged record.
 */
export function recordInLine(line: string): QueryRecord | undefined {
  const message = /^\s*"@?message":\s*(".*"),?\s*$/.exec(line)?.[1];
  if (message !== undefined) return recordInLine(JSON.parse(message) as string);
  if (!/"printed\\?":/.test(line)) return undefined;
  const entry: unknown = JSON.parse(line.slice(line.indexOf('{')));
  return openEnvelope(isRecord(entry) && entry.printed);
}
