import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromItem, toItem } from '../../lib/aws/record-item.ts';
import { GATEWAY_FIELDS } from '../../lib/http/event.ts';
import { serveQueries } from '../../lib/http/serve-queries.ts';
import { seal } from '../../lib/log/envelope.ts';
import { QUERIES } from '../../lib/queries/index.ts';
import { useAws } from '../support/aws.ts';
import { get, post, rest, sqsEvent } from '../support/events.ts';

const aws = useAws();
const STRAIGHT = '/v1/straight';
const CARDS = { cards: [0, 1, 3, 4, 5] };
const RUN = { straight: true, run: [1, 2, 3, 4, 5], jokersAs: [2] };
const DEEP = JSON.parse(`${'['.repeat(15_000)}${']'.repeat(15_000)}`);

/** Gives the function's result, its body if it has one, and the record with that id. */
async function call(name, event) {
  const result = await (await aws.warm(name))(event);
  const body = 'statusCode' in result ? JSON.parse(result.body) : result;
  const record = (await aws.items()).map(fromItem).find(({ id }) => id === body.id);
  return { result, body, record };
}

describe('a direct call', () => {
  it('returns the answer itself, and is logged as direct', async () => {
    const { result, record } = await call('straight', CARDS);
    expect(result).toEqual({ ...RUN, id: record.id });
    expect(record).toMatchObject({ query: 'straight', source: 'direct', caller: null, request: CARDS, answer: RUN });
  });

  it.each([
    ['straight', { query: 'draw', cards: '4 5 7 joker', ace: 'either' }, 'draw', { outs: [0, 3, 6, 8] }],
    ['expectation', { query: 'expectation', cards: [10, 4, 5, 12] }, 'expectation', { rounded: 9 }],
    ['niuniu', { cards: 'A 9 Q 3 4' }, 'hand', { type: 'niu-7' }],
    ['niuniu', { query: 'par' }, 'par', { hands: 2_598_960 }],
  ])('to %s with %j is the query %s', async (name, event, query, answer) => {
    expect(await call(name, event)).toMatchObject({ result: answer, record: { query, answer } });
  });

  it.each([
    ['no cards', {}, 400, 'missing-field', '"cards"'],
    ["another function's query", { ...CARDS, query: 'hand' }, 400, 'unknown-query', 'straight, draw'],
    ['null', null, 400, 'invalid-request', 'not null'],
    ['nothing', undefined, 400, 'invalid-request', 'must be an object'],
    ['a list', [0, 1, 3], 400, 'invalid-request', 'not a list'],
    ['text', '{"cards":[1]}', 400, 'invalid-request', 'must be an object'],
    ["a queue's event", sqsEvent(['{}']), 400, 'unknown-field', '"Records"'],
    ['endless lists', { cards: DEEP }, 400, 'invalid-card', 'a list'],
    ['too much', { cards: ' '.repeat(500_000) }, 413, 'body-too-large', '32 KB'],
  ])('with %s returns the problem object, and is logged', async (_, event, status, code, words) => {
    const { result, record } = await call('straight', event);
    const detail = expect.stringContaining(words);
    expect(result).toMatchObject({ status, title: expect.any(String), code, detail, id: record.id });
    expect(record).toMatchObject({ source: 'direct', request: expect.any(String), error: { code } });
  });

  it('cannot be mistaken for a gateway event, or lose a field to the call', () => {
    const taken = [...GATEWAY_FIELDS, 'query', 'ref'];
    const names = Object.values(QUERIES).flatMap(({ request }) => Object.keys(request.entries));
    expect(names.filter((name) => taken.includes(name))).toEqual([]);
  });
});

