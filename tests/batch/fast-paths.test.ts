import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { FastPath } from '../../lib/batch/fast/scanner.ts';
import { PRESET_NAMES } from '../../lib/niuniu/rules.ts';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';

const mostly = (usual, unusual, weight = 12) => fc.oneof({ arbitrary: usual, weight }, unusual);
const card = mostly(
  fc.constantFrom(...range(1, 13).map(String), 'A', 'k', 'T', '5s', '5S', '10h', 'Qd', '6', '7'),
  fc.constantFrom(
    '0',
    '14',
    '00',
    '010',
    '1O',
    '0s',
    '5ss',
    's5',
    'AsKd',
    '*',
    '4.0',
    '',
    ' ',
    '♠',
    '５',
    '\0',
    'ó',
    '1\u00f3',
    '-1',
    '"5"',
    '1;',
    '1p',
    '19',
    'J0',
  ),
  25,
);
const cards = mostly(fc.array(card, { minLength: 4, maxLength: 4 }), fc.array(card, { maxLength: 15 }), 3);
const lineBreak = mostly(fc.constantFrom('\n', '\r\n'), fc.constantFrom('\r', '\n\n', ' \n', ',\n', ''));
const question = fc.oneof(
  fc.constant(['expectation', {}]),
  fc.constantFrom('low', 'high', 'either', 'wrap').map((ace) => ['straight', { ace }]),
);

/** Holds the two paths equal, and gives the share of rows that took the fast one. */
async function holdEqual(files, questions = question) {
  const scans = vi.spyOn(FastPath.prototype, 'answer');
  let rows = 0;
  await fc.assert(
    fc.asyncProperty(questions, files, async ([query, own], { content, options }) => {
      const run = (fast) =>
        batch(query, content, { ...own, ...options, encoding: 'utf-8' }, { fast }).catch((error) => error);
      const general = await run(false);
      expect(await run(true)).toEqual(general);
      rows += general.summary?.rows ?? 0;
    }),
    { numRuns: 250 },
  );
  const fastRows = scans.mock.results.reduce((sum, { value }) => sum + value.rows, 0);
  scans.mockRestore();
  return fastRows / rows;
}

it('answers lines as the general path does, good or bad', async () => {
  const line = fc.tuple(
    cards,
    mostly(fc.constantFrom(' ', ','), fc.constantFrom('  ', '\t', ';', ', ', '')),
    lineBreak,
  );
  const files = fc
    .tuple(fc.constantFrom('', '3\n'), fc.array(line, { minLength: 1, maxLength: 40, size: 'max' }))
    .map(([start, lines]) => ({
      content: start + lines.map(([hand, separator, end]) => hand.join(separator) + end).join(''),
      options: start ? {} : { format: 'lines' },
    }));
  expect(await holdEqual(files)).toBeGreaterThan(0.2);
});

it.each(['\n', '\r\n'])('takes every plain line that ends in %j, whatever its length', async (end) => {
  const scans = vi.spyOn(FastPath.prototype, 'answer');
  const lines = ['1 2 3 4', 'A k T Q', '10 2 3 J', '1,11,12,a', '13 12 11 K', '10 11 12 13'];
  await batch('expectation', lines.join(end) + end);
  expect(scans.mock.results[0].value.rows).toBe(lines.length);
  scans.mockRestore();
});

it('answers tables as the general path does, good or bad', async () => {
  const note = mostly(
    fc.constantFrom('r1', '', '2026-12-24', '王五', 'a b', 'x=1', '"q"', '""', '"a,b;c|d"'),
    fc.constantFrom(
      '=1',
      '-10',
      ' @x',
      '＋1',
      '\u00a0=1',
      '\t',
      '"a""b"',
      '"=1"',
      '"a" ',
      '"a\tb"',
      '"open',
      'shut"',
      'a,b;c|d\te',
      '\v=1',
      '\ufffe',
    ),
  );
  const layouts = fc.constantFrom(
    { header: ['id', 'cards'], cells: (hand, a) => [a, hand.join(' ')] },
    { header: ['cards', 'id'], cells: (hand, a) => [`"${hand.join(a.length % 2 ? ',' : ' ')}"`, a] },
    { options: { columns: '1,2' }, cells: (hand) => [`"${hand.slice(0, 2).join()}"`, `"${hand.slice(2).join(' ')}"`] },
    { header: ['cards', 'ace'], cells: (hand, a) => [hand.join(' '), a.length === 2 ? 'wrap' : ''] },
    { header: ['hand'], cells: (hand) => [hand.join(' ')] },
    { header: ['card2', 'card1', 'card3', 'card4', 'x'], cells: (hand, a) => [...hand, a] },
    { options: { columns: '3,1' }, cells: (hand, a, b) => [hand.slice(0, 2).join(' '), a, hand.slice(2).join(' '), b] },
  );
  const rows = fc.array(fc.tuple(cards, note, note, lineBreak), { minLength: 1, maxLength: 30, size: 'max' });
  const files = fc
    .tuple(layouts, fc.constantFrom(',', ';', '\t', '|'), rows)
    .map(([{ header, options, cells }, separator, given]) => {
      const text =
        (header ? `${header.join(separator)}\n` : '') +
        given.map(([hand, a, b, end]) => cells(hand, a, b).join(separator) + end).join('');
      // U+FFFE marks where a byte that is not UTF-8 goes.
      return {
        options,
        content: Buffer.from(Buffer.from(text).toString('latin1').replaceAll('\xef\xbf\xbe', '\xff'), 'latin1'),
      };
    });
  expect(await holdEqual(files)).toBeGreaterThan(0.1);
});

