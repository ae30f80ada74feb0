// Reads an export of the log, as `npm run log` writes it.
import { linesOf, toBlocks } from '../batch/bytes/lines.ts';
import type { Chunks } from '../batch/bytes/chunks.ts';
import { toUtf8 } from '../batch/bytes/decode.ts';
import { unpack } from '../batch/bytes/unpack.ts';
import { InputError, orRefusal, quoteName } from '../cards/input-error.ts';
import type { QueryRecord } from '../log/record.ts';
import { isRecord, parseJson } from '../schema/fields.ts';
import type { ReportBuilder } from './report.ts';

/** Matches a blank line, a comment, or the banner that npm prints without --silent. */
const NOT_A_RECORD = /^(?:$|#|> )/;
const CSV_HEADER = /^\W*id\W+at\W+query\W/i;
const HOW_TO_EXPORT = 'Export the log with "npm run --silent log -- --format jsonl".';

const isText = (value: unknown): boolean => typeof value === 'string';

/** Checks only the fields that a report needs, since the full schema would take longer than parsing the JSON. */
const FIELDS = Object.entries<(value: unknown) => boolean>({
  id: isText,
  at: (at) => typeof at === 'string' && /^2\d{3}-.*(?:Z|[+-]\d\d:\d\d)$/.test(at) && !Number.isNaN(Date.parse(at)),
  query: isText,
  caller: (caller) => caller === null || isText(caller),
  ref: (ref) => ref === undefined || isText(ref),
  durationMs: (ms) => Number.isFinite(ms) && (ms as number) >= 0,
});

/** Adds a file's records to `builder`, and refuses it if no line is valid. `name` labels it in messages. */
export async function readExport(input: Chunks, builder: ReportBuilder, name?: string): Promise<void> {
  let number = 0;
  let firstFault: string | undefined;
  const before = builder.recordsRead;
  const isEmpty = (): boolean => builder.recordsRead === before;
  const file = name === undefined ? 'The file' : `The file ${quoteName(name)}`;
  const ofFile = name === undefined ? '' : ` of ${quoteName(name)}`;

  function readLine(line: string): void {
    number++;
    if (NOT_A_RECORD.test(line)) return;
    if (isEmpty() && CSV_HEADER.test(line))
      throw new InputError(
        'unreadable-file',
        `${file} is a CSV export, and a report needs JSON Lines. ${HOW_TO_EXPORT}`,
      );
    const record = orRefusal(() => recordIn(line, `Line ${number}${ofFile}`));
    if (record instanceof InputError) {
      firstFault ??= record.message;
      builder.addDamaged(record.message);
    } else builder.add(record);
  }

  try {
    const text = toUtf8(unpack(input, Infinity), undefined);
    for await (const block of toBlocks(text, () => number + 1))
      for (const line of linesOf(block)) readLine(line.trim());
  } catch (error) {
    if (!(error instanceof InputError) || isEmpty()) throw error;
    builder.addMissing(`Nothing after line ${number}${ofFile} was read. ${error.message}`);
  }
  if (isEmpty() && firstFault !== undefined)
    throw new InputError('unreadable-file', `${file} has no record of the log. ${firstFault} ${HOW_TO_EXPORT}`);
}

function recordIn(line: string, place: string): QueryRecord {
  const record = parseJson(line, place);
  const fields = isRecord(record) ? record : {};
  const { answer, error } = fields;
  const hasOutcome =
    'error' in fields ? isRecord(error) && isText(error.code) && isText(error.detail) : isRecord(answer);
  const bad = FIELDS.find(([name, isValid]) => !isValid(fields[name]))?.[0] ?? (hasOutcome ? undefined : 'answer');
  if (bad === undefined) return record as QueryRecord;
  throw new InputError('invalid-row', `${place} has no valid "${bad}".`);
}
