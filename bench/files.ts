import { closeSync, existsSync, openSync, writeSync } from 'node:fs';
import { SCRATCH } from './measure.ts';
import { seededRandom } from './random.ts';

export const MILLION = 1_000_000;

const ROWS_A_WRITE = 10_000;

interface Layout {
  readonly query: string;
  readonly start?: (rows: number) => string;
  readonly row: (ranks: number[], index: number) => string;
}

/** Every expectation file holds the same hands. */
export const FORMS = {
  counted: { query: 'expectation', start: (rows) => `${rows}\n`, row: (ranks) => `${ranks.join(' ')}\n` },
  'counted, one line': { query: 'expectation', start: String, row: (ranks) => ` ${ranks.join(' ')}` },
  lines: { query: 'expectation', row: (ranks) => `${ranks.join(' ')}\n` },
  'straight lines': { query: 'straight', row: (ranks) => `${ranks.join(' ')}\n` },
  csv: { query: 'expectation', start: () => 'id,cards\n', row: (ranks, index) => `r${index},${ranks.join(' ')}\n` },
  'csv, quoted': {
    query: 'expectation',
    start: () => '"id","cards"\n',
    row: (ranks, index) => `"r${index}","${ranks.join(' ')}"\n`,
  },
  jsonl: { query: 'expectation', row: (ranks, index) => `{"id":"r${index}","cards":[${ranks.join(',')}]}\n` },
} satisfies Record<string, Layout>;

export type FormName = keyof typeof FORMS;

/** A file of random hands, written on first use. Straight hands have five cards, jokers among them. */
export function fileOf(form: FormName, rows: number): string {
  const path = `${SCRATCH}/${form.replace(/\W+/g, '-')}-${rows}`;
  if (existsSync(path)) return path;

  const { query, start, row }: Layout = FORMS[form];
  const random = seededRandom();
  const rank = (): number => 1 + random(13);
  const deal =
    query === 'straight'
      ? () => [random(14), random(14), random(14), random(14), random(14)]
      : () => [rank(), rank(), rank(), rank()];
  const fd = openSync(path, 'w');
  writeSync(fd, start?.(rows) ?? '');
  for (let first = 0; first < rows; first += ROWS_A_WRITE) {
    writeSync(fd, Array.from({ length: ROWS_A_WRITE }, (_, index) => row(deal(), first + index)).join(''));
  }
  closeSync(fd);
  return path;
}
