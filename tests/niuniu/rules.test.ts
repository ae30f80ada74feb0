import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evaluateHand, odds, pot, resolveRules, showdown } from '../../lib/index.ts';
import { games, HOUSE_FIELDS } from '../support/dealing.ts';
import { SPECIALS } from '../support/literal.ts';
import { refusal } from '../support/refusal.ts';
import { spell } from '../support/rule-book.ts';

const niu = (...counts) =>
  Object.fromEntries(counts.map((count, at) => [['no-niu', 'niu-niu'][at / 10] ?? `niu-${at}`, count]));
const belowFlower = (type) => ({ base: 'common', specials: ['five-small', 'bomb', 'five-flower', type] });

// prettier-ignore
it.each([
  ['casino', 2_598_960, {
    ...niu(872_128, 171_304, 168_096, 171_304, 168_096, 177_424, 168_096, 171_304, 168_096, 171_304, 191_016),
    'five-flower': 792,
  }],
  ['gnau', 2_598_960, {
    ...niu(569_600, 119_425, 120_860, 78_248, 114_224, 198_416, 211_604, 203_880, 255_840, 239_500, 249_072),
    double: 207_384, tonku: 26_539, 'all-tens': 4368,
  }],
  [{ base: 'common', jokers: 'faces' }, 3_162_510, {
    ...niu(1_040_488, 209_896, 205_624, 209_896, 205_624, 217_316, 205_624, 209_896, 205_624, 209_896, 239_244),
    'five-flower': 1972, bomb: 634, 'five-small': 776,
  }],
  [{ base: 'common', jokers: 'wild' }, 3_162_510, {
    ...niu(870_984, 171_288, 168_072, 172_248, 169_608, 181_376, 175_328, 189_664, 208_520, 260_136, 581_976),
    'five-flower': 1624, bomb: 9058, 'five-small': 2628,
  }],
  [{ base: 'fancy', decks: 6 }, 23_856_384_552, {
    ...niu(8_073_318_600, 1_520_964_864, 1_531_300_896, 1_528_896_384, 1_531_300_896, 1_550_665_296, 1_531_300_896,
      1_520_964_864, 1_531_300_896, 1_520_964_864, 1_705_331_016),
    'five-flower': 8_957_304, bomb: 39_231_192, 'five-small': 12_928_944, straight: 79_315_200, flush: 83_861_928,
    'full-house': 85_469_472, 'straight-flush': 311_040,
  }],
  [{ base: 'common', runs: true }, 2_598_960, {
    'no-niu': 687_560, 'niu-1': 152_728, 'niu-5': 178_272, 'niu-9': 213_592, 'niu-niu': 287_536,
  }],
  [{ base: 'common', runs: true, triples: true }, 2_598_960, {
    'no-niu': 660_496, 'niu-1': 154_432, 'niu-5': 180_800, 'niu-9': 217_304, 'niu-niu': 293_776,
  }],
  [{ base: 'fancy', specials: [...SPECIALS.fancy.toSpliced(1, 0, 'dragon'), 'trips'] }, 2_598_960, {
    'no-niu': 838_188, 'niu-1': 167_196, 'niu-5': 172_188, 'niu-9': 167_196, 'niu-niu': 185_928,
    trips: 54_464, straight: 9180, dragon: 1020,
  }],
  [{ base: 'gnau', specials: ['all-tens', 'tonku', 'any-tonku', 'double'] }, 2_598_960, {
    tonku: 26_539, 'any-tonku': 72_141, double: 207_240,
  }],
  [belowFlower('four-flower'), 2_598_960, { 'four-flower': 1968 }],
  [belowFlower('all-tens'), 2_598_960, { 'all-tens': 3552 }],
])('has the known counts of hands under %j', (rules, hands, counts) => {
  expect(odds([], { rules }).types).toMatchObject(
    Object.fromEntries(Object.entries(counts).map(([type, count]) => [type, count / hands])),
  );
});

