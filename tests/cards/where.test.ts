import { expect, it } from 'vitest';
import { checkStraight, compareHands, draw, evaluateHand, odds, pot, showdown } from '../../lib/index.ts';
import { batch } from '../support/batch.ts';

function whereOf(call) {
  try {
    return { answered: call() };
  } catch (error) {
    return error.where;
  }
}

const round = (changes) => () => showdown({ banker: 'A 9 J Q K', players: [{ cards: '2 8 J Q K' }], ...changes });
const second = (player) => round({ players: [{ cards: '2 3 4 5 7' }, { cards: '2 8 J Q K', ...player }] });
const HUGE = Number.MAX_SAFE_INTEGER;

it.each([
  [() => evaluateHand('A 9 1O 3 4'), { field: 'cards', card: 3, text: '1O' }],
  [() => evaluateHand([1, 2, 3, 4, 14]), { field: 'cards', card: 5, text: '14' }],
  [() => evaluateHand('♠A 黑桃A 2 3 4'), { field: 'cards', card: 2, text: '黑桃A' }],
  [() => evaluateHand([{ rank: 'x' }]), { field: 'cards', card: 1 }],
  [() => evaluateHand('A 2'), { field: 'cards' }],
  [() => evaluateHand([1, 1, 2, 3, 4], { cardIds: 'hex' }), { field: 'cards', card: 2, text: '1' }],
  [() => evaluateHand('0x99', { cardIds: 'hex' }), { field: 'cards', card: 1, text: '0x99' }],
  [() => evaluateHand('a', { cardIds: { a: 'Zz' } }), { field: 'cardIds', text: 'Zz' }],
  [() => evaluateHand('A', { rules: { decks: 9 } }), { field: 'rules.decks', text: '9' }],
  [() => evaluateHand('A', { rule: 'gnau' }), { field: 'rule' }],
  [() => evaluateHand('x'.repeat(9000)), { field: 'cards', card: 1, text: 'x'.repeat(200) }],
  [() => compareHands('A 2 3 4 5', 'A 2 x'), { field: 'b', card: 3, text: 'x' }],
  [() => checkStraight('3h 4', { sameSuit: true }), { field: 'cards', card: 2, text: '4' }],
  [() => checkStraight('3', { wild: ['2', 'Jh'] }), { field: 'wild', card: 2, text: 'Jh' }],
  [() => draw('As', { seen: '2 as' }), { field: 'seen', card: 2, text: 'as' }],
  [() => odds('10 4 5 Q', { rules: 'gnau', seen: '2 a' }), { field: 'seen', card: 2, text: 'a' }],
  [round({ banker: 'A 9 J Q' }), { field: 'cards', seat: 'banker' }],
  [round({ banker: { cards: 'A', balance: -1 } }), { field: 'balance', seat: 'banker', text: '-1' }],
  [round({ rules: 'common' }), { field: 'cards', seat: 'banker', card: 5, text: 'K' }],
  [round({ players: [] }), { field: 'players' }],
  [round({ players: [null] }), { field: 'players', seat: 1, text: 'null' }],
  [second({ stake: 1.5 }), { field: 'stake', seat: 2, text: '1.5' }],
  [second({ stak: 1 }), { field: 'stak', seat: 2 }],
  [second({ cards: '2 8 J Q *' }), { field: 'cards', seat: 2, card: 5, text: '*' }],
  [round({ players: [{ cards: '2 3 4 5 7', stake: HUGE }], bid: 2 }), { seat: 1 }],
  [() => pot({ players: [{ cards: 'A 2 3 4 5' }, {}] }), { field: 'cards', seat: 2 }],
  [() => showdown([]), undefined],
])('says where refusal %# lies', (call, where) => expect(whereOf(call)).toStrictEqual(where));

it('says so in the error of a JSON row', async () => {
  const { lines } = await batch('hand', '{"cards": "A 9 1O 3 4"}\n');
  expect(JSON.parse(lines[0]).error.where).toEqual({ field: 'cards', card: 3, text: '1O' });
});
