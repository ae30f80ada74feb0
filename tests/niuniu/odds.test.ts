import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { odds, resolveRules } from '../../lib/index.ts';
import { Dealer } from '../../lib/niuniu/odds/dealer.ts';
import { batch } from '../support/batch.ts';
import { dealEveryCase, games, ruleSets } from '../support/dealing.ts';
import { choose } from '../support/literal.ts';
import { refusal } from '../support/refusal.ts';
import { deckOf, JOKER, judge, spell } from '../support/rule-book.ts';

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

it.each([
  ['3s 6h 8d 4c 8s', 'gnau', 0.9510143493, 0.0014159624, 2.6761227141],
  ['big-joker 4h 5d Qc 9s', { base: 'common', jokers: 'wild' }, 0.7981534273, 0, 1.644365887],
  ['Ks Qh Td 4c 3c', { base: 'common', ties: 'every-card' }, 0.7927785916, 0, 0.9604123762],
  ['Ts 4h 5d Qc As', 'casino', 0.9592630476, 0, 2.6110864579],
  ['Ts 4h 5d Qc As', { base: 'casino', decks: 2 }, 0.9588145342, 0.0021656207, 2.614620961],
])('has the known odds for a player with %s under %j', (cards, rules, win, tie, gain) => {
  expect(odds(cards, { rules })).toMatchObject({
    headsUp: { win: expect.closeTo(win, 9), tie: expect.closeTo(tie, 9), margin: 0 },
    gainAsPlayer: expect.closeTo(gain, 9),
  });
});

it('has the known counts for a high ace with no order of suits', () => {
  const { headsUp } = odds('As Kh Td 9c 3c', { rules: { base: 'common', suitOrder: 'none', aceHigh: true } });
  expect(headsUp).toEqual({ win: 784_475 / 1_533_939, tie: 28_723 / 1_533_939, lose: 720_741 / 1_533_939, margin: 0 });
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
  ['10 4 5 Qs', { rules: 'common' }, 'missing-suit', 'every suit, or none'],
  ['10 4 5 Q', { rules: 'fancy' }, 'missing-suit', 'flush type'],
  ['Ts', { rules: 'common', seen: '2' }, 'missing-suit', 'Card 1 of seen'],
  ['10 4 5 Q', { rules: 'gnau', seen: 'A' }, 'missing-suit', 'ace of spades'],
  ['A A', { seen: 'A A A' }, 'duplicate-card', 'Card 3 of seen'],
  ['A', { opponents: 9, seen: '2 3 4' }, 'deck-too-small', '53 cards'],
  ['A', { opponents: 8, rules: { faces: false } }, 'deck-too-small', 'has 40'],
  ['A', { opponents: 0 }, 'invalid-field', 'from 1 to 9'],
  ['A', 4, 'invalid-request', 'options'],
])('refuses %s with %j', (cards, options, code, words) => {
  expect(refusal(() => odds(cards, options))).toEqual({ code, message: expect.stringContaining(words) });
});

describe('on a deck made small with seen', () => {
  const split = (cards, known) => [cards.slice(0, known), cards.slice(known)];

  it('exact odds equal those of dealing out every case', () => {
    fc.assert(
      fc.property(games(14), fc.constantFrom(4, 5), ({ rules, cards, seen }, known) => {
        const [held, rest] = split(cards, known);
        const { win, tie, lose, types, ...means } = dealEveryCase(held, rest, rules);
        const answer = odds(spell(held), { seen, rules });
        expect([answer.types, answer.headsUp]).toEqual([types, { win, tie, lose, margin: 0 }]);
        for (const [name, mean] of Object.entries(means)) expect(answer[name], name).toBeCloseTo(mean, 9);
      }),
      { numRuns: 30 },
    );
  });

  it('with fewer than four cards the types are exact, and the simulation is within its margin', () => {
    const errors = [];
    fc.assert(
      fc.property(games(11), fc.integer({ min: 0, max: 3 }), ({ rules, cards, seen }, known) => {
        const [held, rest] = split(cards, known);
        const dealt = dealEveryCase(held, rest, rules);
        const { types, headsUp, holdsTable } = odds(spell(held), { seen, rules });
        expect(types).toEqual(dealt.types);
        errors.push(
          Math.abs(headsUp.win - dealt.win) / headsUp.margin,
          Math.abs(holdsTable.probability - (1 - dealt.lose)) / holdsTable.margin,
        );
      }),
      { numRuns: 20 },
    );
    // A 95% interval misses now and then, and never by much.
    expect(errors.filter((error) => error > 1).length).toBeLessThan(errors.length * 0.15);
    expect(Math.max(...errors)).toBeLessThan(2);
  });

  it('the simulated chance of holding the table against three is that of dealing out every case', () => {
    // Wild jokers would make the literal rules too slow for this many hands.
    const tame = ruleSets.filter(({ jokers }) => jokers !== 'wild');
    fc.assert(
      fc.property(games(20, tame), ({ rules, cards, seen }) => {
        const [held, rest] = split(cards, 5);
        const { score, compare } = judge(rules);
        const own = score(held);
        const bitsOf = (hand) => sum(hand.map((card) => 1 << rest.indexOf(card)));
        const beaten = new Set([...choose(rest, 5)].filter((hand) => compare(own, score(hand)) >= 0).map(bitsOf));
        let holds = 0;
        for (const first of beaten) {
          for (const second of beaten) if ((first & second) === 0 && beaten.has(0x7fff ^ first ^ second)) holds++;
        }
        const { probability, margin } = odds(spell(held), { seen, rules, opponents: 3 }).holdsTable;
        expect(Math.abs(probability - holds / (3003 * 252))).toBeLessThan(2 * margin);
      }),
      { numRuns: 8 },
    );
  });
});

