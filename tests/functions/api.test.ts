import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { useAws } from '../support/aws.ts';
import { get, post } from '../support/events.ts';

const aws = useAws();
const STRAIGHT = '/v1/straight';
const EXPECTATION = '/v1/niuniu/expectation';

async function call(name, event) {
  const response = await (await aws.warm(name))(event);
  return { ...response, body: JSON.parse(response.body) };
}

describe('an answered query', () => {
  it('is in the table, under its shard and id, when the handler returns', async () => {
    const before = Date.now();
    const { statusCode, headers, body } = await call('straight', post(STRAIGHT, { cards: [0, 1, 3, 4, 5] }));
    const { id, ...answer } = body;
    expect([statusCode, headers['query-log']]).toEqual([200, 'stored']);
    expect(answer).toEqual({ straight: true, run: [1, 2, 3, 4, 5], jokersAs: [2] });

    const [item, ...others] = await aws.items();
    const at = Date.parse(item.at.S);
    expect(others).toEqual([]);
    expect(at).toBeGreaterThanOrEqual(before);
    expect(id.replace('-', '').slice(0, 12)).toBe(at.toString(16).padStart(12, '0'));
    expect(item).toMatchObject({
      shard: { S: id.at(-1) },
      id: { S: id },
      version: { N: '1' },
      expiresAt: { N: String(Math.floor(at / 1000) + 30 * 86_400) },
      query: { S: 'straight' },
      source: { S: 'api' },
      caller: { S: 'table-7' },
      request: { S: '{"cards":[0,1,3,4,5]}' },
      answer: { S: JSON.stringify(answer) },
    });
  });

  it.each([
    ['a POST', post(EXPECTATION, { cards: [10, 4, 5, 12] })],
    ['a GET', get(EXPECTATION, { cards: '10 4 5 Q' })],
    ['repeated parameters', get(EXPECTATION, 'cards=10,4&cards=5&cards=12')],
    [
      'a base64 body',
      post(EXPECTATION, Buffer.from('{"cards":"10♠ 4♥ 5♦ Q♣"}').toString('base64'), { isBase64Encoded: true }),
    ],
    ['a body with a BOM', post(EXPECTATION, '\ufeff{"cards":"10 4 5 Q"}')],
    ['a bare event', { body: '{"cards":"10 4 5 Q"}' }],
  ])('may come as %s', async (_, event) => {
    expect((await call('expectation', event)).body).toMatchObject({ expected: 111 / 13, rounded: 9 });
  });

  it('takes every option as a parameter', async () => {
    const parameters = {
      cards: 'Ah 2s 7h 3c 9c',
      maxRank: '9',
      ace: 'high',
      minRank: '6',
      length: '4',
      sameSuit: 'true',
      wild: '2,3',
    };
    expect((await call('straight', get(STRAIGHT, parameters))).body).toMatchObject({
      run: [7, 8, 9, 1],
      jokersAs: [8, 9],
    });
  });
});

it('routes the queries of niuniu, and logs each under its own name', async () => {
  const rules = JSON.stringify({ base: 'common', multipliers: { 'niu-7': 5 } });
  const hand = await call('niuniu', get('/v1/niuniu/hand', { cards: 'A,9,Q,3,4', rules }));
  const odds = await call('niuniu', post('/v1/niuniu/odds', { cards: '10 4 5 Q' }));
  const showdown = await call('niuniu', post('/v1/niuniu/showdown', {}));
  expect([hand.body.multiplier, odds.body.expectedPoints, showdown.body.code]).toEqual([5, 404 / 48, 'missing-field']);
  expect((await aws.items()).map((item) => item.query.S).sort()).toEqual(['hand', 'odds', 'showdown']);
  expect((await call('niuniu', post('/v1/niuniu/other', {}))).statusCode).toBe(404);
});

