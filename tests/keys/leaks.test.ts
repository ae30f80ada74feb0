import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeTelemetry } from '../../lib/aws/telemetry.ts';
import { hideKeys } from '../../lib/keys/keys.ts';
import { makeRecord, newRecordId } from '../../lib/log/record.ts';
import { useAws } from '../support/aws.ts';
import { get, post, rest, sqsEvent } from '../support/events.ts';
import { piecesIn } from '../support/leaks.ts';
import { npmRun, tempDir } from '../support/processes.ts';

const aws = useAws();

// With dashes, at which a string of cards may be split.
const OWN = 'bullrun_Zq7Xw9Kp-Vn3Jy8Hm-Tg5Fb2Ls_Wc6Rd4Qx-Ne1Uz0P';
const OTHER = 'bullrun_Mk4Yh7Gv-Bp9Sx2Dw-Cj6Lt3Zf_Hr8Vq5Ky-Xa0Ei1O';
const CUSTOM = 'Gy6Pw3Xk9Zt2Vb7Qm4Jh8Rf5Lc1Nd0Sx6Wz3Ky9Hq2Tv7Mb4';

const escaped = (key, at) => `${key.slice(0, at)}\\u00${key.charCodeAt(at).toString(16)}${key.slice(at + 1)}`;
const SHOWDOWN = '/v1/niuniu/showdown';
const HAND = '/v1/niuniu/hand';
const round = (id) => ({ banker: { cards: 'A 9 J Q K', id }, players: [{ cards: '2 9 J Q K', id: `seat ${id}` }] });

const requestsWith = (key) => [
  { cards: key },
  { cards: `A ${'2 '.repeat(14)}${key}` },
  { cards: [key] },
  { [key]: 1 },
  { cards: 'A 9 Q 3 4', ref: key },
  { cards: 'A', ref: `round ${key}` },
  { cards: 'A 9 Q 3 4', ref: key.repeat(3) },
  { cards: 'A 9 Q 3 4', rules: key },
  { cards: 'A 9 Q 3 4', rules: `${'x'.repeat(20)} ${key}` },
  { cards: 'A 9 Q 3 4', rules: { multipliers: { [key]: 1 } } },
  { cards: [key, 2, 3, 4, 5], cardIds: { [key]: 'As', 2: '9s', 3: 'Qs', 4: '3s', 5: '4s' } },
  { query: key },
  { cards: `${' '.repeat(4060)}${key}` },
];

const eventsWith = (key, options) => [
  ...requestsWith(key).map((request) => post(HAND, request, options)),
  post(SHOWDOWN, round(key), options),
  ...[`{"key":["${key}",]}`, `{"key": ${key}}`, `${key}`, `{"ref":"${key}",`, `key=${key}`].map((body) =>
    post(HAND, body, options),
  ),
  ...[3, 7, 20, 40].map((at) => post(HAND, `{"cards":"${escaped(key, at)}"}`, options)),
  post(HAND, `key=${key.replaceAll('-', '%2D').replaceAll('_', '%5F')}`, options),
  post(HAND, Buffer.from(`{"cards":"${key}"}`).toString('base64'), { ...options, isBase64Encoded: true }),
  ...['cards', 'ref', 'key'].map((name) => get(HAND, { [name]: key }, options)),
  get(HAND, { cards: 'A', rules: `{"key":["${key}",]}` }, options),
  get('/v1/niuniu/strategy', { bids: key }, options),
  post(`/v1/${key}`, {}, options),
];

