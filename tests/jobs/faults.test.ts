import { createHash } from 'node:crypto';
import { beforeEach, expect, it } from 'vitest';
import { jobServicesFromEnv } from '../../functions/wiring/job-services.ts';
import { copyObject } from '../../lib/aws/copy-object.ts';
import { processFile } from '../../lib/jobs/process-file.ts';
import { makeKey } from '../../lib/keys/keys.ts';
import { useAws } from '../support/aws.ts';
import { before, lapseLeases, LARGE_TABLE, loadJobs, loseDynamoDbAfterLease, messageFor } from '../support/inbox.ts';

const aws = useAws();
const KEY = 'inbox/expectation/a.csv';
const SMALL_TABLE = 'cards\n10 4 5 Q\n';

async function digests() {
  const digestOf = async (key) => [
    key,
    createHash('sha256')
      .update(await aws.bytes(key))
      .digest('hex'),
  ];
  return Object.fromEntries(await Promise.all((await aws.keys()).map(digestOf)));
}

let jobs;
beforeEach(async () => void (jobs = await loadJobs(aws)));

async function prepare(content) {
  await aws.empty();
  await aws.put(KEY, content);
  return jobs;
}

async function outcome() {
  const records = (await aws.items()).map(({ answer, error, request }) => ({ answer, error, request }));
  return { bucket: await digests(), records };
}

async function run(content, decide, check) {
  const { settle } = await prepare(content);
  aws.proxy.decide = decide;
  await settle(check);
  return outcome();
}

/** To lose the reply to a read is no different from being denied it. */
const WRITES = /^(?!Get|Head|List)/;

it.each([
  { file: 'a small file', content: SMALL_TABLE, fault: 'deny' },
  { file: 'a small file', content: SMALL_TABLE, fault: 'lose-reply', only: WRITES },
  { file: 'a small file', content: SMALL_TABLE, fault: 'lose-reply-retry', only: WRITES },
  { file: 'an unreadable file', content: '%PDF-1.7', fault: 'deny', only: WRITES },
  { file: 'an unreadable file', content: '%PDF-1.7', fault: 'lose-reply', only: WRITES },
  { file: 'a multipart file', content: LARGE_TABLE, fault: 'deny', only: /Upload/ },
  { file: 'a multipart file', content: LARGE_TABLE, fault: 'lose-reply', only: /Multipart/ },
  { file: 'a multipart file', content: LARGE_TABLE, fault: 'cut-body', only: /GetObject/ },
])(
  'ends the same for $file with the fault $fault at each call in turn',
  async ({ content, fault, only = /./ }) => {
    const clean = await run(content, () => undefined);
    const places = aws.proxy.calls.flatMap(({ operation }, place) => (only.test(operation) ? [place] : []));
    expect(places.length).toBeGreaterThan(1);
    expect(clean.records).toHaveLength(1);

    async function nothingIsLostOrPartial() {
      const { [KEY]: waiting, ...others } = await digests();
      expect(clean.bucket).toMatchObject(others);
      if (waiting === undefined) expect(others).toEqual(clean.bucket);
      if ('outbox/expectation/a.csv.summary.json' in others)
        expect(others).toHaveProperty(['outbox/expectation/a.csv']);
    }
    for (const place of places) {
      let calls = 0;
      const decide = () => (calls++ === place ? fault : undefined);
      expect(await run(content, decide, nothingIsLostOrPartial), `call ${place}`).toEqual(clean);
      expect(calls).toBeGreaterThan(place);
    }
  },
  600_000,
);

it.each([
  ['PutObject', 'deny'],
  ['PutObject', 'reset'],
  ['PutObject', 'error'],
  ['GetObject', 'cut-body'],
  ['CopyObject', 'throttle'],
])('does not hold an outage against the file, however long it lasts: %s, %s', async (operation, fault) => {
  const { deliver, settle } = jobs;
  await aws.put(KEY, SMALL_TABLE);
  aws.proxy.decide = (call) => (call.operation === operation ? fault : undefined);
  for (let delivery = 0; delivery < 4; delivery++) expect(await deliver(messageFor(KEY))).toBe(false);
  aws.proxy.decide = () => undefined;
  await settle();
  expect(await aws.keys()).toContain('done/expectation/a.csv');
});

