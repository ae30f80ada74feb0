import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseHand } from '../../lib/cards/parse.ts';
import { compareHands, evaluateHand } from '../../lib/index.ts';
import { games } from '../support/dealing.ts';
import { refusal } from '../support/refusal.ts';
import { JOKER, judge, makesNiu, spell, totalsOf } from '../support/rule-book.ts';

const WILD = { base: 'common', jokers: 'wild' };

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
  ['3 6 8 4 8', 'gnau', { type: 'double', multiplier: 3, triple: ['3', '4', '6'], pair: ['8', '8'] }],
  ['As Kd 3h 3c 4d', 'gnau', { type: 'tonku', chineseName: '牛冬菇', pair: ['As', 'Kd'] }],
  ['Ah Kd 3h 3c 4d', 'gnau', { type: 'niu-7' }],
  ['7 7 7 2 3', 'gnau', { type: 'niu-9' }],
  ['joker joker 2 5 9', WILD, { type: 'niu-niu' }],
  ['joker 9 9 9 2', WILD, { type: 'bomb', jokersAs: ['9'] }],
  ['* Ah 9d K Q', { base: 'gnau', jokers: 'wild' }, { type: 'tonku', pair: ['joker', 'Q'], jokersAs: ['As'] }],
  ['* * * * *', { base: 'fancy', jokers: 'wild', decks: 3 }, { type: 'straight-flush' }],
  ['joker J J J K', { base: 'common', jokers: 'faces' }, { type: 'five-flower' }],
  ['7 7 7 7 7', { decks: 2 }, { type: 'bomb' }],
  ['2 3 4 5 6', { base: 'common', specials: ['straight'] }, { type: 'straight', multiplier: 4 }],
  ['K K K K 2', { multipliers: { 'niu-niu': 3 } }, { type: 'bomb', multiplier: 3 }],
  ['3 4 5 9 10', { runs: true }, { type: 'niu-9', triple: ['3', '4', '5'] }],
  ['Q K A 4 4', { runs: true }, { type: 'niu-8' }],
  ['K A 2 4 2', { runs: true }, { type: 'no-niu' }],
  ['Q K * A 3', { runs: true, jokers: 'faces' }, { type: 'niu-4' }],
  ['5 4 3 2 A', { specials: ['dragon'] }, { type: 'dragon', chineseName: '一条龙' }],
  ['7 7 7 7 2', { specials: ['trips'] }, { type: 'trips', chineseName: '三条' }],
  // No suits could make a flush or a tonku of these.
  ['9 9 2 3 4', 'fancy', { type: 'niu-7' }],
  ['As 2h 3 4 5', 'fancy', { type: 'straight' }],
  ['A 9 Q 3 4', 'gnau', { type: 'niu-niu' }],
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
  ['A 2 3 4 5', 7, 'invalid-field', 'not 7'],
  ['A 2 3 4 5', { base: 'vegas' }, 'invalid-field', '"rules.base"'],
  ['A 2 3 4 5', { joker: true }, 'unknown-field', '"rules.joker"'],
  ['* * * 4 5', WILD, 'duplicate-card', 'Card 3, "*", is a third joker'],
  ['大王 大王 3 4 5', WILD, 'duplicate-card', 'Card 2, "大王", is there twice'],
  ['As As As 4 5', { decks: 2 }, 'duplicate-card', '2 decks have only 2'],
  ['* * * * *', { ...WILD, decks: 2 }, 'duplicate-card', '2 decks have only 4'],
  ['A 2 3 4 14', WILD, 'rank-out-of-range', 'above 13'],
  ['A K 3 3 4', 'gnau', 'missing-suit', 'ace of spades'],
  ['A 2 3 4 5', { specials: ['bomb', 'niu-1'] }, 'invalid-field', '"rules.specials[1]"'],
  ['A 2 3 4 5', { specials: ['bomb', 'bomb'] }, 'invalid-field', 'not yet in the list'],
  ['A 2 3 4 5', { multipliers: { royal: 2 } }, 'unknown-field', '"rules.multipliers.royal"'],
  ['A 2 3 4 5', { multipliers: { bomb: -1 } }, 'invalid-field', 'at least 0, not -1'],
  ['A 2 3 4 5', { points: { bomb: Infinity } }, 'invalid-field', '"rules.points.bomb"'],
  ['A 2 3 4 5', { suitOrder: 'sshc' }, 'invalid-field', 'once each'],
])('refuses %s under %j', (cards, rules, code, words) => {
  expect(refusal(() => evaluateHand(cards, { rules }))).toEqual({ code, message: expect.stringContaining(words) });
});

const toCards = (names) =>
  parseHand(names).map(({ rank, suit, joker }) => ({ rank: rank || JOKER, suit: suit ?? joker }));

it('agrees with the literal rules in any order, and shows a split and jokers that bear it out', () => {
  fc.assert(
    fc.property(games(5), ({ rules, cards }) => {
      const book = judge(rules);
      const { type, pays, points } = book.score(cards);
      const answer = evaluateHand(spell(cards), { rules });
      expect(answer).toMatchObject({ type, multiplier: pays, points });

      const jokers = book.rules.jokers === 'wild' ? cards.filter(({ rank }) => rank === JOKER) : [];
      const standIns = toCards(answer.jokersAs ?? []);
      expect(book.typeOf([...cards.filter((card) => !jokers.includes(card)), ...standIns]).type).toBe(type);
      if (jokers.length < 2) expect(evaluateHand(spell(cards).reverse(), { rules })).toEqual(answer);

      expect('triple' in answer).toBe(/^niu|double|tonku/.test(type));
      if (!answer.triple) return;
      const shown = toCards([...answer.triple, ...answer.pair]);
      expect(spell(shown).sort()).toEqual(spell(cards).sort());
      if (standIns.length > 0) expect(shown.filter(({ rank }) => rank === JOKER)).toEqual(jokers);

      const played = shown.map((card) => (card.rank === JOKER ? (standIns.shift() ?? card) : card));
      const [low, high] = played.slice(3);
      expect(makesNiu(played.slice(0, 3), book.rules)).toBe(true);
      if (type === 'double') expect(low.rank).toBe(high.rank);
      else if (type === 'tonku') expect([low, high.rank > 10]).toEqual([{ rank: 1, suit: 's' }, true]);
      else if (type === 'any-tonku') expect([low.rank, high.rank > 10]).toEqual([1, true]);
      else expect(totalsOf([low, high], book.rules).map((total) => `niu-${total % 10 || 'niu'}`)).toContain(type);
    }),
    { numRuns: 1200 },
  );
});

it('compares hands as the literal rules do', () => {
  fc.assert(
    fc.property(games(7), ({ rules, cards }) => {
      // Hands that share cards are often close.
      const [a, b] = [cards.slice(0, 5), cards.slice(2)];
      const { score, compare } = judge(rules);
      expect(compareHands(spell(a), spell(b), { rules })).toBe(compare(score(a), score(b)));
    }),
    { numRuns: 800 },
  );
});