it('fills in every field, and the generator of rule sets varies them all', () => {
  expect(['base', ...Object.keys(resolveRules('gnau'))].sort()).toEqual(Object.keys(HOUSE_FIELDS).sort());
  expect(resolveRules({ base: 'casino', specials: ['bomb'], decks: undefined })).toMatchObject({
    multipliers: { 'no-niu': 1, 'niu-9': 2, 'niu-niu': 3, bomb: 3 },
    points: { 'niu-7': 14, bomb: 40 },
    commission: 0.05,
    decks: 1,
  });
});

it('resolves to rules that play the same game', () => {
  fc.assert(
    fc.property(games(10), ({ rules, cards }) => {
      const round = { banker: spell(cards.slice(5)), players: [{ cards: spell(cards.slice(0, 5)), stake: 99 }] };
      expect(showdown({ ...round, rules: resolveRules(rules) })).toEqual(showdown({ ...round, rules }));
    }),
  );
});

it('goes by the value of the rules, even of one object that changes', () => {
  const rules = { multipliers: { 'niu-7': 2 } };
  const pays = () => evaluateHand('A 9 Q 3 4', { rules }).multiplier;
  for (let multiplier = 0; multiplier < 40; multiplier++) {
    rules.multipliers['niu-7'] = multiplier % 20;
    expect([pays(), pays()]).toEqual([multiplier % 20, multiplier % 20]);
  }
  rules.multipliers.constructor = 1;
  expect(refusal(pays).code).toBe('unknown-field');
  resolveRules('common').specials.length = 0;
  expect(evaluateHand('K K K K Q', { rules: 'common' }).type).toBe('bomb');
});

it('warns of a multiplier or points for a type that is not in play, in every query', () => {
  const rules = { base: 'casino', multipliers: { bomb: 6 }, points: { flush: 1 } };
  const players = [{ cards: 'A 9 J Q K' }, { cards: '2 9 J Q K' }];
  for (const answer of [
    evaluateHand('A 9 J Q K', { rules }),
    showdown({ banker: '3 9 J Q K', players, rules }),
    pot({ players, rules }),
    odds('As 9s Js Qs Ks', { rules }),
  ]) {
    expect(answer.warnings).toEqual([expect.stringContaining('names bomb'), expect.stringContaining('names flush')]);
  }
  expect(evaluateHand('A 9 J Q K', { rules: { base: 'fancy', specials: [] } })).not.toHaveProperty('warnings');
});

it.each([
  [{ aceHigh: true }, '"aceHigh" has no effect'],
  [{ base: 'gnau', aceHigh: true }, undefined],
  [{ base: 'gnau', suitOrder: 'none' }, '"suitOrder" none has no effect'],
  [{ noNiuLoses: true }, '"noNiuLoses" has no effect'],
  [{ specials: ['any-tonku', 'tonku'] }, 'no hand is ever a tonku'],
  [{ base: 'common', specials: ['tonku', 'any-tonku'], aceHigh: true, noNiuLoses: true, suitOrder: 'none' }, undefined],
])('warns of a rule with no effect in %j: %s', (rules, words) => {
  expect(evaluateHand('2 3 4 5 6', { rules }).warnings).toEqual(words && [expect.stringContaining(words)]);
});

it('knows an any-tonku without suits', () => {
  expect(evaluateHand('A J 2 9 9', { rules: { specials: ['any-tonku', 'double'] } })).toMatchObject({
    type: 'any-tonku',
    points: 30,
    triple: ['2', '9', '9'],
    pair: ['A', 'J'],
  });
});

it.each([
  [{ suitOrder: 'None' }, 'once each, or none'],
  [[], '"rules" must be one of'],
  [new Map([['decks', 2]]), 'not a Map'],
  [{ multipliers: [] }, '"rules.multipliers" must be an object'],
  [{ points: [1] }, '"rules.points" must be an object'],
  [{ fiveSmall: [] }, '"rules.fiveSmall" must be an object'],
  [{ decks: 9 }, 'from 1 to 8'],
  [{ jokers: true }, 'none, faces, wild'],
  [{ commission: 5 }, 'such as 0.05, not 5'],
  [{ commission: 0.00005 }, 'four decimals'],
  [{ shortfall: 'first' }, 'pro-rata, in-order'],
])('refuses the rules %j', (rules, words) => {
  expect(refusal(() => resolveRules(rules))).toEqual({
    code: 'invalid-field',
    message: expect.stringContaining(words),
  });
});
