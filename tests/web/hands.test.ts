import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatCard } from '../../lib/cards/card.ts';
import { parseHand } from '../../lib/cards/parse.ts';
import { evaluateHand, expectedPoints, odds, resolveRules } from '../../lib/index.ts';
import { planOf } from '../../web/logic/advice.ts';
import { attempt } from '../../web/logic/attempt.ts';
import { canDeal, keysOf, niuNiuDeck, readHand, straightDeck } from '../../web/logic/cards.ts';
import { cardsForOdds, classicExpectation, prospectsOf } from '../../web/logic/fifth-card.ts';
import { layOut } from '../../web/logic/layout.ts';
import { START } from '../../web/logic/link.ts';
import { judgeRun } from '../../web/logic/run.ts';
import { games } from '../support/dealing.ts';
import { range } from '../support/literal.ts';
import { spell } from '../support/rule-book.ts';

const laidOut = (text, rules) => layOut(parseHand(text), evaluateHand(text, { rules }), resolveRules(rules));
const fifthsOf = (text, rules) =>
  Object.fromEntries(
    prospectsOf(parseHand(text), rules).types.map(({ type, fifths }) => [type, fifths.map(formatCard).join(' ')]),
  );

describe('the pad', () => {
  it('has a key for each rank of the deck', () => {
    const keys = (suit, deck) => keysOf(suit, deck).map(formatCard).slice(9).join(' ');
    expect(keys(undefined, niuNiuDeck('fancy'))).toBe('10 J Q K');
    expect(keys('h', niuNiuDeck({ faces: false, jokers: 'wild' }))).toBe('10h big-joker');
    expect(keys(undefined, straightDeck(2))).toBe('10 J Q K joker');
  });

  it('counts cards without suits, and the jokers of the pack', () => {
    expect(canDeal(straightDeck(0), parseHand('7 7 7 7 7h'))).toBe(false);
    expect([2, 3].map((jokers) => canDeal(straightDeck(jokers), parseHand('* 大王 *')))).toEqual([false, true]);
  });

  it.each([
    ['10 4 5 15', 'rank-out-of-range', 0],
    ['A A 2 3 1O', 'invalid-card', 0],
    ['A 2 3 4 5 6', 'wrong-card-count', 0],
    ['9s 9s 3 4', 'duplicate-card', 4],
  ])('refuses the text %s', (text, code, shown) => {
    const { cards, refusal } = readHand(text, 5, niuNiuDeck('common'));
    expect([refusal.code, cards.length]).toEqual([code, shown]);
  });
});

describe('the fifth card', () => {
  it('is listed by what it makes, with a suit only where one differs', () => {
    expect(fifthsOf('10 4 5 Q', 'common')).toEqual({
      'niu-niu': 'A',
      'niu-9': '10 J Q K',
      'niu-5': '6',
      'niu-4': '5',
      'no-niu': '2 3 4 7 8 9',
    });
    expect(fifthsOf('K 2 8 Q', 'gnau')).toMatchObject({ tonku: 'As', 'niu-1': 'A' });
  });

  it('has the chances that odds gives, with suits or for any ranks that need none', () => {
    fc.assert(
      fc.property(games(4), ({ rules, cards: held }) => {
        const cards = parseHand(spell(held));
        const { types, expectedPoints } = odds(cardsForOdds(cards, rules), { rules });
        const ofRanks = attempt(() =>
          prospectsOf(
            cards.map(({ rank }) => ({ rank })),
            rules,
          ),
        );
        if (ofRanks.refusal)
          expect(ofRanks.refusal).toMatchObject({
            code: 'missing-suit',
            where: { card: expect.toBeOneOf([1, 2, 3, 4]) },
          });
        for (const prospects of [prospectsOf(cards, rules), ofRanks.answer].filter(Boolean)) {
          expect(prospects.types.map(({ type, chance }) => [type, chance])).toEqual(
            Object.entries(types).map(([type, chance]) => [type, expect.closeTo(chance, 9)]),
          );
          expect(prospects.expectedPoints).toBeCloseTo(expectedPoints, 9);
        }
      }),
      { numRuns: 12 },
    );
  });

  it('gets odds without suits when only some are given', () => {
    expect(cardsForOdds(parseHand('10s 4 5 Q'), 'common')).toEqual(['10', '4', '5', 'Q']);
  });
});

