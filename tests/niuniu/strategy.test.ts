import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { odds, par, strategy } from '../../lib/index.ts';
import { batch } from '../support/batch.ts';
import { headsUpTable, meanGainAgainst, withOneCardLess } from '../support/bidding.ts';
import { games, roomRuleSets } from '../support/dealing.ts';
import { multisets, range } from '../support/literal.ts';
import { sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';
import { refusal } from '../support/refusal.ts';
import { deckOf, judge, spell } from '../support/rule-book.ts';

const COMMON = { rules: 'common' };
const follow = (answer, gainOf) =>
  sum(answer.bids.map(({ chance }, bid) => chance * gainOf(bid, (theirs) => answer.stakes[theirs].stake)));
const seemsGood = (ranks) => odds(ranks, { ...COMMON, holdsTable: false }).gainAsPlayer > 0;

/** What a seat gains in a round by `reply`, over following the solution as all the others do. */
function edgeOf(table, options, reply) {
  const answers = table.hands.map((hand) => strategy(hand, options));
  return meanGainAgainst(
    table,
    answers,
    options.seats ?? 5,
    (hand, gainOf) => reply(gainOf, table.hands[hand], answers[hand]) - follow(answers[hand], gainOf),
  );
}

const bestReply =
  (low, high) =>
  (gainOf, _, { bids }) =>
    Math.max(...bids.map((__, bid) => gainOf(bid, (___, gain) => (gain > 0 ? high : low))));

describe('under common, judged by brute force with card removal', () => {
  let table, early;
  beforeAll(() => {
    table = headsUpTable('common');
    early = withOneCardLess(table);
  });

  it.each([2, 3, 5, 10])('leaves a best reply at most 0.03 a round at %i seats', (seats) => {
    expect(edgeOf(table, { ...COMMON, seats }, bestReply(1, 5))).toBeLessThan(0.03);
    expect(strategy('10 4 5 Q', { ...COMMON, seats })).not.toHaveProperty('warnings');
  });

  it('passes on about a quarter of hands, and bids 4 on about a third', () => {
    const shareOf = (bid) =>
      sum(table.hands.map((hand, at) => table.shares[at] * strategy(hand, COMMON).bids[bid].chance));
    expect([shareOf(0), shareOf(4)]).toEqual([expect.closeTo(0.25, 1), expect.closeTo(0.33, 1)]);
  });

  it('wins about 1.15 a round from a seat that follows odds', () => {
    const byOdds = (gainOf, hand) => (seemsGood(hand) ? gainOf(4, () => 5) : gainOf(0, () => 1));
    expect(edgeOf(table, COMMON, byOdds)).toBeCloseTo(-1.15, 1);
  });

  it.each([2, 5, 10])('leaves a best reply on three cards at most 0.03 a round at %i seats', (seats) => {
    const options = { ...COMMON, seats, sees: 3 };
    expect(edgeOf(early, options, bestReply(1, 5))).toBeLessThan(0.03);
    expect(strategy('10 4 5', options).exploitability).toBeLessThan(0.01);
  });

  it.each([3, 4])(
    'has a chart for %i cards that a person can follow by its words, at the cost that it states',
    (sees) => {
      const [options, seen] = [{ ...COMMON, sees }, sees === 3 ? early : table];
      const { chart, chartCost } = strategy([], options);
      const shares = chart.map(() => 0);
      const byChart = (gainOf, hand) => {
        const row = chart.findIndex(({ description }) => description.split(', ').every((words) => fits(words, hand)));
        shares[row] += seen.shares[seen.hands.indexOf(hand)];
        return follow(chart[row], gainOf);
      };
      expect(Math.abs(edgeOf(seen, options, byChart) + chartCost)).toBeLessThan(0.01);
      expect(chartCost).toBeLessThan(0.03);
      expect(shares).toEqual(chart.map(({ share }) => expect.closeTo(share, 9)));
    },
  );
});

/** The chart's phrases, read literally. */
function fits(words, hand) {
  const { score } = judge('common');
  const value = (rank) => Math.min(rank, 10);
  const scoreWith = (...drawn) => score([...hand, ...drawn].map((rank) => ({ rank, suit: 's' })));
  const fifths = [...Array(14).keys()].slice(1).filter((fifth) => hand.some((rank) => rank !== fifth));
  const atLeast = (type) => (fifth) => {
    const order = [
      'no-niu',
      ...[1, 2, 3, 4, 5, 6, 7, 8, 9, 'niu'].map((n) => `niu-${n}`),
      'five-flower',
      'bomb',
      'five-small',
    ];
    return order.indexOf(scoreWith(fifth).type) >= order.indexOf(type);
  };
  const typeOf = (name) => ({ none: 'no-niu', 'a niu': 'niu-1' })[name] ?? name.replace(' ', '-');
  const total = sum(hand.map(value));
  const fourth = hand.find((out) => (total - value(out)) % 10 === 0);
  const hasNiu = hand.length === 3 ? total % 10 === 0 : fourth !== undefined;
  const lastTwo = () =>
    [...multisets(range(1, 13), 2)].filter((two) =>
      two.every((rank) => [...hand, ...two].filter((other) => other === rank).length <= 4),
    );
  const readings = [
    [/^a niu already$/, () => hasNiu],
    [/^no niu yet$/, () => !hasNiu],
    [/^fourth card (.+)$/, (card) => value(fourth) === ({ A: 1, 'a ten': 10 }[card] ?? Number(card))],
    [/^sure of (.+) or better$/, (name) => fifths.every(atLeast(typeOf(name)))],
    [/^a ten makes (.+)$/, (name) => fifths.some((fifth) => fifth >= 10 && scoreWith(fifth).type === typeOf(name))],
    [/^one card from (.+)$/, (name) => fifths.some((fifth) => scoreWith(fifth).type === name)],
    [/^(\d+)\+ ranks make (.+?)(?: or more)?$/, (count, name) => fifths.filter(atLeast(typeOf(name))).length >= count],
    [/^with a (king|face)$/, (card) => Math.max(...hand) >= (card === 'king' ? 13 : 11)],
    [/^with a pair$/, () => new Set(hand).size < hand.length],
    [/^two tens make (.+)$/, (name) => scoreWith(10, 11).type === typeOf(name)],
    [/^could become (.+)$/, (name) => lastTwo().some((two) => scoreWith(...two).type === name)],
    [/^sum ends in (\d)$/, (digit) => total % 10 === Number(digit)],
    [/^with (no|one|two) tens?$/, (count) => ['no', 'one', 'two'][hand.filter((rank) => rank >= 10).length] === count],
  ];
  const [pattern, test] = readings.find(([known]) => known.test(words));
  return test(...pattern.exec(words).slice(1));
}

it.each([
  [{ base: 'classic', commission: 0.1 }, 3, [1, 3], [2, 4, 6]],
  [{ base: 'casino', noNiuLoses: true, aceHigh: true, suitOrder: 'none' }, 4, [1, 2], [1, 3]],
  [{ base: 'gnau', specials: ['double'] }, 6, [2], [1, 2]],
])('leaves a brute-force best reply little on the 40-card deck of %j', (house, seats, bids, stakes) => {
  const rules = { ...house, faces: false };
  const edge = edgeOf(headsUpTable(rules), { rules, seats, bids, stakes }, bestReply(stakes[0], stakes.at(-1)));
  expect(edge).toBeLessThan(0.03);
});

it('beats passing, bidding the most and following odds, in rounds that are really dealt', () => {
  const [pick, deck, { score, compare }] = [seededPick(7), deckOf('common'), judge('common')];
  const solved = (cards) => {
    const { bids, stakes } = strategy(spell(cards), COMMON);
    let luck = pick(1e6) / 1e6;
    return { bid: bids.find(({ chance }) => (luck -= chance) < 0).bid, stakeFor: (bid) => stakes[bid].stake };
  };
  const verdicts = new Map();
  const plays = [
    solved,
    (cards) => ({ ...solved(cards), bid: 0 }),
    (cards) => ({ ...solved(cards), bid: 4 }),
    (cards) => {
      const ranks = cards
        .map(({ rank }) => rank)
        .sort()
        .join(' ');
      if (!verdicts.has(ranks)) verdicts.set(ranks, seemsGood(ranks));
      return verdicts.get(ranks) ? { bid: 4, stakeFor: () => 5 } : { bid: 0, stakeFor: () => 1 };
    },
  ];

  const ROUNDS = 8000;
  const totals = plays.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const shoe = [...deck];
    const hands = [0, 1, 2, 3, 4].map(() => [0, 1, 2, 3, 4].map(() => shoe.splice(pick(shoe.length), 1)[0]));
    const [scores, others, lot] = [hands.map(score), hands.slice(1).map((hand) => solved(hand.slice(0, 4))), pick(60)];
    plays.forEach((play, at) => {
      const seats = [play(hands[0].slice(0, 4)), ...others];
      const bid = Math.max(...seats.map((seat) => seat.bid));
      const highest = [...seats.keys()].filter((seat) => seats[seat].bid === bid);
      const banker = highest[lot % highest.length];
      const wins = (seat) =>
        seats[seat].stakeFor(bid) *
        (bid || 1) *
        (compare(scores[seat], scores[banker]) > 0 ? scores[seat].pays : -scores[banker].pays);
      totals[at] += (banker === 0 ? -sum([1, 2, 3, 4].map(wins)) : wins(0)) / ROUNDS;
    });
  }
  expect(totals[0] - Math.max(...totals.slice(1))).toBeGreaterThan(0.5);
});