describe('a REST API event', () => {
  it.each([
    ['straight', post(STRAIGHT, CARDS), 200],
    ['straight', get(STRAIGHT, 'cards=0,1&cards=3&cards=4,5&ref=round%201'), 200],
    ['straight', get('/v1/straight/draw', { cards: '4 5 7 joker' }), 200],
    ['straight', post(STRAIGHT, Buffer.from('{"cards":"A♠"}').toString('base64'), { isBase64Encoded: true }), 200],
    ['straight', post(STRAIGHT, ''), 400],
    ['straight', post(STRAIGHT, CARDS, { rawQueryString: 'ace=high' }), 400],
    ['niuniu', post('/v1/niuniu/odds', { cards: '10 4 5 Q' }), 200],
    ['niuniu', post('/v1/niuniu/other', {}), 404],
  ])('to %s is answered and logged like its HTTP API twin (%#)', async (name, event, statusCode) => {
    const [twin, given] = [await call(name, event), await call(name, rest(event))];
    const { id, at, durationMs } = given.record;
    expect(given.result).toMatchObject({ statusCode, headers: twin.result.headers });
    expect(given.body).toEqual({ ...twin.body, id });
    expect(given.record).toEqual({ ...twin.record, id, at, durationMs, caller: 'table-7' });
  });

  it('finds its query behind a proxy resource, and with a slash at the end', async () => {
    const event = { ...rest(get('/cards/v1/straight/draw/', { cards: '4 5 7 joker' })), resource: '/{proxy+}' };
    expect((await call('straight', event)).record.query).toBe('draw');
  });

  it('reads the log, for an admin only', async () => {
    const { record } = await call('straight', CARDS);
    const history = await aws.warm('history');
    const read = (role, more) => history(rest(get('/v1/queries', { limit: 1 }, { role, ...more })));
    expect(JSON.parse((await read('admin')).body).items).toEqual([record]);
    expect(JSON.parse((await read('admin', { pathParameters: { id: record.id } })).body)).toEqual(record);
    expect((await read('caller')).statusCode).toBe(403);
  });
});

it.each([
  ['expectation', { body: { cards: [10, 4, 5, 12] } }, { rounded: 9 }],
  ['straight', { body: JSON.stringify(CARDS) }, RUN],
  ['straight', { rawPath: '/', body: JSON.stringify(CARDS) }, RUN],
  ['straight', { queryStringParameters: { ...CARDS, maxRank: 13 } }, RUN],
  ['niuniu', { body: '{"cards":"A 9 Q 3 4"}' }, { type: 'niu-7' }],
])('answers a hand-written event for %s as HTTP: %j', async (name, event, answer) => {
  expect(await call(name, event)).toMatchObject({ result: { statusCode: 200 }, record: { source: 'api', answer } });
});

describe('an event of any shape', () => {
  const anything = fc.oneof({ weight: 9, arbitrary: fc.jsonValue({ maxDepth: 2 }) }, fc.constant(undefined));
  const some = (names, value = anything) => fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 5 });
  const holder = some(['name', 'role', 'lambda'], fc.oneof(anything, fc.constant('admin'), some(['name', 'role'])));
  const inner = fc.oneof(
    anything,
    some(['cards', 'hands', 'ref', 'rules', 'query', 'id', 'authorization', 'limit', 'cursor', 'toString']),
    some(['http', 'authorizer'], fc.oneof(anything, holder, some(['method']))),
  );
  const names = [...GATEWAY_FIELDS, 'path', 'pathParameters', 'isBase64Encoded', 'cards', 'hands', 'query', 'ref'];
  const events = fc.oneof(anything, { weight: 9, arbitrary: some(names, inner) });
  const examples = [[{ body: DEEP }], [{ queryStringParameters: { cards: DEEP } }], [{ ref: DEEP, query: DEEP }]];

  it('leaves one record that can be stored, and is never an internal error', async () => {
    const property = fc.asyncProperty(events, async (event) => {
      const records = [];
      const log = async (record) => records.push(record) && 'stored';
      const result = await serveQueries(
        { queries: Object.values(QUERIES) },
        { log, telemetry: { log() {}, count() {} } },
      )(event);
      const { id, code } = 'statusCode' in result ? JSON.parse(result.body) : result;
      expect(code).not.toBe('internal-error');
      expect(records.map((record) => fromItem(toItem(record, 1)).id)).toEqual([id]);
      expect(
        Object.values(toItem(records[0], 1)).filter(
          (value) => typeof (value.S ?? value.N ?? (value.NULL && '')) !== 'string',
        ),
      ).toEqual([]);
    });
    await fc.assert(property, { numRuns: 1200, examples });
  });

  it('gets a page or a refusal from history', async () => {
    const history = await aws.warm('history');
    const property = fc.asyncProperty(events, async (event) => {
      expect([200, 400, 403]).toContain((await history(event)).statusCode);
    });
    await fc.assert(property, { examples });
  });
});

