import fc from 'fast-check';
import { expect, it } from 'vitest';
import { showdown } from '../../lib/index.ts';
import { decks, judge, ruleSets, spell } from '../support/dealing.ts';
import { refusal } from '../support/refusal.ts';

const against = (banker, cards, rules) => showdown({ banker, players: [{ cards }], rules });

it('settles a table', () => {
  expect(showdown({ banker: 'A 9 J Q K', players: [{ cards: '2 9 J Q K', stake: 10 }] })).toEqual({
    banker: { type: 'niu-niu', net: 10, holdsTable: true },
    players: [{ type: 'niu-1', result: 'lose', decidedBy: 'type', net: -10 }],
  });
});

it.each([
  ['2 2 2 2 K', '9 9 9 9 3', 'common', 'win', 'high-card', 6],
  ['2 2 2 2 K', '9 9 9 9 3', 'classic', 'lose', 'banker', -1],
  ['3s 3h 3c Ks Kh', '4s 4h 4c 5s 5h', 'fancy', 'win', 'high-card', 7],
  ['A 9 J Q Kh', '2 8 J Q Ks', 'common', 'win', 'high-card', 4],
  ['A 9 J Q Kh', '2 8 J Q Ks', { base: 'common', suitOrder: 'hscd' }, 'lose', 'high-card', -4],
  ['A 9 J Q K', '2 9 J Q K', { multipliers: { 'niu-niu': 0 } }, 'lose', 'type', 0],
])('against %s, %s under %j has the result %s', (banker, cards, rules, result, decidedBy, net) => {
  expect(against(banker, cards, rules).players[0]).toMatchObject({ result, decidedBy, net });
});

const player = (cards, stake) => ({ cards, stake });
const HUGE = Number.MAX_SAFE_INTEGER;

it.each([
  [[player('2 8 J Q K')], 'common', 'missing-suit', 'only a suit can decide'],
  [[player('2 8 J Q')], 'classic', 'wrong-card-count', 'of player 1'],
  [[player('2 8 K K K'), player('3 4 5 6 K')], 'classic', 'duplicate-card', 'Card 5 of player 2'],
  [[], 'classic', 'invalid-field', '1 to 9 players'],
  [Array(10).fill(player('2 3 4 5 6')), 'classic', 'invalid-field', 'a list of 10'],
  [Array(8).fill(player('2 3 4 5 6')), { faces: false }, 'deck-too-small', '45 cards, and the deck has 40'],
  [[player('2 3 4 5 6', 1.5)], 'classic', 'invalid-field', '"players[0].stake"'],
  [[player('2 3 4 5 7', HUGE)], 'common', 'payout-too-large', 'player 1'],
  [[player('2 3 4 5 7', HUGE), player('2 3 4 5 7', 1)], 'classic', 'payout-too-large', 'the banker'],
])('refuses the players %j', (players, rules, code, words) => {
  expect(refusal(() => showdown({ banker: 'A 9 J Q K', players, rules }))).toEqual({
    code,
    message: expect.stringContaining(words),
  });
});

it('follows the literal rules, sums to zero, and ignores the order of cards and players', () => {
  fc.assert(
    fc.property(
      decks(20),
      fc.array(fc.integer({ min: 1, max: 1e9 }), { minLength: 1, maxLength: 3 }),
      ruleSets,
      (deck, stakes, rules) => {
        const { score, compare } = judge(rules);
        const handAt = (seat) => deck.slice(seat * 5, seat * 5 + 5);
        const players = stakes.map((stake, index) => player(spell(handAt(index + 1)), stake));
        const answer = showdown({ banker: spell(handAt(0)), players, rules });

        const nets = stakes.map((stake, index) => {
          const [own, bank] = [score(handAt(index + 1)), score(handAt(0))];
          return stake * (compare(own, bank) > 0 ? own.pays : -bank.pays);
        });
        expect(answer.players.map(({ net }) => net)).toEqual(nets);
        expect(nets.reduce((sum, net) => sum + net, answer.banker.net)).toBe(0);
        expect(answer.banker.holdsTable).toBe(nets.every((net) => net < 0));

        const reversed = players.map(({ cards, stake }) => player(cards.toReversed(), stake)).reverse();
        expect(showdown({ banker: spell(handAt(0)).reverse(), players: reversed, rules })).toEqual({
          ...answer,
          players: answer.players.toReversed(),
        });
      },
    ),
    { numRuns: 2000 },
  );
});