it.each([
  [500, 1],
  [350, 2],
])('settles a crowd of %i bettors with %i bets each, as the docs promise', async (count, bets) => {
  const bettor = (_, at) => ({ id: `u${at}`, balance: 50_000, bets: new Array(bets).fill({ hand: 1, stake: 100 }) });
  const request = { banker: 'A 9 J Q K', hands: ['2 9 J Q K'], bettors: Array.from({ length: count }, bettor) };
  const { statusCode, body } = await call('niuniu', post('/v1/niuniu/crowd', request));
  expect([statusCode, body.banker.net]).toEqual([200, count * bets * 100]);
});

describe('a refusal', () => {
  it('says where its cause is', async () => {
    const request = { banker: 'A 9 J Q K', players: [{ cards: '2 8 1O Q K' }] };
    const { body } = await call('niuniu', post('/v1/niuniu/showdown', request));
    expect(body.where).toEqual({ field: 'cards', seat: 1, card: 3, text: '1O' });
  });

  it.each(
    [
      ['straight', '{"cards": [1,', 400, 'invalid-json', 'not valid JSON'],
      ['straight', '', 400, 'invalid-json', 'empty'],
      ['straight', 'null', 400, 'invalid-request', 'not null'],
      ['straight', '[1,2]', 400, 'invalid-request', 'not a list'],
      ['straight', '{}', 400, 'missing-field', '"cards"'],
      ['straight', '{"card":[1]}', 400, 'unknown-field', '"card"'],
      ['straight', '{"cards":[1],"__proto__":{}}', 400, 'unknown-field', '"__proto__"'],
      ['straight', '{"cards":[1.5]}', 400, 'invalid-card', '1.5'],
      ['straight', '{"cards":[14]}', 400, 'rank-out-of-range', '14'],
      ['straight', '{"cards":[1],"maxRank":"13"}', 400, 'invalid-field', '"maxRank"'],
      ['straight', `{"cards":${'['.repeat(16_000)}${']'.repeat(16_000)}}`, 400, 'invalid-card', 'a list'],
      ['expectation', '{"cards":[1,2,3]}', 400, 'wrong-card-count', 'has 3'],
      ['straight', JSON.stringify({ cards: new Array(1001).fill(0) }), 413, 'too-many-cards', '1,000'],
      ['straight', JSON.stringify({ cards: '牛'.repeat(11_000) }), 413, 'body-too-large', '32 KB'],
    ].map(([name, body, status, code, words]) => ({ name, body, status, code, words })),
  )('says $code: $words, and is logged as text', async ({ name, body, status, code, words }) => {
    const response = await call(name, post(name === 'straight' ? STRAIGHT : EXPECTATION, body));
    const [item] = await aws.items();
    expect([response.statusCode, response.headers['content-type']]).toEqual([status, 'application/problem+json']);
    expect(response.body).toMatchObject({
      status,
      code,
      title: expect.any(String),
      detail: expect.stringContaining(words),
      id: item.id.S,
    });
    expect(JSON.parse(item.error.S)).toEqual({ code, detail: response.body.detail });

    const kept = JSON.parse(item.request.S);
    expect(body.startsWith(kept)).toBe(true);
    expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(4096);
    expect(Buffer.byteLength(kept)).toBeGreaterThan(Math.min(Buffer.byteLength(body), 4096) - 3);
  });

  it('meets options in the URL of a POST, which would otherwise be ignored', async () => {
    const { body } = await call('straight', post(STRAIGHT, { cards: 'Q K A' }, { rawQueryString: 'ace=high' }));
    expect(body.code).toBe('invalid-request');
  });

  it('is never a 500, whatever the input', async () => {
    const handler = await aws.load('straight');
    const names = fc.constantFrom(
      'cards',
      'cards',
      'maxRank',
      'ace',
      'minRank',
      'length',
      'sameSuit',
      'wild',
      'toString',
    );
    const events = fc.oneof(
      fc.string({ unit: 'binary' }).map((body) => post(STRAIGHT, body)),
      fc.dictionary(names, fc.jsonValue()).map((body) => post(STRAIGHT, { cards: [1], ...body })),
      fc.dictionary(names, fc.string()).map((parameters) => get(STRAIGHT, parameters)),
    );
    await fc.assert(
      fc.asyncProperty(events, async (event) => void expect([200, 400]).toContain((await handler(event)).statusCode)),
    );
  });
});
