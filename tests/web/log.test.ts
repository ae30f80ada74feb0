import { afterEach, describe, expect, it, vi } from 'vitest';
import { formatCard } from '../../lib/cards/card.ts';
import { crowd, pot } from '../../lib/index.ts';
import { NO_FILTERS, search } from '../../web/logic/log.ts';
import { roundOf } from '../../web/logic/logged-round.ts';

afterEach(() => vi.unstubAllGlobals());

async function ask(filters, { status = 200, pagePath = '/', key = 'key' } = {}) {
  const urls = [];
  vi.stubGlobal(
    'fetch',
    async (path) => (urls.push(new URL(path, 'http://127.0.0.1/')), Response.json({ items: [] }, { status })),
  );
  return { urls, found: await search({ pagePath, key }, { ...NO_FILTERS, ...filters }) };
}

describe('a search', () => {
  it('is in UTC, to the end of the last minute', async () => {
    const { urls } = await ask({ to: '2026-12-24', toTime: '20:00', caller: ' table-7 ', ref: 'a&b' });
    expect(urls.map(({ searchParams }) => Object.fromEntries(searchParams))).toEqual([
      { to: new Date(2026, 11, 24, 20, 0, 59, 999).toISOString(), caller: 'table-7', ref: 'a&b' },
    ]);
  });

  it('takes a date alone as that whole day', async () => {
    const { urls } = await ask({ from: '2026-12-24', to: '2026-12-24' });
    expect([...urls[0].searchParams.values()]).toEqual(
      [new Date(2026, 11, 24), new Date(2026, 11, 24, 23, 59, 59, 999)].map((at) => at.toISOString()),
    );
  });

  it('tries a ref without its spaces, and then with them', async () => {
    expect((await ask({ ref: ' r7 ' })).urls.map(({ searchParams }) => searchParams.get('ref'))).toEqual([
      'r7',
      ' r7 ',
    ]);
  });

  it.each(['/base', '/base/', '/base/index.html'])('from %s stays under the base path', async (pagePath) => {
    expect((await ask({}, { pagePath })).urls[0].pathname).toBe('/base/v1/queries');
  });

  it.each([
    [{}, { status: 403 }, 'key'],
    [{}, { key: '密钥' }, 'key'],
    [{}, { key: ' ' }, 'noKey'],
    [{ fromTime: '20:00' }, {}, 'date'],
    [{}, { status: 400 }, 'filters'],
    [{}, { status: 404 }, 'unreachable'],
    [{}, { status: 503 }, 'unreachable'],
    [{ id: '../x' }, {}, 'id'],
  ])('for %j with %j fails as %s', async (filters, options, failure) =>
    expect((await ask(filters, options)).found).toBe(failure),
  );
});

describe('a logged round', () => {
  const seatsOf = (query, request, answer) =>
    roundOf({ query, request, answer }).seats.map(({ role, groups = [], net }) => [
      role,
      groups
        .flat()
        .sort((a, b) => a.index - b.index)
        .map(({ card }) => formatCard(card))
        .join(' '),
      net,
    ]);

  it('of crowd has its hands and its bettors', () => {
    const request = {
      banker: { cards: '2 9 J Q K' },
      hands: ['A 9 J Q K'],
      bettors: [{ bets: [{ hand: 1, stake: 100 }] }],
      rules: 'casino',
    };
    expect(seatsOf('crowd', request, crowd(request))).toEqual([
      ['banker', '2 9 J Q K', -300],
      ['hand', 'A 9 J Q K', undefined],
      ['bettor', '', 285],
    ]);
  });

  it("of pot has faces for a server's own ids", () => {
    const cardIds = Object.fromEntries('A 9 J Q K 2'.split(' ').map((card, id) => [100 + id, card]));
    const request = {
      cardIds,
      players: [{ cards: [100, 101, 102, 103, 104] }, { cards: '105 101 102 103 104', stake: 10 }],
    };
    expect(seatsOf('pot', request, pot(request))).toEqual([
      ['player', 'A 9 J Q K', 10],
      ['player', '2 9 J Q K', -10],
    ]);
  });

  it('is not made of a batch file or of another query', () => {
    expect(roundOf({ query: 'showdown', request: { file: 'in/a.jsonl' }, answer: { rows: 3 } })).toBeUndefined();
    expect(roundOf({ query: 'hand', request: { cards: 'A 9 J Q K' }, answer: {} })).toBeUndefined();
  });
});
