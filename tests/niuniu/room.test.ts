import { expect, it } from 'vitest';
import { odds, par, room, showdown, strategy } from '../../lib/index.ts';
import { roomCommand } from '../../lib/cli/text/room.ts';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';
import { sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';
import { refusal } from '../support/refusal.ts';
import { deckOf, spell } from '../support/rule-book.ts';

const near = (value, slack) => ({
  asymmetricMatch: (given) => Math.abs(given - value) <= slack,
  toString: () => `about ${value}`,
});

const KNOWN = { rules: { base: 'common', commission: 0.05 }, stakes: [100, 200, 300, 400, 500] };
const seat = (style, gain, deviation, banks, balance) => ({
  style,
  gain: near(gain, 20),
  deviation: near(deviation, deviation * 0.015),
  banks: near(banks, 0.003),
  ...(balance && { balanceNeeded: near(balance, balance * 0.04) }),
});

it('has the known figures of a table that plays well', () => {
  const { house, players, styles, bids, sittings } = room(KNOWN);
  expect(sittings).toBe(5000);
  expect(house).toMatchObject({ gain: near(194.4, 1), take: near(0.37, 0.005) });
  expect(players).toMatchObject(Array(5).fill(seat('solved', -39, 2526, 0.2, 42_000)));
  expect(styles).toMatchObject([{ seats: 5, gain: expect.closeTo(-house.gain / 5, 9) }]);
  expect(sum(bids.map(({ banks }) => banks))).toBeCloseTo(1, 12);
});

it('has the known figures of the same table with small balances', () => {
  const { house, players } = room({ ...KNOWN, balance: 6400 });
  expect(house.gain).toEqual(near(184, 1));
  expect(players).toMatchObject(Array(5).fill({ ...seat('solved', -37, 2335, 0.2), lasts: near(0.18, 0.02) }));
  expect(players[0]).not.toHaveProperty('balanceNeeded');
});

it('has the known figures of a mixed table, and shows the seats of one style together', () => {
  const answer = room({ ...KNOWN, players: ['timid', 'random', 'reckless'] });
  expect(answer.house.gain).toEqual(near(273.2, 1.5));
  expect(answer.players).toMatchObject([
    seat('timid', -96, 881, 0, 22_600),
    seat('random', -315, 3327, 0.08, 79_500),
    seat('reckless', -600, 4769, 0.654, 128_000),
    ...Array(2).fill(seat('solved', 369, 3384, 0.133, 24_900)),
  ]);
  expect(roomCommand.describe(answer)).toMatch(
    /^The house takes 27\d\.\d .*^solved +2 +\+3\d\d\.\d .*short of money\.$/ms,
  );
});

/** The room in plain words, on `strategy` and `showdown` alone. Each figure has one value for each sitting. */
function playPlainly({ rules, players, bids, stakes, sees, rounds, balance }, sittings) {
  const [pick, deck] = [seededPick(9), spell(deckOf(rules))];
  const terms = { rules, seats: players.length, bids, stakes, sees };
  const choose = (items) => items[pick(items.length)];
  const STYLES = {
    solved(cards) {
      const advice = strategy(cards, terms);
      let luck = pick(1e6) / 1e6;
      const { bid } = advice.bids.find(({ chance }) => (luck -= chance) < 0);
      return { bid, stakeFor: (theirs) => advice.stakes.find(({ bankerBid }) => bankerBid === theirs).stake };
    },
    timid: () => ({ bid: 0, stakeFor: () => Math.min(...stakes) }),
    reckless: () => ({ bid: Math.max(...bids), stakeFor: () => Math.max(...stakes) }),
    random: () => ({ bid: choose([0, ...bids]), stakeFor: () => choose(stakes) }),
  };
  return range(1, sittings).map(() => {
    const seats = players.map((style, id) => ({ style, id, balance, gain: 0, banks: 0, lasts: 1, least: 0 }));
    let house = 0;
    for (let round = 0; round < rounds; round++) {
      const shoe = [...deck];
      const hands = seats.map(({ style, id, balance }) => {
        const cards = range(1, 5).map(() => shoe.splice(pick(shoe.length), 1)[0]);
        return { request: { id, cards, balance }, ...STYLES[style](cards.slice(0, sees)) };
      });
      const bid = Math.max(...hands.map((hand) => hand.bid));
      const banker = choose(hands.filter((hand) => hand.bid === bid));
      const others = hands
        .filter((hand) => hand !== banker)
        .map((hand) => ({ ...hand.request, stake: hand.stakeFor(bid) }));
      const answer = showdown({ rules, bid, banker: banker.request, players: others });
      house += answer.commission / rounds;
      seats[answer.banker.id].banks += 1 / rounds;
      for (const { id, net, balanceAfter } of [answer.banker, ...answer.players]) {
        const own = seats[id];
        own.gain += net / rounds;
        own.least = Math.min(own.least, Math.round(own.gain * rounds));
        own.balance = balanceAfter;
        if (balanceAfter < Math.min(...stakes)) Object.assign(own, { lasts: 0, balance });
      }
    }
    return { house, seats };
  });
}

/** Within four standard errors of the mean of `values`, with room for an event too rare to be among them. */
function meanOf(values) {
  const mean = sum(values) / values.length;
  return near(
    mean,
    (4 * Math.sqrt(sum(values.map((value) => (value - mean) ** 2)))) / values.length + 1 / values.length,
  );
}

it.each([
  {
    rules: { base: 'fancy', jokers: 'wild', commission: 0.1, noNiuLoses: true, shortfall: 'in-order', capWins: true },
    players: ['random', 'solved', 'timid'],
    ...{ bids: [3, 1], stakes: [15, 5, 40], sees: 4, rounds: 8, balance: 300 },
  },
  {
    rules: { base: 'gnau', decks: 2, commission: 0.03 },
    players: ['solved', 'reckless'],
    ...{ bids: [2], stakes: [30, 90], sees: 3, rounds: 5 },
  },
  {
    rules: { base: 'casino', suitOrder: 'none' },
    players: [...Array(8).fill('random'), 'solved', 'timid'],
    ...{ bids: [1, 2], stakes: [50], sees: 0, rounds: 1 },
  },
])('agrees with a plain simulation on strategy and showdown, for $players', (options) => {
  const { house, players } = room({ ...options, seats: options.players.length });
  const sittings = playPlainly(options, Math.round(24_000 / options.rounds / options.players.length));
  expect(house.gain).toEqual(meanOf(sittings.map((sitting) => sitting.house)));
  players.forEach((figures, at) => {
    const plainly = (value) => meanOf(sittings.map(({ seats }) => value(seats[at])));
    expect([figures.gain, figures.banks]).toEqual([plainly(({ gain }) => gain), plainly(({ banks }) => banks)]);
    if (options.balance) return void expect(figures.lasts).toEqual(plainly(({ lasts }) => lasts));
    // It is enough for nine sittings in ten, and one less is not.
    const shareLasting = (start) =>
      sittings.filter(({ seats }) => start + seats[at].least >= Math.min(...options.stakes)).length / sittings.length;
    expect(shareLasting(figures.balanceNeeded)).toBeGreaterThan(0.88);
    expect(shareLasting(figures.balanceNeeded - 1)).toBeLessThan(0.92);
  });
});

it.each([{ commission: 0.05 }, { commission: 0.03, capWins: true, ties: 'push' }])(
  'pays in full until a balance is one short of a payment, under %j',
  (rules) => {
    const options = {
      rules: { base: 'common', ...rules },
      players: ['reckless', 'timid'],
      seats: 2,
      stakes: [100],
      bids: [1],
      rounds: 1,
    };
    const [free, rich, poor] = [undefined, 1e9, 799].map((balance) => room({ ...options, balance }));
    expect([rich.house, rich.players[1].gain]).toEqual([free.house, free.players[1].gain]);
    // Only five-small, which pays 8, is cut short by that balance.
    expect(poor.players[1].gain).not.toBe(free.players[1].gain);
    expect(poor.players[1].gain).toEqual(near(free.players[1].gain, 0.01));
  },
);

it("caps a banker's win from several players, though none of them is short", () => {
  const table = {
    players: ['reckless', 'timid', 'timid'],
    seats: 3,
    stakes: [100],
    bids: [1],
    rounds: 1,
    balance: 100,
  };
  const gainWith = (capWins) => room({ ...table, rules: { capWins } }).players[0].gain;
  // A banker who beats both players wins 100 in place of 200.
  const { probability } = odds([], { opponents: 2 }).holdsTable;
  expect(gainWith(false) - gainWith(true)).toEqual(near(100 * probability, 1));
});

it('passes on the warning of a solver that stopped short, and plays fewer rounds after it', () => {
  const rules = { base: 'fancy', jokers: 'wild', decks: 8, ties: 'every-card' };
  const { warnings, sittings } = room({ rules, seats: 10, bids: range(1, 10), stakes: [1, 100] });
  expect([warnings, sittings]).toEqual([[expect.stringContaining('stopped short')], 1000]);
});

/** In every round one seat wins 100 from the other, each with a chance of one half. */
const EVEN_DUEL = { rules: 'classic', seats: 2, players: ['timid', 'timid'], stakes: [100] };

it('lets a seat last that is left with just the lowest stake', () => {
  const lastsWith = (balance) => room({ ...EVEN_DUEL, rounds: 1, balance }).styles[0].lasts;
  expect([lastsWith(200), lastsWith(199)]).toEqual([1, near(0.5, 0.01)]);
});

it('has a margin that is 1.96 standard errors, and plays fewer rounds at a large table', () => {
  const { players, sittings } = room({ rules: 'common', players: Array(10).fill('random'), rounds: 1 });
  const { margin, deviation } = players[0];
  expect([sittings, (margin * Math.sqrt(sittings)) / deviation]).toEqual([280_000, near(1.96, 0.001)]);
});

it('plays fewer rounds where balances keep cutting the payments', () => {
  const { sittings } = room({ rules: 'common', players: Array(5).fill('reckless'), balance: 1 });
  // A limited round costs two and a half, so 2,240 sittings would be played if every round were limited.
  expect(sittings).toEqual(near(2400, 160));
});

it('takes what the par sheet says, where nobody has a choice', () => {
  const { house } = room({ rules: 'casino', stakes: [100], players: Array(6).fill('timid') });
  const sheet = par({ rules: 'casino', opponents: 5, stake: 100 }).house;
  expect(house.take).toEqual(near(sheet.take, 2 * (sheet.margin + house.margin / 500)));
});

it('has a chart style that makes the bids of the chart, and loses little by them', () => {
  const options = { rules: 'fancy', seats: 2 };
  const { chart } = strategy([], options);
  const { players, bids } = room({ ...options, players: ['chart', 'timid'] });
  // Against a seat that always passes, the bank goes to whatever the chart bids.
  const shares = bids.map((_, bid) => sum(chart.map((row) => row.share * row.bids[bid].chance)));
  expect(bids.map(({ banks }) => banks)).toEqual(shares.map((share) => near(share, 0.003)));
  expect(players[0].gain).toEqual(near(room({ ...options, players: ['solved', 'timid'] }).players[0].gain, 0.25));
});

it('compares rule sets in one file, and gives the same answer each time', async () => {
  const options = { seats: 2, players: ['random', 'random'], stakes: [100] };
  const { lines } = await batch('room', '{"id":"a","rules":"casino"}\n{"id":"b","rules":"common"}', options);
  expect(JSON.parse(lines[0])).toEqual({ line: 1, id: 'a', ...room({ ...options, rules: 'casino' }) });
  expect(JSON.parse(lines[1]).house).toEqual({ gain: 0, margin: 0, take: 0 });
});

it.each([
  [{ seats: 2, players: ['timid', 'timid', 'timid'] }, 'invalid-field', '3 styles, and "seats" is only 2'],
  [{ players: ['timid', 'bold'] }, 'invalid-field', '"players[1]" must be one of solved, chart'],
  [{ players: Array(11).fill('timid') }, 'invalid-field', '0 to 10 styles'],
  [{ stakes: [500, 100], balance: 99 }, 'invalid-field', 'below the lowest stake, 100'],
  [{ rounds: 1001 }, 'invalid-field', 'from 1 to 1000'],
  [{ rules: { houseBanks: true }, players: Array(5).fill('timid') }, 'invalid-field', 'houseBanks'],
  [{ rules: { faces: false }, players: Array(9).fill('timid') }, 'deck-too-small', '45 cards'],
  [{ bids: [1e6], stakes: [1e8] }, 'payout-too-large', 'smaller stakes'],
  [{ balance: Number.MAX_SAFE_INTEGER }, 'payout-too-large', 'smaller balance'],
])('refuses %j', (options, code, words) => {
  expect(refusal(() => room(options))).toEqual({ code, message: expect.stringContaining(words) });
});