it('sums to one, keeps its margins, and gives the same answer in any order', () => {
  fc.assert(
    fc.property(games(7), fc.nat(5), fc.integer({ min: 1, max: 6 }), ({ rules, cards: deck }, known, opponents) => {
      const [cards, seen] = [spell(deck.slice(0, known)), spell(deck.slice(5))];
      const answer = odds(cards, { seen, opponents, rules });
      const { margin, ...chances } = answer.headsUp;
      expect([sum(Object.values(answer.types)), sum(Object.values(chances))]).toEqual([
        expect.closeTo(1, 12),
        expect.closeTo(1, 12),
      ]);
      expect(Math.max(margin, answer.holdsTable.margin)).toBeLessThanOrEqual(0.005);
      expect([margin === 0, 'gainAsBanker' in answer]).toEqual([known >= 4, known >= 4]);
      // Rules that are spelt another way are another game, whose answers are not remembered.
      expect(odds(cards.toReversed(), { seen: seen.toReversed(), opponents, rules: resolveRules(rules) })).toEqual(
        answer,
      );
    }),
    { numRuns: 10 },
  );
});

it('gives the same answer with suits or without, where they cannot matter', () => {
  expect(odds('Ad A 5h', { seen: 'Ah', opponents: 3 })).toEqual(odds('A A 5', { seen: 'A', opponents: 3 }));
});

it.each([
  [{ base: 'common' }, [13, 13, 4, 5], [13]],
  [{ base: 'casino', decks: 2, jokers: 'faces' }, [JOKER, 4, 5, 12], [12]],
  [{ base: 'common', faces: false }, [10, 4, 5, 1, 10], []],
])('averages over the suits under %j, when no card has one', (rules, held, seen) => {
  const deal = (ranks, deck) =>
    ranks.length === 0
      ? [[]]
      : deck
          .filter(({ rank }) => rank === ranks[0])
          .flatMap((card) =>
            deal(
              ranks.slice(1),
              deck.filter((other) => other !== card),
            ).map((rest) => [card, ...rest]),
          );
  // The suits of 4s and 5s can break no tie here, so one of each stands for all.
  const deck = deckOf(rules).filter(
    ({ rank }, at, all) => rank > 5 || all.findIndex((card) => card.rank === rank) === at,
  );
  const ask = (cards, options) =>
    odds(cards.slice(0, held.length), { ...options, rules, seen: cards.slice(held.length) });
  const answers = deal([...held, ...seen], deck).map((cards) => ask(spell(cards)));
  const mean = (figure) => expect.closeTo(sum(answers.map(figure)) / answers.length, 12);

  const bare = [...held, ...seen].map((rank) => rank % JOKER);
  expect(ask(bare)).toMatchObject({
    headsUp: { win: mean(({ headsUp }) => headsUp.win), tie: mean(({ headsUp }) => headsUp.tie), margin: 0 },
    gainAsPlayer: mean(({ gainAsPlayer }) => gainAsPlayer),
  });
});

it('averages over the suits in a simulation too', () => {
  const rules = { base: 'common', specials: [] };
  const suited = [...'shcd'].map(
    (suit) => odds(`2s 3s 4s 8h K${suit}`, { rules, opponents: 2 }).holdsTable.probability,
  );
  const [bare, each] = [odds('2 3 4 8 K', { rules, opponents: 2 }).holdsTable, suited.toSorted()];
  expect(each.at(-1) - each[0]).toBeGreaterThan(4 * bare.margin);
  expect(Math.abs(bare.probability - sum(suited) / 4)).toBeLessThan(2 * bare.margin);
});

it.each(['10 4 5 Q', '10 4'])('leaves out holdsTable for %s when asked to, and changes nothing else', (cards) => {
  const { holdsTable, ...others } = odds(cards, { opponents: 3 });
  expect([odds(cards, { opponents: 3, holdsTable: false }), holdsTable.margin > 0]).toStrictEqual([others, true]);
});

it('gives a repeated question the same answer, whatever a caller did to the last', () => {
  const options = { rules: 'common', opponents: 2, seen: '2 3' };
  const first = odds('K K 4 5', options);
  const copy = structuredClone(first);
  first.headsUp.win = 0;
  expect(odds('5 13 4 k', { ...options, seen: '3 2' })).toStrictEqual(copy);
  for (const change of [{ rules: 'casino' }, { opponents: 3 }, { seen: '2' }, { holdsTable: false }]) {
    expect(odds('K K 4 5', { ...options, ...change })).not.toEqual(copy);
  }
  expect(odds('K K 4', { ...options, seen: '5 2 3' })).not.toEqual(copy);
});

it('deals no hands for a file of lines, and still refuses its bad rows', async () => {
  const deals = vi.spyOn(Dealer.prototype, 'deal');
  const { lines } = await batch('odds', '10 4 5 K\n7 7\n7s 7s\n', { opponents: 5 });
  expect([lines, deals.mock.calls.length]).toEqual([['bank', 'none', expect.stringContaining('is there twice')], 0]);
  deals.mockRestore();
});

it('answers files of lines and tables', async () => {
  expect((await batch('odds', '10 4 5 Q\nA 2 4 Q K\n', { opponents: 9, holdsTable: false })).lines).toEqual([
    'bank',
    'pass',
  ]);
  const [headings, cells] = (await batch('odds', 'cards\n10 4 5 Q\n')).lines.map((line) => line.split(','));
  const { headsUp, gainAsBanker } = odds('10 4 5 Q');
  expect(Object.fromEntries(headings.map((name, at) => [name, Number(cells[at])]))).toMatchObject({
    ...headsUp,
    gainAsBanker,
    'niu-niu': 4 / 48,
    bomb: 0,
  });
});