it.each([
  ['lines', '', '7\n'],
  ['a table', 'cards\n', '0 0\n'],
  ['a table with a long row', `id,cards\n${'x'.repeat(70_000)},1 2\n`, 'a,0 0\n'],
])('has room for %s whose answers are longer than the rows', async (_, start, row) => {
  const run = (fast) => batch('straight', `${start}2 3\n${row.repeat(60_000)}`, {}, { fast });
  expect((await run(true)).text === (await run(false)).text).toBe(true);
});

it.each([',', ';', '\t', '|'])(
  'takes every plain row of a table with %j, and no row with a cell too many',
  async (separator) => {
    const scans = vi.spyOn(FastPath.prototype, 'answer');
    const file = 'card1,card2,note\n1,12,a\n"5s",A,"b"\n1,1, 1,x\n'.replaceAll(',', separator);
    expect((await batch('straight', file)).summary).toMatchObject({ answered: 2, refused: 1 });
    expect(scans.mock.results[0].value.rows).toBe(2);
    scans.mockRestore();
  },
);

const houseRules = fc.constantFrom(
  ...PRESET_NAMES,
  { base: 'fancy', jokers: 'wild', decks: 2 },
  { base: 'common', specials: ['double', 'tonku', 'flush'], swap: true, triples: true },
  { faces: false, suitOrder: 'dchs' },
  { base: 'common', multipliers: { 'niu-9': 100 }, commission: 0.05, ties: 'push' },
);
const DECK = range(1, 13).flatMap((rank) => [...'shcd'].map((suit) => `${rank}${suit}`));
const five = (pool) => fc.shuffledSubarray(pool, { minLength: 5, maxLength: 5 });

it('answers a table of NiuNiu hands as the general path does, good or bad', async () => {
  const hand = fc.oneof(
    { arbitrary: five(DECK), weight: 4 },
    five(DECK.filter((name) => name.endsWith('s'))),
    five(['As', 'Ah', 'Ac', 'Ad', 'Ks', 'kH', 'Qs', 'Js', 'Ts', '10d', '9s']),
    five(['5', '5', '5', '5', '5s', '5s', '5h', '10', 'K']),
    fc.array(card, { minLength: 4, maxLength: 6 }),
  );
  const files = fc
    .tuple(fc.constantFrom(',', ';', '\t', '|'), fc.array(hand, { minLength: 1, maxLength: 15, size: 'max' }))
    .map(([separator, hands]) => ({
      content: `id${separator}cards\n${hands.map((held) => `r${separator}${held.join(' ')}\n`).join('')}`,
    }));
  const questions = houseRules.map((rules) => ['hand', { rules }]);
  expect(await holdEqual(files, questions)).toBeGreaterThan(0.3);
});

it('answers JSON Lines as the general path does, good or bad', async () => {
  const id = fc.constantFrom(
    '',
    '"id":"r-1",',
    '"id": 17, ',
    '"id":0,',
    '"id":"",',
    '"id":017,',
    '"id":"\\u0041",',
    '"id":1e2,',
  );
  const ranks = fc
    .tuple(fc.array(fc.nat(21), { maxLength: 6 }), fc.constantFrom(',', ', '))
    .map(([list, comma]) => `[${list.join(comma)}]`);
  const hand = fc.oneof(
    ranks,
    cards.map((held) => JSON.stringify(held.join(' '))),
  );
  const files = fc.array(fc.tuple(id, hand), { minLength: 1 }).map((rows) => ({
    content: rows.map(([before, held]) => `{${before}"cards":${held}}\n`).join(''),
  }));
  await holdEqual(
    files,
    fc.oneof(
      question,
      houseRules.map((rules) => ['hand', { rules }]),
    ),
  );
});

it('refuses a field named __proto__ in a JSON row', async () => {
  const { lines } = await batch(
    'showdown',
    '{"banker":"A 2 3 4 6","players":[{"cards":"5 6 7 8 K"}],"__proto__":{}}\n',
  );
  expect(JSON.parse(lines[0]).error.code).toBe('unknown-field');
});
