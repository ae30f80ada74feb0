import { describe, expect, it } from 'vitest';
import { parCommand } from '../lib/cli/text/par.ts';
import { strategyCommand } from '../lib/cli/text/strategy.ts';
import { QUERIES } from '../lib/queries/index.ts';
import { parseFields } from '../lib/schema/fields.ts';
import { multisets, range } from './support/literal.ts';

const shown = ({ query, describe }, request) => describe(query.answer(request));

it('says in two sentences what to bid and what to stake', () => {
  expect(shown(strategyCommand, { cards: '10 4 5 Q', rules: 'common' })).toMatch(
    /^Bid 4, and expect \+1\.\d\d a round\. If another seat banks, stake 1\.$/,
  );
  const bids = [0.25, 0.75].map((chance, bid) => ({ bid, chance, gain: -bid }));
  expect(strategyCommand.describe({ bids, stakes: [{ bankerBid: 0, stake: 2 }] })).toBe(
    'Bid 1 (75% of the time) or pass (25%), and expect -0.75 a round. If another seat banks, stake 2.',
  );
});

it('names no banker whom the advised bids cannot meet, and gives shares that add up', () => {
  let [mixed, raised] = [0, 0];
  for (const cards of multisets(range(1, 13), 4)) {
    const [bidding, staking] = shown(strategyCommand, { cards, rules: 'common' }).split(' a round. ');
    const shares = (bidding.match(/\d+(?=%)/g) ?? [100]).map(Number);
    expect([shares.reduce((a, b) => a + b), Math.min(...shares) >= 5], bidding).toEqual([100, true]);
    const bids = bidding.match(/pass|(?<=bid )\d/gi).map((bid) => Number(bid) || 0);
    const bankers = /if (.*), and otherwise/.exec(staking)?.[1].match(/passed|\d/g) ?? [];
    expect(
      bankers.filter((bid) => (Number(bid) || 0) < Math.min(...bids)),
      staking,
    ).toEqual([]);
    mixed += shares.length > 1;
    raised += bankers.length > 0;
  }
  expect(Math.min(mixed, raised)).toBeGreaterThan(10);
});

it.each(['common', 'gnau'])('prints the chart of %s on one page', (rules) => {
  const lines = shown(strategyCommand, { rules }).split('\n');
  expect(lines).toContainEqual(expect.stringMatching(/^a niu already, fourth card 9 +\d\.\d% +[34] /));
  expect([lines.length <= 50, Math.max(...lines.map((line) => line.length)) <= 100]).toEqual([true, true]);
});

it('says whose each edge is, and how sure a simulated one is', () => {
  expect(shown(parCommand, { rules: 'casino', opponents: 4 })).toMatch(
    /^Return to player: +95\.97%\nA player loses: +4\.03% .* 2\.50% of a flat bet\nThe house takes: +6\.\d\d% .*\(simulated, ±0\.0\d+%\)$/m,
  );
  expect(shown(parCommand, { rules: { base: 'fancy', commission: 0.05 } })).toMatch(
    /^A player loses: .*simulated, ±0\.0\d%/m,
  );
});

describe('null for a field', () => {
  const outcome = (query, request) => {
    try {
      return parseFields(query.request, request);
    } catch (error) {
      return error.code;
    }
  };

  it.each(Object.values(QUERIES))('of $name leaves out an optional one, and is refused for any other', (query) => {
    const { example } = query;
    const whole = outcome(query, example);
    for (const [name, field] of Object.entries(query.request.entries)) {
      const others = Object.fromEntries(Object.entries(example).filter(([other]) => other !== name));
      const expected = field.type !== 'optional' ? 'invalid-field' : name in example ? outcome(query, others) : whole;
      expect(outcome(query, { ...others, [name]: null }), name).toEqual(expected);
    }
    expect(outcome(query, { ...query.example, colour: null })).toBe('unknown-field');
  });

  it('leaves it out at any depth', () => {
    const round = (none) => ({
      banker: { cards: 'A 9 J Q K', id: none, balance: none },
      hands: ['2 9 J Q K'],
      bettors: [{ id: none, bets: [{ hand: 1, stake: 10, flat: none }] }],
      rules: { base: 'casino', ties: none, multipliers: { 'niu-niu': none }, fiveSmall: { maxSum: none } },
    });
    const crowd = QUERIES.crowd;
    expect(crowd.answer(round(null))).toEqual(crowd.answer(JSON.parse(JSON.stringify(round(undefined)))));
    expect(crowd.answer(round(null)).banker.owed).toBe(30);
    const stakeless = { banker: 'A 9 J Q K', players: [{ cards: '2 9 J Q K', stake: null }] };
    expect(QUERIES.showdown.answer(stakeless).banker.net).toBe(1);
  });
});
