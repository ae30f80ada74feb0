import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { v7 } from 'uuid';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { toItem } from '../../lib/aws/record-item.ts';
import { makeRecordReader } from '../../lib/aws/record-reader.ts';
import { readRecords } from '../../lib/log/history.ts';
import { startEmulators } from '../../scripts/local/emulators.ts';
import { findFreePorts, portsFrom } from '../../scripts/local/ports.ts';
import { readOptions } from '../../scripts/log/options.ts';
import { writeLog } from '../../scripts/log/output.ts';
import { clientsFor, useAws } from '../support/aws.ts';
import { range } from '../support/literal.ts';
import { npmRun } from '../support/processes.ts';

const aws = useAws();
const START = Date.parse('2026-03-01T00:00:00Z');
const HOUR = 3_600_000;
const REFS = ['=HYPERLINK("x")', '@round', '第7桌, "east"\nwest', 'round-1'];

/** One an hour for five days, newest first. */
const RECORDS = range(0, 119)
  .map((index) => ({
    id: v7({ msecs: START + index * HOUR, random: new Uint8Array(16).fill(index) }),
    at: new Date(START + index * HOUR).toISOString(),
    query: index % 10 === 0 ? 'audit' : 'hand',
    source: 'api',
    caller: index % 3 === 0 ? null : 'table-7',
    ...(index < 8 && { ref: REFS[index % 4] }),
    ...(index % 5 === 1
      ? { request: '+cmd|calc', error: { code: 'invalid-json', detail: 'It is not JSON.' } }
      : { request: { cards: 'A, 9' }, answer: { type: index % 5 === 2 ? 'niu-1' : 'no-niu' } }),
    durationMs: 0.5,
  }))
  .reverse();

async function store(client, TableName) {
  const puts = RECORDS.map((record) => ({ PutRequest: { Item: toItem(record, 36_500) } }));
  while (puts.length > 0) await client.batchWriteItem({ RequestItems: { [TableName]: puts.splice(0, 25) } });
}

const parseLines = (lines) =>
  lines
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

