import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { resolveRules } from '../../lib/index.ts';
import { amend, raise } from '../../web/logic/house.ts';
import { readLink, START, writeLink } from '../../web/logic/link.ts';
import { readNumber } from '../../web/logic/numbers.ts';
import { readSettings, settingsIn, writeSettings } from '../../web/logic/settings.ts';
import released from '../fixtures/page-released.json' with { type: 'json' };
import { ruleSets } from '../support/dealing.ts';

describe('a link', () => {
  it('is short and legible, and never empty', () => {
    expect(writeLink({ ...START, cards: '黑桃10 4H', rules: 'gnau' })).toBe('#v=2&rules=gnau&cards=10s,4h&end');
    expect(writeLink(START)).toBe('#v=2&rules=common&end');
  });

  it('of the last release opens whole', () => {
    const rules = { base: 'fancy', jokers: 'wild' };
    const hands = {
      cards: 'As 9d big-joker 10c',
      seats: 6,
      topBid: 3,
      topStake: 20,
      run: '4 5 joker 7',
      ace: 'wrap',
      jokers: 3,
      length: 4,
    };
    expect(readLink(released.links.hands)).toMatchObject({
      state: { ...START, screen: 'straight', rules, ...hands },
      damage: [],
    });
    const table = [
      { name: 'Ada', stake: 1, cards: '5 5 K Q 8' },
      { name: '', stake: 50, cards: 'A 2 4 4 K' },
      { name: '阿强 a/b:c%', stake: 1, cards: '3 7 J 2 3' },
    ];
    expect(readLink(released.links.lastRound)).toMatchObject({
      state: { ...START, screen: 'table', rules: 'casino', table, banker: 1, bid: 2 },
      damage: [],
    });
  });

  it('carries any rules and names, and text that is not cards, even through a URL parser', () => {
    const names = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 2 }), fc.constantFrom('a/b:c%2F', '<b>&#=+ "'));
    fc.assert(
      fc.property(ruleSets, names, (rules, name) => {
        const table = [name.slice(0, 16).toWellFormed(), ''].map((each) => ({ name: each, stake: 50, cards: 'As 10' }));
        const state = { ...START, screen: 'table', rules, cards: '10 4, 1O&', table, banker: 1, sees: 3 };
        expect(readLink(new URL(writeLink(state), 'http://127.0.0.1/').hash)).toEqual({
          state,
          damage: [],
          isCut: false,
          hasSettings: true,
        });
      }),
    );
  });

  it.each([
    'rules={"decks":9}',
    'rules={"base":"com',
    'seats=11',
    'table=A:1:/2:0:',
    'table=A:1:%25E0/2:1:',
    'banker=3',
    'constructor=1',
  ])('names the damage in %s, and keeps the rest', (part) =>
    expect(readLink(`#ace=low&${part}`)).toMatchObject({
      state: { ...START, ace: 'low' },
      damage: [part.split('=')[0]],
    }),
  );
});

it('knows a link that was cut at any place, and shows nothing that the whole link does not', () => {
  const table = ['As 9d Jh Qh Kh', '2s 9h Jd Qc Ks'].map((cards) => ({ name: 'Bo', stake: 50, cards }));
  const whole = { ...START, rules: 'casino', topStake: 20, cards: '10s 4h 5 Q', run: '4 5 7 joker', table, bid: 12 };
  const link = writeLink(whole);
  for (let length = '#v'.length; length < link.length; length++) {
    const { state, isCut, damage } = readLink(link.slice(0, length));
    expect([isCut || damage.length > 0, state.table]).toEqual([true, START.table]);
    for (const name of Object.keys(START)) expect([START[name], whole[name]]).toContainEqual(state[name]);
  }
});

it.each(['.', ')', '%E3%80%82'])('takes a link with %s after it as whole', (mark) => {
  expect(readLink(writeLink({ ...START, cards: 'A' }) + mark)).toMatchObject({
    state: { cards: 'A' },
    isCut: false,
    damage: [],
  });
});

describe('settings', () => {
  it('of the last release open whole, and are written as it wrote them', () => {
    const settings = readSettings(released.settings);
    expect(settings).toEqual({
      rules: { base: 'gnau', decks: 2 },
      seats: 6,
      sees: 3,
      topBid: 3,
      topStake: 20,
      ace: 'wrap',
      jokers: 3,
      length: 4,
    });
    expect(writeSettings(settings)).toBe(released.settings);
  });

  it.each([
    ['#screen=log', false],
    ['#rules=gn', false],
    ['#rules=gn&cards=A', false],
    ['#v=2&screen=table&rules=gn', false],
    ['#cards=A', true],
    ['#screen=rules', true],
  ])('of the link %s include its rules: %s', (link, hasRules) =>
    expect(settingsIn(readLink(link)).includes('rules')).toBe(hasRules),
  );
});

describe('house rules', () => {
  it('hold only what differs from the preset', () => {
    const wild = amend('common', { jokers: 'wild', multipliers: { bomb: 9 } });
    expect(wild).toEqual({ base: 'common', jokers: 'wild', multipliers: { bomb: 9 } });
    expect(amend(wild, { specials: ['five-small'] })).toEqual({
      base: 'common',
      jokers: 'wild',
      specials: ['five-small'],
    });
    expect(amend(wild, { jokers: 'none', multipliers: { bomb: 6 } })).toBe('common');
    expect(amend(amend('common', { multipliers: { 'niu-niu': 5 } }), { multipliers: { 'niu-niu': 4 } })).toBe('common');
    expect(raise(['a', 'b', 'c'], 2)).toEqual(['a', 'c', 'b']);
  });

  it('keep a multiplier that was typed while niu-niu paid the same', () => {
    const typed = amend(amend('common', { specials: ['straight'] }), { multipliers: { straight: 4 } });
    expect(resolveRules(amend(typed, { multipliers: { 'niu-niu': 9 } })).multipliers.straight).toBe(4);
  });

  it('change nothing but the field that was edited', () => {
    fc.assert(
      fc.property(ruleSets, (given) => {
        const rules = amend(given, {});
        expect(resolveRules(amend(rules, { decks: 5 }))).toEqual({ ...resolveRules(rules), decks: 5 });
      }),
    );
  });
});

it('reads a typed number only if it is plainly one of its range', () => {
  const read = (text) => readNumber(text, [1, 100, 1]);
  expect(['7', ' ５０ ', '2.5', '2,5'].map(read)).toEqual([7, 50, 2.5, 2.5]);
  expect(['.5', '1,000'].map((text) => readNumber(text, [0, 1000, 2]))).toEqual([0.5, 1000]);
  expect(
    ['', '0', '101', '2.55', '1e1', '-3', '1,000', '.', '1.'].map(read).filter((number) => number !== undefined),
  ).toEqual([]);
});
