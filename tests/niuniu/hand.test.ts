import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evaluateHand } from '../../lib/index.ts';
import { decks, judge, ruleSets, spell } from '../support/dealing.ts';
import { literalPoints } from '../support/literal.ts';
import { refusal } from '../support/refusal.ts';

it('names a hand and shows its niu', () => {
  expect(evaluateHand('A 9 Q 3 4')).toEqual({
    type: 'niu-7',
    name: 'Niu 7',
    chineseName: '牛七',
    points: 14,
    multiplier: 1,
    triple: ['A', '9', 'Q'],
    pair: ['3', '4'],
  });
  expect(Object.keys(evaluateHand('A A 2 2 3'))).not.toContain('triple');
});

it.each([
  ['10 J Q K K', 'classic', { type: 'niu-niu', points: 30 }],
  ['A A 2 2 3', 'classic', { type: 'five-small', points: 60 }],
  ['10 J Q K 10', 'classic', { type: 'niu-niu' }],
  ['K K K K Q', 'classic', { type: 'five-flower', multiplier: 1 }],
  ['K K K K Q', 'common', { type: 'bomb', multiplier: 6 }],
  ['As 10s Js Qs Ks', 'fancy', { type: 'straight-flush', points: 30, multiplier: 10 }],
  ['Qs Kh As 2s 3s', 'fancy', { type: 'no-niu' }],
  ['K K K K Q', { specials: [] }, { type: 'niu-niu' }],
  ['A A A 2 5', { fiveSmall: { maxRank: 5 } }, { type: 'five-small' }],
  ['A A 2 2 3', { fiveSmall: { maxSum: 8 } }, { type: 'no-niu' }],
  [
    'A 9 Q 3 4',
    { base: 'common', multipliers: { 'niu-8': 7 }, points: { 'niu-7': 7.5 } },
    { multiplier: 2, points: 7.5 },
  ],
])('scores %s under %j', (cards, rules, expected) => expect(evaluateHand(cards, { rules })).toMatchObject(expected));

it.each([
  ['A 2', 'classic', 'wrong-card-count', 'has 2'],
  ['Ac Ac 2 3 4', 'classic', 'duplicate-card', 'Card 2, "Ac"'],
  ['7 7 7s 7 7', 'classic', 'duplicate-card', 'fifth card of rank 7'],
  ['A 2 3 4 *', 'classic', 'joker-not-allowed', 'Card 5'],
  ['As 2s 3 4s 5s', 'fancy', 'missing-suit', 'flush type'],
  ['A 2 3 4 J', { faces: false }, 'card-not-in-deck', 'without faces'],
  ['A 2 3 4 5', 'vegas', 'invalid-field', 'classic, common, fancy'],
  ['A 2 3 4 5', 'toString', 'invalid-field', '"rules"'],
  ['A 2 3 4 5', null, 'invalid-field', 'not null'],
  ['A 2 3 4 5', { base: 'vegas' }, 'invalid-field', '"rules.base"'],
  ['A 2 3 4 5', { jokers: true }, 'unknown-field', '"rules.jokers"'],
  ['A 2 3 4 5', { specials: ['bomb', 'niu-1'] }, 'invalid-field', '"rules.specials[1]"'],
  ['A 2 3 4 5', { specials: ['bomb', 'bomb'] }, 'invalid-field', 'not yet in the list'],
  ['A 2 3 4 5', { multipliers: { royal: 2 } }, 'unknown-field', '"rules.multipliers.royal"'],
  ['A 2 3 4 5', { multipliers: { bomb: -1 } }, 'invalid-field', 'at least 0, not -1'],
  ['A 2 3 4 5', { points: { bomb: Infinity } }, 'invalid-field', '"rules.points.bomb"'],
  ['A 2 3 4 5', { suitOrder: 'sshc' }, 'invalid-field', 'once each'],
])('refuses %s under %j', (cards, rules, code, words) => {
  expect(refusal(() => evaluateHand(cards, { rules }))).toEqual({ code, message: expect.stringContaining(words) });
});

it('agrees with the literal rules, in any order, and its triple is a niu', () => {
  fc.assert(
    fc.property(decks(5), ruleSets, (cards, rules) => {
      const { type, pays } = judge(rules).score(cards);
      const answer = evaluateHand(spell(cards), { rules });
      expect(answer).toMatchObject({ type, multiplier: pays, points: literalPoints(type) });
      expect(evaluateHand(spell(cards).reverse(), { rules })).toEqual(answer);
      const value = (card) => (card[0] === 'A' ? 1 : parseInt(card) || 10);
      expect(answer.triple?.reduce((sum, card) => (sum + value(card)) % 10, 0)).toBe(
        type.startsWith('niu') ? 0 : undefined,
      );
    }),
    { numRuns: 3000 },
  );
});