describe('the layout', () => {
  it('has the split, and knows where each card came from', () => {
    expect(laidOut('A * 9 3 4', { jokers: 'wild' })).toMatchObject([
      [{ index: 3 }, { index: 1, countsAs: { rank: 3 } }, { index: 4 }],
      [{ index: 0 }, { index: 2 }],
    ]);
  });

  it('shows threes and sixes as what makes the sums come out', () => {
    const rules = { swap: true, specials: [] };
    const hands = fc.array(fc.constantFrom(1, 3, 3, 4, 6, 6, 7, 8, 13), { minLength: 5, maxLength: 5 });
    fc.assert(
      fc.property(hands, (ranks) => {
        const { answer } = attempt(() => evaluateHand(ranks, { rules }));
        fc.pre(answer?.triple !== undefined);
        const sums = laidOut(ranks, rules).map(
          (group) => group.reduce((sum, { card, countsAs = card }) => sum + Math.min(countsAs.rank, 10), 0) % 10,
        );
        expect(sums).toEqual([0, Number(answer.type.slice(4)) || 0]);
      }),
    );
    expect(
      laidOut('6 6 6 K 9', 'gnau')
        .flat()
        .filter(({ countsAs }) => countsAs),
    ).toEqual([]);
  });
});

it.each([
  [
    '8 * 4 5 7 K',
    { run: [{ index: 2 }, {}, { index: 1, countsAs: { rank: 6 } }, {}, { index: 0 }], others: [{ index: 5 }] },
  ],
  ['4 5 7 *', { reason: 'too-short', outs: [0, 3, 6, 8], probability: 0.26, draws: 1 }],
  ['2 2 3', { reason: 'pair', probability: 0 }],
  ['2 3 4 5 5 5', { reason: 'pair' }],
  ['2 3 4 5 5 9', { reason: 'gap' }],
  ['4 5 6 7 7', { reason: 'pair', outs: [0, 3, 8] }],
])('judges the run in %s', (hand, verdict) => expect(judgeRun(hand, START)).toMatchObject(verdict));

it('gives one bid, and for each other its cost and the stakes against the bankers whom it can meet', () => {
  const advice = {
    bids: [0, 0, 0.7, 0.3].map((chance, bid) => ({ bid, chance, gain: [-3, -2.015625, -2, -2.125][bid] })),
    stakes: [5, 5, 5, 1].map((stake, bankerBid) => ({ bankerBid, stake })),
  };
  const raising = (...against) => ({ stake: 1, raise: { stake: 5, against } });
  expect(planOf(advice, 5)).toEqual({
    bid: 2,
    gain: -2,
    ...raising(2),
    others: [
      { bid: 0, cost: 1, isGood: false, ...raising(0, 1, 2) },
      { bid: 1, cost: 0.015625, isGood: true, ...raising(1, 2) },
      { bid: 3, cost: 0.125, isGood: true, stake: 1 },
    ],
  });
});

it('gives the expectation of the library for every four ranks', () => {
  const ranks = range(1, 13);
  const hands = ranks.flatMap((a) =>
    range(a, 13).flatMap((b) => range(b, 13).flatMap((c) => range(c, 13).map((d) => [a, b, c, d]))),
  );
  expect(hands.map((hand) => classicExpectation(parseHand(hand)))).toEqual(hands.map((hand) => expectedPoints(hand)));
});

it('takes one big and one small joker from a pack with two', () => {
  const refusalOf = (text, jokers) => attempt(() => judgeRun(text, { ace: 'low', jokers, length: 5 })).refusal?.code;
  expect([refusalOf('大王 小王 3', 2), refusalOf('大王 大王 3', 2), refusalOf('大王 大王 3', 4)]).toEqual([
    undefined,
    'duplicate-card',
    undefined,
  ]);
});