it.each([
  ['their own key', OWN, eventsWith(OWN, { key: OWN })],
  ['their own key, through a REST API', OWN, eventsWith(OWN, { key: OWN }).map(rest)],
  ['their own key without its prefix', OWN, eventsWith(OWN.slice(8), { key: OWN })],
  ["another's key", OTHER, eventsWith(OTHER, { key: OWN })],
  ['a key that we did not make', CUSTOM, eventsWith(CUSTOM, { key: CUSTOM })],
  ['a key in a direct call', OTHER, [...requestsWith(OTHER), { query: 'showdown', ...round(OTHER) }, OTHER]],
])('keeps every piece of %s out of the table, the queue, the output and the response', async (_, key, events) => {
  const handler = await aws.load('niuniu');
  const responses = [];
  for (const broken of [[], ['dynamodb'], ['dynamodb', 'sqs']]) {
    aws.proxy.decide = ({ service }) => (broken.includes(service) ? 'deny' : undefined);
    for (const event of events) responses.push(await handler(event));
  }
  const sent = aws.proxy.calls.map(({ input }) => input);
  expect(new Set(aws.printed.map((line) => line.printed?.record.id).filter(Boolean)).size).toBeGreaterThanOrEqual(
    events.length,
  );
  expect(piecesIn([sent, aws.printed, responses], key)).toEqual([]);
});

it('answers a request that holds a key, and says that it was blanked', async () => {
  const answer = await (await aws.load('niuniu'))({ query: 'showdown', ref: `r ${OTHER}`, ...round(OTHER) });
  expect(answer).toMatchObject({
    ref: 'r [key]',
    banker: { id: '[key]', net: 1 },
    warnings: [expect.stringContaining('API key')],
  });
});

it('leaves other text just as it was', () => {
  for (const text of ['bullrun_hands', '100%41 \\u0041', 'table-7-production-round-1']) {
    expect([hideKeys(text, OWN), hideKeys(text, 'table-7-production-key')]).toEqual([text, text]);
  }
});

it('keeps a key out of what history says', async () => {
  const history = await aws.load('history');
  const responses = [];
  for (const name of ['from', 'query', 'limit', 'cursor', 'ref', 'caller', OWN]) {
    responses.push(
      await history(get('/v1/queries', { [name]: `${'x'.repeat(20)} ${OWN}` }, { key: OWN, role: 'admin' })),
    );
  }
  expect(responses.map(({ statusCode }) => statusCode)).toEqual([400, 400, 400, 400, 200, 200, 400]);
  expect(piecesIn([responses, aws.printed], OWN)).toEqual([]);
});

it('finds the records of a caller whose name is also the key, as on the local stack', async () => {
  const requestContext = { authorizer: { name: 'local-admin' } };
  const { body } = await (await aws.load('straight'))({ body: { cards: [1], ref: 'local-admin-1' }, requestContext });
  const history = await aws.load('history');
  const search = { ref: 'local-admin-1', caller: 'local-admin' };
  const found = await history(get('/v1/queries', search, { key: 'local-admin', role: 'admin' }));
  expect(JSON.parse(found.body).items).toMatchObject([{ id: JSON.parse(body).id }]);
});

it("keeps a key out of a file's record, and out of any line that a function prints", () => {
  const question = { id: newRecordId(), query: 'hand', source: 'batch', caller: null, ref: OWN, request: {} };
  const record = makeRecord(question, { answer: { columns: [OWN], warnings: [`The column ${OWN} counts up.`] } }, 1);
  makeTelemetry().log('error', 'A fault', {
    summary: { columns: [OWN] },
    error: new Error(OWN, { cause: new Error(OWN) }),
  });
  expect(aws.printed).toMatchObject([{ error: { message: '[key]' } }]);
  expect(piecesIn([record, aws.printed], OWN)).toEqual([]);
});

it('keeps a key in damaged JSON out of what drain and replay say', async () => {
  const damaged = `{"printed":["${OWN}",]}`;
  const { batchItemFailures } = await (await aws.load('drain'))(sqsEvent([damaged, JSON.stringify({ version: OWN })]));
  const file = join(tempDir(), 'damaged.json');
  writeFileSync(file, damaged);
  const replay = await npmRun('replay', [file, '--table', 'none', '--retention-days', '30']).done;
  expect([batchItemFailures.length, replay.status]).toEqual([2, 1]);
  expect(piecesIn([aws.printed, replay], OWN)).toEqual([]);
});