it('solves any rule set, and its table loses just what the par sheet says that the house takes', () => {
  fc.assert(
    fc.property(
      games(4, roomRuleSets),
      fc.integer({ min: 2, max: 8 }),
      fc.constantFrom(0, 3, 4),
      ({ rules, cards }, seats, sees) => {
        const options = { rules, seats, sees, bids: [1], stakes: [1] };
        const { bids, stakes } = strategy(spell(cards.slice(0, sees)), options);
        expect([sum(bids.map(({ chance }) => chance)), stakes.length]).toEqual([expect.closeTo(1, 9), 2]);

        const { chart, chartCost } = strategy([], options);
        expect([sum(chart.map(({ share }) => share)), chart.length <= 60]).toEqual([expect.closeTo(1, 9), true]);
        expect(new Set(chart.map((row) => row.description)).size).toBe(chart.length);
        if (judge(rules).rules.ties === 'banker' || rules.noNiuLoses) return;

        // With one bid and one stake, the only money that leaves the table is the commission on each pairing.
        const mean = sum(chart.map((row) => row.share * row.bids.find(({ chance }) => chance === 1).gain)) + chartCost;
        const expected = (2 * (seats - 1) * par({ rules }).player.gain) / seats;
        expect(Math.abs(mean - expected)).toBeLessThan(1e-9 + Math.abs(expected) * 0.1);
      },
    ),
    { numRuns: 6 },
  );
});

