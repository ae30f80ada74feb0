import { expect, it } from 'vitest';
import { playRoom } from '../../examples/room.js';
import { payRound, sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';

it('runs a room of 1,000 rounds, in which every unit is accounted for', () => {
  const purses = {};
  let [boughtIn, house, shortRounds, wildHands] = [0, 0, 0, 0];
  for (const { banker, players, commission } of playRoom(1000, seededPick(1))) {
    const seats = [banker, ...players];
    boughtIn += 2000 * seats.filter(({ id }) => !purses[id]).length;
    const balances = seats.map(({ id }) => purses[id] || 2000);
    expect(seats.map(({ net }) => net)).toEqual(
      payRound(
        players.map(({ owed }) => owed),
        balances,
        { commission: 0.05 },
      ),
    );

    for (const { id, balanceAfter } of seats) purses[id] = balanceAfter;
    house += commission;
    shortRounds += seats.some((seat) => seat.net + seat.commission !== seat.owed);
    wildHands += seats.filter(({ jokersAs }) => jokersAs?.every(Number.isInteger)).length;
  }
  expect(sum(Object.values(purses)) + house).toBe(boughtIn);
  expect(Math.min(shortRounds, wildHands, house)).toBeGreaterThan(10);
});
