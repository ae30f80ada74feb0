import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { odds } from '../../lib/index.ts';
import { dealEveryCase, DECK, decks, judge, ruleSets, spell } from '../support/dealing.ts';
import { choose } from '../support/literal.ts';
import { refusal } from '../support/refusal.ts';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const each = (digits, count) => Object.fromEntries(digits.map((digit) => [`niu-${digit}`, count]));

const PLAIN = {
  'no-niu': 870_984,
  ...each([1, 3, 7, 9], 171_288),
  ...each([2, 4, 6, 8], 168_072),
  'niu-5': 177_408,
  'niu-niu': 190_976,
  'five-small': 776,
};

it.each([
  ['classic', { ...PLAIN, bomb: 584, 'five-flower': 792 }],
  ['common', { ...PLAIN, bomb: 608, 'five-flower': 768 }],
  [
    'fancy',
    {
      'no-niu': 864_300,
      ...each([1, 7, 9], 169_884),
      'niu-3': 170_904,
      ...each([2, 4, 6, 8], 167_476),
      'niu-5': 174_876,
      'niu-niu': 188_296,
      bomb: 608,
      'five-flower': 624,
      'five-small': 776,
      straight: 10_200,
      flush: 5108,
      'full-house': 3672,
      'straight-flush': 40,
    },
  ],
])('has the known counts among all 2,598,960 hands under %s', (rules, counts) => {
  expect(odds([], { rules }).types).toEqual(
    Object.fromEntries(Object.entries(counts).map(([type, count]) => [type, count / 2_598_960])),
  );
});

it.each([
  ['10 4 5 Q', 'classic', 0.411638191, 0.1966743245, 0.2166250309],
  ['Ts 4h 5d Qc', 'common', 0.5096870703, 0, 0.3918737153],
  ['Ts 4h 5d Qc', 'fancy', 0.5058627114, 0, 0.3498371947],
])('has the known odds for %s under %s', (cards, rules, win, tie, gain) => {
  expect(odds(cards, { rules })).toMatchObject({
    headsUp: { win: expect.closeTo(win, 9), tie: expect.closeTo(tie, 9), margin: 0 },
    holdsTable: { probability: expect.closeTo(win + tie, 9), margin: 0 },
    gainAsBanker: expect.closeTo(gain, 9),
  });
});

it('draws the fifth card from a real deck', () => {
  expect([odds('10 4 5 Q').expectedPoints, odds('A 2 2 2').expectedPoints]).toEqual([
    404 / 48,
    expect.closeTo(10.583, 3),
  ]);
  expect(odds([], { rules: { faces: false } }).types['five-small']).toBe(776 / 658_008);
});

it.each([
  ['10 4 5 Q', { opponents: 4 }, 'bank'],
  ['A 2 4 Q K', { opponents: 9, rules: { specials: [] } }, 'pass'],
  ['Ts 4h 5d Qc', { rules: 'common' }, 'either'],
  ['10 4 5', {}, undefined],
])('advises on %s with %j: %s', (cards, options, advice) => expect(odds(cards, options).advice).toBe(advice));

it.each([
  ['A 2 3 4 5 6', {}, 'wrong-card-count', 'at most 5'],
  ['10 4 5 Q', { rules: 'common' }, 'missing-suit', 'break ties'],
  ['Ts', { rules: 'common', seen: '2' }, 'missing-suit', 'Card 1 of seen'],
  ['A A', { seen: 'A A A' }, 'duplicate-card', 'Card 3 of seen'],
  ['A', { opponents: 9, seen: '2 3 4' }, 'deck-too-small', '53 cards'],
  ['A', { opponents: 8, rules: { faces: false } }, 'deck-too-small', 'has 40'],
  ['A', { opponents: 0 }, 'invalid-field', 'from 1 to 9'],
  ['A', 4, 'invalid-request', 'options'],
])('refuses %s with %j', (cards, options, code, words) => {
  expect(refusal(() => odds(cards, options))).toEqual({ code, message: expect.stringContaining(words) });
});