describe('many hands in one call', () => {
  it.each([
    ['straight', STRAIGHT, { ace: 'either', length: 'longest' }],
    ['expectation', '/v1/niuniu/expectation', {}],
    ['niuniu', '/v1/niuniu/hand', { rules: 'fancy' }],
  ])('get from %s what each would get alone, and leave one record', async (name, path, options) => {
    const hands = [
      '10s Js Qs Ks As',
      [10, 4, 5, 12],
      '10 4 5 X',
      7,
      null,
      { cards: '1 2' },
      '',
      'As As 2 3 4',
      [10, 4, 5, 12],
    ];
    const handler = await aws.warm(name);
    const alone = [];
    for (const cards of hands) {
      const { code, detail, where, ...answer } = await handler({ cards, ...options });
      alone.push(code ? { error: { code, detail, where } } : { ...answer, id: undefined });
    }
    const refused = alone.filter(({ error }) => error).length;
    expect([refused > 3, refused < hands.length]).toEqual([true, true]);

    const request = { hands, ...options, ref: 'r' };
    for (const event of [request, post(path, request)]) {
      const { result, body, record } = await call(name, event);
      expect([result.statusCode ?? 200, body]).toEqual([200, { answers: alone, ref: 'r', id: record.id }]);
      expect(alone).toMatchObject(record.answer.answers);
      expect(record).toMatchObject({ request, answer: { refused } });
    }
    expect(await aws.items()).toHaveLength(hands.length + 2);
  });

  it('share one warning about their options', async () => {
    const { body } = await call('niuniu', { hands: ['A 9 Q 3 4', '2 9 Q 3 4'], rules: { multipliers: { flush: 3 } } });
    expect(body.warnings).toHaveLength(1);
    expect(body.answers.map(Object.keys).flat()).not.toContain('warnings');
  });

  it.each([
    ['a bad option', { hands: ['1'], ace: 'top' }, 'invalid-field', '"ace"'],
    ['no hand', { hands: [] }, 'invalid-field', '1 to 1000'],
    ['too many', { hands: Array(1001).fill('1') }, 'invalid-field', '1 to 1000'],
    ['text for the list', { hands: '1 2 3' }, 'invalid-field', '"hands"'],
    ['cards as well', { hands: ['1'], cards: '1' }, 'invalid-request', 'not both'],
    ['too many bytes', { hands: [' '.repeat(170_000)] }, 'body-too-large', '160 KB'],
    ['a bare list', post(STRAIGHT, ['1 2', '3 4']), 'invalid-request', '"hands"'],
    ['a bare list in a direct call', ['1 2', '3 4'], 'invalid-request', '"hands"'],
    ['a GET', get(STRAIGHT, { hands: '1' }), 'invalid-request', 'POST'],
    ['a query that has none', { query: 'draw', hands: ['1'] }, 'unknown-field', '"hands"'],
  ])('are refused as a whole for %s', async (_, event, code, words) => {
    expect((await call('straight', event)).body).toMatchObject({ code, detail: expect.stringContaining(words) });
  });

  const objects = [1, 9, 12, 3, 4].map((rank) => ({ rank, suit: 'spades' }));
  it.each([
    ['niuniu', 'card objects', JSON.stringify(objects)],
    ['niuniu', 'bad', JSON.stringify('\u202e'.repeat(45))],
    ['straight', 'bad', JSON.stringify('牌'.repeat(45))],
    ['straight', 'of numbers that grow when they are written', `[${Array(30).fill('1e20')}]`],
  ])('fit the table and the queue when %s gets 1,000 that are %s', async (name, _, hand) => {
    const { result, body, record } = await call(name, { body: `{"hands":[${Array(1000).fill(hand)}]}` });
    expect([result.statusCode, body.answers.length]).toEqual([200, 1000]);
    expect(record.answer.answers.length + (record.answer.omitted ?? 0)).toBe(1000);
    expect(Buffer.byteLength(JSON.stringify(seal(record)))).toBeLessThan(250_000);
  });
});