it.each([
  { rules: 'common', stakes: [1, 100], bids: range(1, 10) },
  { rules: 'common', seats: 2 },
  { rules: 'casino', seats: 3, bids: [1, 5, 25], stakes: [1, 20] },
])('never gives a chance to a bid that its own gains show to be bad, with %j', (options) => {
  const largestStake = (options.bids?.at(-1) ?? 4) * (options.stakes?.at(-1) ?? 5);
  const losses = [...multisets(range(1, 13), 4)].map((hand) => {
    const { bids } = strategy(hand, options);
    const gains = bids.filter(({ chance }) => chance > 0).map(({ gain }) => gain);
    return Math.max(...bids.map(({ gain }) => gain)) - Math.min(...gains);
  });
  expect(Math.max(...losses)).toBeLessThan(0.004 * largestStake);
  expect(strategy([], options).chartCost).toBeGreaterThanOrEqual(0);
});

it('counts commission on a pairing that a suit decides', () => {
  // With one bid and one stake, a table of two loses 5% of every pairing, and here each of them pays 1.
  const rules = { specials: [], ties: 'high-card', commission: 0.05 };
  const { chart } = strategy([], { rules, seats: 2, bids: [1], stakes: [1] });
  expect(sum(chart.map(({ share, bids }) => share * bids[0].gain))).toBeCloseTo(-0.025, 6);
});

it.each([{ decks: 8 }, { suitOrder: 'none' }])('takes no commission on the ties that push with %j', (house) => {
  const rules = { specials: [], ties: 'high-card', commission: 1, faces: false, ...house };
  const { bids } = strategy([], { rules, seats: 2, sees: 0, bids: [1], stakes: [1] });
  // A seat loses half of all pairings but for the pushes, which the par sheet counts exactly.
  const pushes = 1 + 2 * bids[0].gain;
  expect(pushes / par({ rules }).player.tie).toSatisfy((ratio) => ratio > 0.6 && ratio < 1.4);
});

it.each([
  ['classic', 4, 1],
  ['casino', 0, 1],
  ['common', 0, 1],
  ['gnau', 0, 1],
  [{ base: 'fancy', jokers: 'wild', decks: 8, noNiuLoses: true }, 4, 1],
])('bids before any card under %j: %i, and a stake of %i', (rules, bid, stake) => {
  const { chart, bids, stakes, warnings } = strategy([], { rules, sees: 0 });
  expect([chart.length, chart[0].share, chart[0].bids[bid].chance, warnings]).toEqual([1, 1, 1, undefined]);
  expect([bids[bid].chance, stakes[bid].stake]).toEqual([1, stake]);
  // All bid alike, so a seat banks one round in five, against four players.
  const { player, banker } = par({ rules });
  expect(bids[bid].gain).toBeCloseTo(0.8 * (bid || 1) * (player.gain + banker.gain), 2);
});

