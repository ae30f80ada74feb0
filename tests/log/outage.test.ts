import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fromItem } from '../../lib/aws/record-item.ts';
import { recordInLine } from '../../lib/log/envelope.ts';
import { makeQueryLog } from '../../lib/log/query-log.ts';
import { useAws } from '../support/aws.ts';
import { post, sqsEvent } from '../support/events.ts';
import { range } from '../support/literal.ts';
import { npmRun, tempDir } from '../support/processes.ts';

const aws = useAws();
const failing = (faults) => (aws.proxy.decide = ({ service }) => faults[service]);
const printedLines = () => aws.printed.filter((line) => line.printed).map((line) => JSON.stringify(line));

async function ask(handler, request = { cards: [0, 1, 3, 4, 5] }) {
  const { statusCode, headers, body } = await handler(post('/v1/straight', request));
  return { statusCode, destination: headers['query-log'], ...JSON.parse(body) };
}

async function drain() {
  const handler = await aws.load('drain');
  const bodies = await aws.takeMessages('SpillQueue');
  while (bodies.length > 0) expect(await handler(sqsEvent(bodies.splice(0, 10)))).toEqual({ batchItemFailures: [] });
}

async function replay(lines) {
  const file = join(tempDir(), 'function.log');
  writeFileSync(file, lines.join('\n'));
  return npmRun('replay', [file, '--table', aws.nameOf('QueryTable'), '--retention-days', '30']).done;
}

describe.each(['hang', 'throttle', 'error', 'reset'])('when DynamoDB meets the fault %s', (fault) => {
  it('the caller is answered after one try, and drain stores the record', async () => {
    failing({ dynamodb: fault });
    const answer = await ask(await aws.load('straight'));
    expect(answer).toMatchObject({ straight: true, destination: 'queued' });
    expect(aws.proxy.calls.map((call) => call.operation)).toEqual(['PutItem', 'SendMessage']);

    failing({});
    await drain();
    expect((await aws.items()).map(fromItem)).toMatchObject([{ id: answer.id, answer: { jokersAs: [2] } }]);
  });

  it('and SQS does too, the caller is answered and the whole record is printed', async () => {
    failing({ dynamodb: fault, sqs: fault });
    const answer = await ask(await aws.load('straight'));
    expect(answer).toMatchObject({ straight: true, destination: 'printed' });
    expect(printedLines().map(recordInLine)).toMatchObject([
      { id: answer.id, caller: 'table-7', request: { cards: [0, 1, 3, 4, 5] } },
    ]);
    expect(aws.printed.filter((line) => line.RecordsPrinted === 1)).toHaveLength(1);
  });
});

describe('on a simulated clock', () => {
  afterEach(() => vi.useRealTimers());

  it('gives up on two calls that never end, well within two seconds', async () => {
    vi.useFakeTimers();
    const signals = [];
    const never = (_, signal) => new Promise(() => signals.push(signal));
    const log = makeQueryLog({ store: never, queue: never, telemetry: { log() {}, count() {} } });
    const waits = [];
    for (let call = 0; call < 2; call++) {
      const start = Date.now();
      void log({ id: 'x' }).then(() => waits.push(Date.now() - start));
      await vi.runAllTimersAsync();
    }
    expect(waits).toEqual([1500, 1000]);
    expect(signals.map((signal) => signal.aborted)).toEqual([true, true, true, true]);
  });
});

it('holds each of 200 queries exactly once after an outage, a drain and a replay', async () => {
  const handler = await aws.load('straight');
  const phases = [
    {},
    { dynamodb: 'hang' },
    { dynamodb: 'throttle' },
    { dynamodb: 'lose-reply' },
    { dynamodb: 'error', sqs: 'hang' },
    { dynamodb: 'reset', sqs: 'lose-reply' },
    {},
    { dynamodb: 'error' },
  ];
  const sent = new Map();
  const destinations = new Set();
  for (const [phase, faults] of phases.entries()) {
    failing(faults);
    await pMap(
      range(1, 25),
      async (number) => {
        const request = { cards: [phase * 50 + number], maxRank: 1000 };
        const { id, straight, destination } = await ask(handler, request);
        expect(straight).toBe(true);
        sent.set(id, request);
        destinations.add(destination);
      },
      { concurrency: 25 },
    );
  }
  expect([sent.size, destinations.size]).toEqual([200, 3]);

  failing({});
  await drain();
  expect((await replay(printedLines())).status).toBe(0);
  const records = (await aws.items()).map(fromItem);
  expect(records).toHaveLength(200);
  expect(new Map(records.map(({ id, request }) => [id, request]))).toEqual(sent);
});