it.each([
  { file: 'a good file', content: SMALL_TABLE, outages: 5 },
  { file: 'a file whose lease is never confirmed', content: SMALL_TABLE, outages: 3, leaseFault: 'lose-reply' },
  { file: 'an unreadable file', content: '%PDF-1.7', outages: 3 },
])('ends the same for $file when DynamoDB goes away after the lease $outages times', async (test) => {
  const clean = await run(test.content, () => undefined);
  const { deliver, settle } = await prepare(test.content);
  for (let outage = 0; outage < test.outages; outage++) {
    loseDynamoDbAfterLease(aws, test.leaseFault);
    expect(await deliver(messageFor(KEY))).toBe(false);
    await lapseLeases(aws);
  }
  await settle();
  expect(await outcome()).toEqual(clean);
});

it('holds a lease for longer than its worker may run', async () => {
  const { deliver } = await prepare(SMALL_TABLE);
  const end = Date.now() + 900_000;
  let lease;
  before(
    aws,
    ({ operation }) => operation === 'GetObject',
    async () => ([lease] = await aws.items('JobTable')),
  );
  expect(await deliver(messageFor(KEY), { getRemainingTimeInMillis: () => end - Date.now() })).toBe(true);
  expect(JSON.parse(lease.job.S).until).toBeGreaterThan(end);
});

it('refunds only the attempt that an outage stopped', async () => {
  const { deliver, sweep } = await prepare(SMALL_TABLE);
  for (const meetsBug of [true, true, false, true]) {
    expect(await sweep({})).toMatchObject({ queued: 1 });
    if (meetsBug) aws.proxy.decide = ({ operation }) => (operation === 'GetObject' ? 'malformed' : undefined);
    else loseDynamoDbAfterLease(aws);
    expect(await deliver(messageFor(KEY))).toBe(false);
    await lapseLeases(aws);
  }
  expect(await sweep({})).toMatchObject({ failed: 1 });
});

// Only moto has UploadPartCopy.
it.runIf(process.env.MOTO_URL)('copies a file that is too large for one call in parts', async () => {
  const { ETag: etag } = await aws.put(KEY, LARGE_TABLE);
  await copyObject(
    aws.s3,
    aws.nameOf('BatchBucket'),
    { key: KEY, etag, size: LARGE_TABLE.length, metadata: {} },
    'copy',
    5 * 2 ** 20,
  );
  expect(String(await aws.bytes('copy')) === LARGE_TABLE).toBe(true);
});

it('answers no further rows while a part is being uploaded', async () => {
  let made = 0;
  async function* result() {
    for (; made < 200; made++) yield Buffer.alloc(65_536);
  }
  const madeAtUpload = [];
  aws.proxy.decide = ({ operation }) => void (operation === 'UploadPart' && madeAtUpload.push(made));
  await jobServicesFromEnv().bucket.write('outbox/slow', result(), 'text/plain');
  // A part is 80 chunks, and the stream holds a few more.
  expect(madeAtUpload.map((chunks) => Math.floor(chunks / 80))).toEqual([1, 2, 2]);
});

it.each([new TypeError('bug'), new SyntaxError('bug'), new Error('bug'), 'bug'])(
  'gives up on a file that meets %o every time, and raises the alarm at once',
  async (bug) => {
    await aws.put(KEY, SMALL_TABLE);
    const services = jobServicesFromEnv();
    const read = () => {
      throw bug;
    };
    const tryOnce = () => processFile(KEY, { ...services, bucket: { ...services.bucket, read } }, 60_000);
    for (let attempt = 0; attempt < 3; attempt++) await expect(tryOnce()).rejects.toBe(bug);
    await tryOnce();
    expect([(await aws.keys())[0], aws.printed.filter((line) => line.FileFaults).length]).toEqual([
      'failed/expectation/a.csv',
      3,
    ]);
  },
);

it('keeps a key in the name or options of a file out of the log and the output', async () => {
  const key = makeKey();
  await aws.put(`inbox/${key}/a.txt`, '1');
  await aws.put(`inbox/straight/${key}.txt`, '1', { 'x-note': key, ref: key });
  await aws.put('inbox/straight/bullrun_hands.txt', '1');
  await jobs.settle();
  const written = JSON.stringify([await aws.items(), aws.printed]);
  expect([written.includes(key.slice(8, 20)), written.includes('bullrun_hands.txt')]).toEqual([false, true]);
});
