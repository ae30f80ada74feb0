import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evaluateHand, odds, showdown, strategy } from '../../lib/index.ts';
import { refusal } from '../support/refusal.ts';
import { deckOf, judge, spell } from '../support/rule-book.ts';

const GNAU = { rules: 'gnau' };

it.each([
  ['Ah Ad Ac A K', 'gnau', { type: 'tonku', triple: ['Ah', 'Ac', 'Ad'], pair: ['A', 'K'] }],
  ['A A A A K', 'gnau', { type: 'tonku', pair: ['A', 'K'] }],
  ['Ah Ad Ac A *', { base: 'gnau', jokers: 'wild' }, { type: 'tonku', pair: ['A', 'joker'] }],
  ['A 9 K Q *', { base: 'gnau', jokers: 'wild' }, { type: 'tonku', triple: ['A', '9', 'K'], jokersAs: ['As'] }],
])('answers %s, whose missing suits leave no doubt under %j', (cards, rules, expected) => {
  expect(evaluateHand(cards, { rules })).toMatchObject(expected);
});

it('knows a flush by the suits that other seats hold', () => {
  const players = [{ cards: '2h 4h 5 9h Kh' }];
  expect(showdown({ banker: '5s 5c 5d 2 3', players, rules: 'fancy' }).players[0].type).toBe('flush');
});

it('lets two kings with no suit beat the king of clubs, since one of them must be higher', () => {
  const players = [{ cards: '2 8 J K K' }];
  expect(showdown({ banker: 'A 9 J Q Kc', players, rules: 'common' }).players[0].result).toBe('win');
});

it('asks for no suit in odds when none breaks a tie', () => {
  const options = { rules: { base: 'common', suitOrder: 'none' } };
  expect(odds('10 4 5 Qs', options)).toEqual(odds('10 4 5 Q', options));
});

it('gives odds and advice for suits that the deck leaves no doubt of', () => {
  expect(odds('Ah Ad Ac A', GNAU)).toEqual(odds('Ah Ad Ac As', GNAU));
  expect(odds('A 3 4 K', { ...GNAU, seen: 'As' })).toEqual(odds('Ah 3 4 K', { ...GNAU, seen: 'As' }));
  const kings = { rules: 'common', seen: 'Kh Kc Kd' };
  expect(odds('2s 8s Js K', kings)).toEqual(odds('2s 8s Js Ks', kings));
  expect(refusal(() => odds('Ah Ad A', { ...GNAU, seen: 'A' })).code).toBe('missing-suit');

  const terms = { ...GNAU, bids: [1], stakes: [1] };
  expect(strategy('A A A A', terms)).toEqual(strategy('Ah Ad Ac As', terms));
});

/** Every way to give the `hidden` cards suits from `deck`. */
function* suitings(cards, hidden, deck) {
  if (hidden.length === 0) yield cards;
  for (const other of deck.filter(({ rank }) => rank === cards[hidden[0]]?.rank)) {
    const rest = deck.filter((card) => card !== other);
    yield* suitings(cards.with(hidden[0], other), hidden.slice(1), rest);
  }
}

it('settles a round just when every choice of the missing suits gives the same types and winner', () => {
  const rules = fc.record({
    base: fc.constant('common'),
    specials: fc.subarray(['tonku', 'flush']),
    decks: fc.constantFrom(1, 1, 2),
    suitOrder: fc.constantFrom('shcd', 'dchs', 'none'),
    aceHigh: fc.boolean(),
    noNiuLoses: fc.boolean(),
  });
  const parts = [({ rank }) => [1, 10, 13].includes(rank), ({ rank, suit }) => rank === 13 || suit === 'h'];
  const deals = fc.tuple(rules, fc.constantFrom(...parts)).chain(([ruleSet, isInPart]) => {
    const deck = deckOf(ruleSet);
    const dealt = fc.shuffledSubarray(deck.filter(isInPart), { minLength: 10, maxLength: 10 });
    return dealt.map((cards) => ({ ruleSet, deck, cards }));
  });
  const places = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], { minLength: 1, maxLength: 3 });

  const counts = { answered: 0, refused: 0 };
  fc.assert(
    fc.property(deals, places, ({ ruleSet, deck, cards }, hidden) => {
      const { score, settle: leadOf } = judge(ruleSet);
      const unknown = deck.filter((card) => !cards.includes(card) || hidden.includes(cards.indexOf(card)));
      const outcomes = [...suitings(cards, hidden, unknown)].map((all) => {
        const [bank, own] = [score(all.slice(0, 5)), score(all.slice(5))];
        return [bank.type, own.type, ['lose', 'push', 'win'][leadOf(own, bank) + 1]].join();
      });

      const given = spell(cards).map((card, at) => (hidden.includes(at) ? cards[at].rank : card));
      const settle = () =>
        showdown({ banker: given.slice(0, 5), players: [{ cards: given.slice(5) }], rules: ruleSet });
      const isSure = new Set(outcomes).size === 1;
      counts[isSure ? 'answered' : 'refused']++;
      if (!isSure) return void expect(refusal(settle).code).toBe('missing-suit');
      const { banker, players } = settle();
      expect([banker.type, players[0].type, players[0].result].join()).toBe(outcomes[0]);
    }),
    { numRuns: 600 },
  );
  expect(Math.min(counts.answered, counts.refused)).toBeGreaterThan(20);
});