describe('a ref', () => {
  const ref = '第7桌 "round"=4711';
  const find = async (wanted) =>
    JSON.parse((await (await aws.warm('history'))(get('/v1/queries', { ref: wanted }, { role: 'admin' }))).body).items;

  it.each([
    ['a POST', post(STRAIGHT, { ...CARDS, ref }), undefined],
    ['a GET', get(STRAIGHT, { ...CARDS, ref }), undefined],
    ['a direct call', { ...CARDS, ref }, undefined],
    ['a hand-written event, beside the body', { body: CARDS, ref }, undefined],
    ['a hand-written event, beside the parameters', { queryStringParameters: CARDS, ref }, undefined],
    ['a hand-written event, beside a broken body', { body: '{', ref }, 'invalid-json'],
    ['a POST with a bad card', post(STRAIGHT, { cards: [99], ref }), 'rank-out-of-range'],
    ['a GET with broken JSON', get(STRAIGHT, { ...CARDS, cardIds: '{', ref }), 'invalid-json'],
    ['a body that is cut short', post(STRAIGHT, JSON.stringify({ ref, ...CARDS }).slice(0, -4)), 'invalid-json'],
    ['a body that is too large', post(STRAIGHT, { cards: ' '.repeat(40_000), ref }), 'body-too-large'],
    ['the URL of a POST', { ...get(STRAIGHT, { ref }), body: '{}', requestContext: {} }, 'invalid-request'],
    ['a direct call of no known query', { query: 'flush', ref }, 'unknown-query'],
  ])('in %s is echoed, kept and found', async (_, event, code) => {
    await call('straight', { ...CARDS, ref: `${ref}0` });
    const { body, record } = await call('straight', event);
    expect([body.ref, body.code, record.ref]).toEqual([ref, code, ref]);
    expect(await find(ref)).toEqual([record]);
  });

  it.each([
    [{ body: { ...CARDS, ref: 'same' }, ref: 'same' }, 'same', undefined],
    [{ body: CARDS, ref: `bullrun_${'k'.repeat(43)}` }, '[key]', 'held an API key'],
  ])('beside the body is kept: %j', async (event, kept, warning) => {
    const { body, record } = await call('straight', event);
    expect([body.straight, body.ref, record.ref]).toEqual([true, kept, kept]);
    expect(body.warnings).toEqual(warning && [expect.stringContaining(warning)]);
  });

  it.each([
    [{ body: { ...CARDS, ref: 'inner' }, ref: 'outer' }, 'ref'],
    [{ body: CARDS, ref: 4711 }, 'ref'],
    [{ body: { cards: '10 J Q K A' }, ace: 'high' }, 'ace'],
    [{ body: CARDS, hands: ['1 2'] }, 'hands'],
  ])('or any field beside the body that would be ignored is refused: %j', async (event, field) => {
    expect((await call('straight', event)).body).toMatchObject({ code: 'invalid-request', where: { field } });
  });

  it.each(['007', '🂡'.repeat(128)])('may be %s', async (text) => {
    const { body, record } = await call('straight', get(STRAIGHT, { ...CARDS, ref: text }));
    expect([body.ref, await find(text)]).toEqual([text, [record]]);
  });

  it('may be null, which leaves it out or gives way to one beside the body', async () => {
    const bare = await call('straight', { ...CARDS, ref: null, query: null, ace: null });
    expect([bare.body, 'ref' in bare.record]).toEqual([{ ...RUN, id: bare.record.id }, false]);
    const { body } = await call('straight', { body: { ...CARDS, ref: null }, ref: 'outer', ace: null });
    expect(body).toEqual({ ...RUN, ref: 'outer', id: body.id });
  });

  it.each(['', 'r'.repeat(129), 4711, false, ['r'], '\ud83c'])(
    'may not be %j, and the refusal is stored',
    async (bad) => {
      const { result, body, record } = await call('straight', post(STRAIGHT, { ...CARDS, ref: bad }));
      expect([result.headers['query-log'], body.code, body.ref, record.ref]).toEqual([
        'stored',
        'invalid-field',
        undefined,
        undefined,
      ]);
      expect(body.detail).toContain('"ref" must be text of 1 to 128 characters');
    },
  );
});
