// Records, or their totals, as JSON Lines or CSV.
import { cellWriter } from '../../lib/batch/csv.ts';
import type { QueryRecord } from '../../lib/log/record.ts';
import type { TimeZone } from '../../lib/report/days.ts';

export const FORMATS = ['jsonl', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export interface CountBy {
  readonly field: string;
  /** The field `day` is a day of this zone. */
  readonly zone: TimeZone;
}

type Stretches = AsyncIterable<readonly QueryRecord[]>;

/** Names for values that are not at a path of their own. */
const DERIVED: Readonly<Record<string, (record: QueryRecord) => unknown>> = {
  code: (record) => valueAt(record, 'error.code'),
  detail: (record) => valueAt(record, 'error.detail'),
  hour: ({ at }) => `${at.slice(0, 13)}:00Z`,
};

const COLUMNS = ['id', 'at', 'query', 'source', 'caller', 'ref', 'request', 'answer', 'code', 'detail', 'durationMs'];
export const COUNTABLE = ['query', 'source', 'caller', 'ref', 'code', 'day', 'hour'];

export function isCountable(field: string): boolean {
  return COUNTABLE.includes(field) || /^(request|answer|error)(\.[^.]+)+$/.test(field);
}

function valueAt(record: QueryRecord, field: string): unknown {
  if (Object.hasOwn(DERIVED, field)) return DERIVED[field]!(record);
  let value: unknown = record;
  for (const name of field.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, name)) return undefined;
    value = (value as Record<string, unknown>)[name];
  }
  return value;
}

function cellOf(value: unknown): string {
  return typeof value === 'string' ? value : value === undefined || value === null ? '' : JSON.stringify(value);
}

const writeCell = cellWriter(',');

function csvLine(values: readonly unknown[]): string {
  return `${values.map((value) => writeCell(cellOf(value))).join(',')}\n`;
}

const jsonLine = (value: object): string => `${JSON.stringify(value)}\n`;

export function writeLog(stretches: Stretches, format: Format, countBy: CountBy | undefined): AsyncIterable<string> {
  return countBy === undefined ? writeRecords(stretches, format) : writeTotals(stretches, countBy, format);
}

async function* writeRecords(stretches: Stretches, format: Format): AsyncGenerator<string> {
  const lineOf = (record: QueryRecord): string =>
    format === 'csv' ? csvLine(COLUMNS.map((column) => valueAt(record, column))) : jsonLine(record);
  // Held until the first read has succeeded, so that a failure does not look like an empty log.
  let header = format === 'csv' ? csvLine(COLUMNS) : '';
  for await (const records of stretches) {
    yield header + records.map(lineOf).join('');
    header = '';
  }
}

/** Days and hours come newest first, and anything else largest first. Records without the field count under null. */
async function* writeTotals(stretches: Stretches, { field, zone }: CountBy, format: Format): AsyncGenerator<string> {
  const counts = new Map<string, number>();
  for await (const records of stretches) {
    for (const record of records) {
      const value = field === 'day' ? zone.dateAt(Date.parse(record.at)) : valueAt(record, field);
      const json = JSON.stringify(value ?? null);
      counts.set(json, (counts.get(json) ?? 0) + 1);
    }
  }
  const totals = [...counts];
  if (field !== 'day' && field !== 'hour') totals.sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));

  if (format === 'csv') yield csvLine([field, 'count']);
  for (const [json, count] of totals) {
    const value: unknown = JSON.parse(json);
    yield format === 'csv' ? csvLine([value, count]) : jsonLine({ [field]: value, count });
  }
}