describe('on a deck made small with seen', () => {
  const split = (deck, known) => ({
    held: deck.slice(0, known),
    rest: deck.slice(known),
    seen: spell(DECK.filter((card) => !deck.includes(card))),
  });

  it('exact odds equal those of dealing out every case', () => {
    fc.assert(
      fc.property(decks(16), fc.constantFrom(4, 5), ruleSets, (deck, known, rules) => {
        const { held, rest, seen } = split(deck, known);
        const { win, tie, lose, ...dealt } = dealEveryCase(held, rest, rules);
        const answer = odds(spell(held), { seen, rules });
        expect(answer).toMatchObject({ ...dealt, headsUp: { win, tie, lose, margin: 0 } });
        expect(answer.types).toEqual(dealt.types);
      }),
      { numRuns: 150 },
    );
  });

  it('with fewer than four cards the types are exact, and the simulation is within its margin', () => {
    const errors = [];
    fc.assert(
      fc.property(decks(12), fc.integer({ min: 0, max: 3 }), ruleSets, (deck, known, rules) => {
        const { held, rest, seen } = split(deck, known);
        const dealt = dealEveryCase(held, rest, rules);
        const { types, headsUp, holdsTable } = odds(spell(held), { seen, rules });
        expect(types).toEqual(dealt.types);
        errors.push(
          Math.abs(headsUp.win - dealt.win) / headsUp.margin,
          Math.abs(holdsTable.probability - (1 - dealt.lose)) / holdsTable.margin,
        );
      }),
      { numRuns: 40 },
    );
    // A 95% interval misses now and then, and never by much.
    expect(errors.filter((error) => error > 1).length).toBeLessThan(errors.length * 0.15);
    expect(Math.max(...errors)).toBeLessThan(2);
  });

  it('the simulated chance of holding the table against two is that of dealing out every case', () => {
    fc.assert(
      fc.property(decks(15), ruleSets, (deck, rules) => {
        const { held, rest, seen } = split(deck, 4);
        const { score, compare } = judge(rules);
        const holds = rest.flatMap((fifth) => {
          const own = score([...held, fifth]);
          const left = rest.filter((card) => card !== fifth);
          return [...choose(left, 5)].map((first) =>
            [first, left.filter((card) => !first.includes(card))].every((cards) => compare(own, score(cards)) >= 0),
          );
        });
        const { probability, margin } = odds(spell(held), { seen, rules, opponents: 2 }).holdsTable;
        expect(Math.abs(probability - holds.filter(Boolean).length / holds.length)).toBeLessThan(2 * margin);
      }),
      { numRuns: 15 },
    );
  });
});

it('sums to one, keeps its margins, and gives the same answer in any order', () => {
  fc.assert(
    fc.property(decks(7), fc.nat(5), fc.integer({ min: 1, max: 9 }), ruleSets, (deck, known, opponents, rules) => {
      const [cards, seen] = [spell(deck.slice(0, known)), spell(deck.slice(5))];
      const answer = odds(cards, { seen, opponents, rules });
      const { margin, ...chances } = answer.headsUp;
      expect([sum(Object.values(answer.types)), sum(Object.values(chances))]).toEqual([
        expect.closeTo(1, 12),
        expect.closeTo(1, 12),
      ]);
      expect(Math.max(margin, answer.holdsTable.margin)).toBeLessThanOrEqual(0.005);
      expect([margin === 0, 'gainAsBanker' in answer]).toEqual([known >= 4, known >= 4]);
      expect(odds(cards.toReversed(), { seen: seen.toReversed(), opponents, rules })).toEqual(answer);
    }),
    { numRuns: 40 },
  );
});

it('gives the same answer with suits or without, where they cannot matter', () => {
  expect(odds('Ad A 5h', { seen: 'Ah', opponents: 3 })).toEqual(odds('A A 5', { seen: 'A', opponents: 3 }));
});