it('carries awkward text through the queue and through print unchanged', async () => {
  const body = '\0 \uffff \u2028 "printed": \n 牛🃏';
  const handler = await aws.load('straight');
  for (const faults of [{ dynamodb: 'deny' }, { dynamodb: 'deny', sqs: 'deny' }]) {
    failing(faults);
    await handler({ body });
  }
  failing({});
  await drain();
  await replay(printedLines());
  expect((await aws.items()).map(fromItem)).toMatchObject(Array(2).fill({ request: body, caller: null }));
});

it('keeps a ref and a direct call through the queue and through print', async () => {
  const handler = await aws.load('straight');
  const events = [post('/v1/straight', { cards: [1] }), post('/v1/straight', { cards: [1], ref: 'r' }), { cards: [1] }];
  for (const faults of [{ dynamodb: 'deny', sqs: 'deny' }, { dynamodb: 'deny' }]) {
    failing(faults);
    for (const event of events) await handler(event);
  }
  expect(printedLines().map((line) => JSON.parse(line).printed.version)).toEqual([2, 2, 2]);
  failing({});
  await drain();
  await replay(printedLines());
  const items = (await aws.items()).sort((a, b) => (a.id.S < b.id.S ? -1 : 1));
  const kept = ['1 api undefined', '1 api r', '1 direct undefined'];
  expect(items.map((item) => `${item.version.N} ${item.source.S} ${item.ref?.S}`)).toEqual([...kept, ...kept]);
});

it('prints a record whole, even when one object is in it twice', async () => {
  failing({ dynamodb: 'deny', sqs: 'deny' });
  const cards = [1, 2];
  await (
    await aws.load('straight')
  )({ cards, wild: cards });
  expect(recordInLine(printedLines()[0]).request).toEqual({ cards: [1, 2], wild: [1, 2] });
});

it('drain hands back only the messages that it could not store', async () => {
  failing({ dynamodb: 'deny' });
  const handler = await aws.load('straight');
  const [first] = [await ask(handler), await ask(handler)];
  const bodies = [...new Set(await aws.takeMessages('SpillQueue'))].sort();
  aws.proxy.decide = ({ input }) => (input.Item.id.S === first.id ? 'deny' : undefined);
  const { batchItemFailures } = await (
    await aws.load('drain')
  )(sqsEvent([...bodies, '{', bodies[1].replace('"version":2', '"version":3')]));
  expect(batchItemFailures.map((failure) => failure.itemIdentifier)).toEqual(['message-0', 'message-2', 'message-3']);
  expect(await aws.items()).toHaveLength(1);
});

it('replay does not guess the retention', async () => {
  const { status, stderr } = await npmRun('replay', ['--table', 'none'], { env: { LOG_RETENTION_DAYS: '' } }).done;
  expect([status, stderr]).toEqual([1, expect.stringContaining('--retention-days DAYS')]);
});

it('replay reads what the AWS command line prints, and names a damaged line', async () => {
  failing({ dynamodb: 'deny', sqs: 'deny' });
  const handler = await aws.load('straight');
  for (let query = 0; query < 3; query++) await ask(handler);
  failing({});
  const [tailed, filtered, cut] = printedLines();
  const lines = [
    'START RequestId: 1',
    `2026-12-24T20:00:00+00:00 2026/12/24/[$LATEST]0a ${tailed}`,
    `    "message": ${JSON.stringify(`${filtered}\n`)},`,
    cut.slice(0, -20),
  ];
  expect(await replay(lines)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('2 records stored, 1 failed'),
    stderr: expect.stringContaining('Line 4'),
  });
  expect(await aws.items()).toHaveLength(2);
});
