import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { expectedPoints } from '../../lib/index.ts';
import { ALL_FOUR_CARD_HANDS, literalExpectation, ROUNDED_SHA256 } from '../support/literal.ts';
import { refusal } from '../support/refusal.ts';

it('matches the literal rules for all 28,561 hands', () => {
  expect(ALL_FOUR_CARD_HANDS.map((hand) => expectedPoints(hand))).toEqual(ALL_FOUR_CARD_HANDS.map(literalExpectation));
});

it('rounds to the answers with the published checksum', () => {
  const text = ALL_FOUR_CARD_HANDS.map((hand) => `${Math.round(expectedPoints(hand))}\n`).join('');
  expect(createHash('sha256').update(text).digest('hex')).toBe(ROUNDED_SHA256);
});

it('is the mean of the 13 outcomes, in any notation', () => {
  expect(expectedPoints('10s 4h 5d Qc')).toBe((30 + 4 + 5 + 4 * 18) / 13);
});

it.each([
  ['1 2 3', 'wrong-card-count', 'exactly 4 cards, but has 3'],
  ['1 2 3 4 5', 'wrong-card-count', 'has 5'],
  [[1, 2, 3, 0], 'joker-not-allowed', 'Card 4'],
  [[1, 2, 3, 14], 'rank-out-of-range', 'Card 4'],
  ['Ac 2 Ac 4', 'duplicate-card', 'Card 3, "Ac"'],
  [1234, 'invalid-field', '"cards"'],
])('refuses %j', (cards, code, words) => {
  expect(refusal(() => expectedPoints(cards))).toEqual({ code, message: expect.stringContaining(words) });
});