it('knows a flush draw and the ace of spades, and asks for a suit only then', () => {
  const gain = (cards, rules) => strategy(cards, { rules, seats: 3 }).bids[4].gain;
  expect(gain('2h 4h 9h Kh', 'fancy')).toBeGreaterThan(gain('2h 4h 9h Kd', 'fancy') + 5);
  expect(gain('2h 4 9 Kd', 'fancy')).toBe(gain('2s 4h 9c Kc', 'fancy'));
  expect(gain('As 2 8 K', 'gnau')).toBeGreaterThan(gain('Ah 2 8 K', 'gnau') + 5);
  expect(strategy('2h 4h 9h', { rules: 'fancy', sees: 3 }).bids[4].gain).toBeGreaterThan(
    strategy('2h 4h 9d', { rules: 'fancy', sees: 3 }).bids[4].gain + 1,
  );
  expect(refusal(() => gain('2h 4 9 K', 'fancy')).code).toBe('missing-suit');
  expect(refusal(() => gain('A 2 8 K', 'gnau')).code).toBe('missing-suit');
});

it('gives the same answer when it solves a game again, whatever a caller did to the last', () => {
  const [answer, chart] = [strategy('A 2 3 4', { seats: 4 }), strategy([], { seats: 4 })];
  const copies = structuredClone([answer, chart]);
  answer.bids.length = chart.chart[0].bids.length = 0;
  expect(strategy([], { seats: 4 })).toEqual(copies[1]);
  const anew = { rules: { base: 'classic' }, seats: 4, bids: [4, 3, 2, 1] };
  expect([strategy('4 3 2 A', anew), strategy([], anew)]).toEqual(copies);
});

it('warns when it stops short', () => {
  const rules = { base: 'fancy', jokers: 'wild', decks: 8, specials: ['flush', 'tonku', 'double'] };
  const { warnings } = strategy('As 2h 3h 4h', { rules, seats: 2, bids: range(1, 10) });
  expect(warnings).toEqual([expect.stringContaining('stopped short')]);
});

it('gives the best play that it met, in a game that never settles', () => {
  // 0.038 is what commit 710b917 gives.
  expect(strategy('2 5 9 K', { rules: { commission: 0.5 }, seats: 2 }).exploitability).toBeLessThan(0.038);
});

it.each(['classic', 'common', 'fancy', 'casino', 'gnau'])('solves %s to 0.002', (rules) => {
  expect(strategy('2s 5h 9d Kc', { rules }).exploitability).toBeLessThan(0.002);
});

it('answers a counted file of three cards each', async () => {
  expect((await batch('strategy', '2\nK K 9\nK Q J\n', { ...COMMON, sees: 3 })).lines).toEqual(['4', '4']);
});

it('answers files of lines and tables', async () => {
  expect((await batch('strategy', 'K K Q 9\n2 4 K 7\n', COMMON)).lines).toEqual([
    '4',
    expect.stringMatching(/^[0-2]$/),
  ]);
  const { gain } = strategy('K K Q 9', { bids: [2] }).bids[1];
  expect((await batch('strategy', 'cards\nK K Q 9\n', { bids: [2] })).lines).toEqual([
    'cards,bid,gain,chanceOfBid0,chanceOfBid2,stakeAtBid0,stakeAtBid2,error',
    `K K Q 9,2,${gain},0,1,5,5,`,
  ]);
});

it.each([
  ['A 2 3', {}, 'wrong-card-count', 'exactly 4'],
  ['A 2 3 4', { sees: 3 }, 'wrong-card-count', 'set "sees" to 4'],
  ['A 2', { sees: 2 }, 'invalid-field', '0, 3 or 4'],
  ['A 2 3 4', { sees: 0 }, 'wrong-card-count', 'set "sees" to 4'],
  ['A 2 3 *', {}, 'joker-not-allowed', 'Card 4'],
  ['A 2 3 4', { seats: 11 }, 'invalid-field', 'from 2 to 10'],
  ['A 2 3 4', { seats: 9, rules: { faces: false } }, 'deck-too-small', '45 cards'],
  ['A 2 3 4', { bids: [0, 1] }, 'invalid-field', '"bids[0]"'],
  ['A 2 3 4', { bids: [2, 2] }, 'invalid-field', 'not yet in the list'],
  ['A 2 3 4', { bids: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] }, 'invalid-field', '1 to 10'],
  ['A 2 3 4', { rules: { houseBanks: true } }, 'invalid-field', '"rules.houseBanks"'],
  ['A 2 3 4', { stakes: [] }, 'invalid-field', '"stakes"'],
])('refuses %s with %j', (cards, options, code, words) => {
  expect(refusal(() => strategy(cards, options))).toEqual({ code, message: expect.stringContaining(words) });
});