describe('with --table', () => {
  beforeEach(() => store(aws.dynamodb, aws.nameOf('QueryTable')));
  const run = (...flags) => npmRun('log', ['--table', aws.nameOf('QueryTable'), ...flags]).done;

  /** The same without a process, which takes seconds to start. */
  async function log(...flags) {
    const { search, format, countBy } = readOptions(flags);
    const listings = Readable.from(readRecords(makeRecordReader(aws.nameOf('QueryTable'), { retry: true }), search));
    return text(
      writeLog(
        listings.map(({ records }) => records),
        format,
        countBy,
      ),
    );
  }

  it('takes its flags from the command line', async () => {
    expect(await run('--query=audit', '--to=2026-03-02', '--count-by=query', '--format=csv')).toEqual({
      status: 0,
      stdout: 'query,count\naudit,5\n',
      stderr: '',
    });
  });

  it('writes every record once, newest first, however the shards are paged', async () => {
    aws.proxy.decide = ({ input }) => void (input.Limit = input.ExpressionAttributeValues[':shard'].S < '6' ? 1 : 3);
    expect(parseLines(await log())).toEqual(RECORDS);
  });

  it('filters by time, query and caller', async () => {
    const lines = parseLines(
      await log('--from', '2026-03-02', '--to', '2026-03-04', '--query', 'audit', '--caller', 'table-7'),
    );
    expect(lines.map(({ at }) => (Date.parse(at) - START) / HOUR)).toEqual([80, 70, 50, 40]);
  });

  it('finds a ref through the index', async () => {
    expect(parseLines(await log('--ref', REFS[2]))).toEqual([RECORDS.at(-7), RECORDS.at(-3)]);
    expect(aws.proxy.calls.map(({ input }) => input.IndexName)).toEqual(['by-ref']);
  });

  it("writes CSV in which users' text stays text", async () => {
    const { data, errors } = Papa.parse(await log('--format', 'csv'), { header: true, skipEmptyLines: true });
    const rows = data.toReversed();
    expect([errors, data.map(({ id }) => id)]).toEqual([[], RECORDS.map(({ id }) => id)]);
    expect(rows.slice(0, 4).map(({ ref }) => ref)).toEqual([`'${REFS[0]}`, `'${REFS[1]}`, REFS[2], REFS[3]]);
    expect(rows[0]).toMatchObject({ caller: '', request: '{"cards":"A, 9"}', answer: '{"type":"no-niu"}', code: '' });
    expect(rows[1]).toMatchObject({
      request: "'+cmd|calc",
      answer: '',
      code: 'invalid-json',
      detail: 'It is not JSON.',
    });
  });

  it.each([
    [['--count-by', 'caller'], '{"caller":"table-7","count":80}\n{"caller":null,"count":40}\n'],
    [['--count-by', 'answer.type', '--format', 'csv'], 'answer.type,count\nno-niu,72\nniu-1,24\n,24\n'],
    [['--count-by', 'day', '--to', '2026-03-02T02:00Z', '--format', 'csv'], 'day,count\n2026-03-02,3\n2026-03-01,24\n'],
    [
      ['--count-by', 'day', '--day', '2026-03-02', '--time-zone', 'Asia/Shanghai', '--format', 'csv'],
      'day,count\n2026-03-02,24\n',
    ],
    [
      [
        '--count-by',
        'source',
        '--from',
        '2026-03-02',
        '--to',
        '2026-03-03',
        '--time-zone',
        'Asia/Shanghai',
        '--format',
        'csv',
      ],
      expect.stringMatching(/,48\n$/),
    ],
    [['--count-by', 'ref', '--ref', '@round', '--format', 'csv'], "ref,count\n'@round,2\n"],
  ])('totals with %j', async (flags, totals) => expect(await log(...flags)).toEqual(totals));

  it('rides out throttling, and fails aloud when a shard cannot be read', async () => {
    let throttled = 4;
    aws.proxy.decide = () => (throttled-- > 0 ? 'throttle' : undefined);
    const { status, stdout, stderr } = await run();
    expect([status, parseLines(stdout).length, stderr]).toEqual([0, 120, '']);
    aws.proxy.decide = ({ input }) => (input.ExpressionAttributeValues[':shard'].S === 'c' ? 'deny' : undefined);
    expect(await run('--format', 'csv')).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/incomplete.*AccessDenied/),
    });
  });
});

it('reads the local stack at PORT, and says so when there is none', async () => {
  const port = await findFreePorts();
  const run = () => npmRun('log', [], { env: { PORT: String(port), AWS_PROFILE: 'no-such-profile' } }).done;
  expect(await run()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`No stack is running at PORT ${port}`),
  });

  const emulators = await startEmulators({ ports: portsFrom(port) });
  onTestFinished(() => emulators.stop());
  await store(clientsFor(emulators.endpoints).dynamodb, 'bullrun-local-queries');
  expect(parseLines((await run()).stdout)).toEqual(RECORDS);
});

it.each([
  ['--from noon', '--from must be an ISO 8601 time'],
  ['--from 2026-03-02 --to 2026-03-01', '--from must not be later than --to'],
  ['--day 24.12.2026', 'such as 2026-12-24'],
  ['--day today --time-zone Beijing', 'Asia/Shanghai'],
  ['--day today --from 2026-03-01', 'not both'],
  ['--time-zone UTC --from 2026-03-02T12:00Z', 'goes with whole days'],
  ['--query flush', '--query must be one of'],
  ['--query hand --query odds', '--query takes one value'],
  ['--ref=', '--ref must be text'],
  ['--format xml', '--format must be jsonl or csv'],
  ['--count-by colour', '--count-by must be one of'],
  ['--region eu-west-1', 'Name it with --table'],
  ['--table=', '--table is empty'],
])('refuses %s', (flags, message) => expect(() => readOptions(flags.split(' '))).toThrow(message));
