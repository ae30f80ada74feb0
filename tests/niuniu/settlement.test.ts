import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pot, showdown } from '../../lib/index.ts';
import { games, roomRuleSets, ruleSets } from '../support/dealing.ts';
import { range } from '../support/literal.ts';
import { owedOn, payPot, payRound, sum } from '../support/paying.ts';
import { refusal } from '../support/refusal.ts';
import { judge, spell } from '../support/rule-book.ts';

const HUGE = Number.MAX_SAFE_INTEGER;
const netsOf = ({ banker, players }) => [...(banker ? [banker] : []), ...players].map(({ net }) => net);

const SHORT_BANKER = {
  banker: { cards: '2s 9h Jd Qc Ks', id: 'bank', balance: 100 },
  players: [
    { cards: 'As 9d Jh Qh Kh', stake: 50, id: 7 },
    { cards: 'Ad 9c Qd 3s 4s', stake: 50 },
    { cards: '2h 3h 4c 9s Kd', stake: 50, balance: 60 },
  ],
  bid: 2,
};

it.each([
  [{}, [-100, 107, 53, -60], 0],
  [{ shortfall: 'in-order' }, [-100, 160, 0, -60], 0],
  [{ commission: 0.05 }, [-100, 102, 51, -60], 7],
])('shares out what a short banker has, with %j', (house, nets, commission) => {
  const answer = showdown({ ...SHORT_BANKER, rules: { base: 'common', ...house } });
  expect([netsOf(answer), answer.commission]).toEqual([nets, commission]);
  expect(answer).toMatchObject({
    banker: { id: 'bank', owed: -500, balanceAfter: 0 },
    players: [{ id: 7, owed: 400 }, { owed: 200 }, { owed: -100, balanceAfter: 0 }],
  });
});

it('shares amounts near 2^53 to the unit', () => {
  const players = SHORT_BANKER.players.slice(0, 2).map(({ cards }) => ({ cards, stake: 2 ** 50 }));
  const banker = { cards: SHORT_BANKER.banker.cards, balance: 2 ** 52 + 1 };
  // Two thirds and one third of 4,503,599,627,370,497.
  expect(netsOf(showdown({ banker, players, rules: 'common' })).slice(1)).toEqual([3002399751580331, 1501199875790166]);
});

it('counts a bid of 0 as 1', () => {
  expect(showdown({ ...SHORT_BANKER, bid: 0 })).toEqual(showdown({ ...SHORT_BANKER, bid: 1 }));
});

it("pays the same whatever the players' own bids were", () => {
  const players = SHORT_BANKER.players.map((player, bid) => ({ ...player, bid }));
  expect(showdown({ ...SHORT_BANKER, players })).toEqual(showdown(SHORT_BANKER));
});

it('warns of two seats with one id', () => {
  const players = SHORT_BANKER.players.map((player, seat) => ({ ...player, id: ['7', 'bank', 7][seat] }));
  const [twice, seven] = [
    '"bank" is given to both the banker and player 2',
    '7 is given to both player 1 and player 3',
  ];
  expect(showdown({ ...SHORT_BANKER, players }).warnings).toEqual(
    [twice, seven].map((words) => expect.stringContaining(words)),
  );
  expect(pot({ players }).warnings).toEqual([expect.stringContaining(seven)]);
});

it('takes the right commission at every rate', () => {
  const players = [{ cards: 'A 9 J Q K', stake: 10_000 }];
  const wrong = range(0, 10_000).filter(
    (units) => showdown({ banker: '2 9 J Q K', players, rules: { commission: units / 10_000 } }).commission !== units,
  );
  expect(wrong).toEqual([]);
});

it('takes commission from an amount near 2^53 to the unit', () => {
  const players = [{ cards: 'A 9 J Q K', stake: HUGE }];
  const { commission } = showdown({ banker: '2 9 J Q K', players, rules: { commission: 0.9999 } });
  expect(BigInt(commission)).toBe((BigInt(HUGE) * 9999n) / 10_000n);
});

it('leaves out a new balance that would not be exact, and says so', () => {
  const answer = showdown({ banker: { cards: 'A 9 J Q K', balance: HUGE }, players: [{ cards: '2 9 J Q K' }] });
  expect([answer.banker.net, 'balanceAfter' in answer.banker]).toEqual([1, false]);
  expect(answer.warnings).toEqual([expect.stringContaining('the banker')]);
});

it.each([
  [{ banker: { cards: 'A 9 J Q K', balance: -1 } }, 'invalid-field', '"banker.balance"'],
  [{ banker: { cards: 'A 9 J Q K', stake: 1 } }, 'unknown-field', '"banker.stake"'],
  [{ banker: { balance: 1 } }, 'missing-field', '"banker.cards"'],
  [{ players: [{ cards: '2 9 J Q K', balance: 1.5 }] }, 'invalid-field', '"players[0].balance"'],
  [{ players: [{ cards: '2 9 J Q K', balance: HUGE + 1 }] }, 'invalid-field', 'at most'],
  [{ players: [{ cards: '2 9 J Q K', id: 2 ** 60 }] }, 'invalid-field', '"players[0].id"'],
  [{ players: [[]] }, 'invalid-field', 'must be an object'],
  [{ bid: 2, players: [{ cards: '2 9 J Q K', bid: 3 }] }, 'invalid-field', '"players[0].bid" is 3'],
  [{ bid: 0, players: [{ cards: '2 9 J Q K', bid: 1 }] }, 'invalid-field', '"players[0].bid" is 1'],
  [{ bid: -1 }, 'invalid-field', '"bid"'],
  [{ bid: HUGE, rules: 'common' }, 'payout-too-large', 'player 1'],
])('refuses a round with %j', (changes, code, words) => {
  const round = { banker: 'A 9 J Q K', players: [{ cards: '2 9 J Q K' }], ...changes };
  expect(refusal(() => showdown(round))).toEqual({ code, message: expect.stringContaining(words) });
});

describe('the pot', () => {
  const seats = (...hands) => hands.map((cards) => ({ cards, stake: 5 }));

  it('goes to equal best hands evenly, the earlier seat first', () => {
    expect(pot({ players: seats('2 9 J Q K', 'A 9 J Q K', '2 8 J Q K') }).players).toMatchObject([
      { place: 3, result: 'lose', decidedBy: 'type', owed: -5, net: -5 },
      { place: 1, result: 'win', decidedBy: 'type', owed: 3, net: 3 },
      { place: 1, result: 'win', owed: 2, net: 2 },
    ]);
  });

  it('is a push when all are equal', () => {
    const push = { place: 1, result: 'push', net: 0 };
    expect(pot({ players: seats('A 9 J Q K', '2 8 J Q K') }).players).toMatchObject([push, push]);
  });

  it('has no bank for the house to hold', () => {
    const players = seats('A 9 J Q K', '2 8 J Q K');
    expect(refusal(() => pot({ players, rules: { houseBanks: true } })).message).toContain('a pot has no banker');
  });

  it('needs two players', () => {
    expect(refusal(() => pot({ players: seats('A 9 J Q K') })).message).toContain('2 to 10 players');
  });
});

const balance = fc.option(fc.nat(400), { nil: undefined });
const accounts = fc.array(fc.record({ stake: fc.integer({ min: 1, max: 60 }), balance }), {
  minLength: 2,
  maxLength: 5,
});

/** Runs `check` on seeded tables, each seat with its request and its literal score. */
function onTables(anyRules, check) {
  fc.assert(
    fc.property(games(25, anyRules), accounts, fc.integer({ min: 1, max: 4 }), ({ rules, cards }, seats, bid) => {
      const book = judge(rules);
      const hands = seats.map((_, seat) => cards.slice(seat * 5, seat * 5 + 5));
      const requests = seats.map((account, seat) => ({ ...account, cards: spell(hands[seat]) }));
      check({ rules, book, requests, scores: hands.map(book.score), bid });
    }),
    { numRuns: 700 },
  );
}

function expectSoundMoney(seats, requests, commission) {
  expect(sum(seats.map(({ net }) => net)) + commission).toBe(0);
  expect(sum(seats.map((seat) => seat.commission))).toBe(commission);
  expect(sum(seats.map(({ owed }) => owed))).toBe(0);
  seats.forEach(({ net, balanceAfter }, seat) => {
    const { balance: before } = requests[seat];
    expect(balanceAfter).toBe(before === undefined ? undefined : before + net);
    expect(balanceAfter ?? 0).toBeGreaterThanOrEqual(0);
  });
}

function expectNoMoreThanOwed({ owed, net, commission }) {
  expect(net + commission).toBeLessThanOrEqual(Math.max(owed, 0));
  expect(net).toBeGreaterThanOrEqual(Math.min(owed, 0));
}

it('settles a banked round as the five steps do, and makes and loses no money', () => {
  onTables(ruleSets, ({ rules, book, requests, scores: [bank, ...scores], bid }) => {
    const [{ cards, balance: purse }, ...players] = requests;
    const answer = showdown({ banker: { cards, balance: purse }, players, bid, rules });

    const leads = scores.map((own) => book.settle(own, bank));
    const owed = leads.map((lead, seat) =>
      owedOn(players[seat].stake * bid, lead, (lead > 0 ? scores[seat] : bank).pays, book.rules),
    );
    expect(answer.players).toMatchObject(
      leads.map((lead, seat) => ({
        type: scores[seat].type,
        result: ['lose', 'push', 'win'][lead + 1],
        owed: owed[seat],
      })),
    );
    expect(answer.players.map(({ tieBrokenBy }) => tieBrokenBy)).toEqual(
      scores.map((own) => book.stepBetween(own, bank)),
    );
    expect(answer.banker.holdsTable).toBe(leads.every((lead) => lead <= 0));
    expect(netsOf(answer)).toEqual(
      payRound(
        owed,
        requests.map((seat) => seat.balance),
        book.rules,
      ),
    );
    expectSoundMoney([answer.banker, ...answer.players], requests, answer.commission);
    answer.players.forEach(expectNoMoreThanOwed);
    expect(answer.banker.net).toBeLessThanOrEqual(sum(owed.map((amount) => Math.max(-amount, 0))));
  });
});

it('settles a pot as its rule does, and makes and loses no money', () => {
  onTables(roomRuleSets, ({ rules, book, requests, scores }) => {
    const answer = pot({ players: requests, rules });
    const places = scores.map((own) => 1 + scores.filter((other) => book.compare(other, own) > 0).length);
    expect(answer.players.map(({ place }) => place)).toEqual(places);
    const [best, runnerUp] = [1, 1 + places.filter((place) => place === 1).length].map(
      (place) => scores[places.indexOf(place)],
    );
    expect(answer.players.map(({ tieBrokenBy }) => tieBrokenBy)).toEqual(
      scores.map((own, seat) => runnerUp && book.stepBetween(best, places[seat] === 1 ? runnerUp : own)),
    );
    const won = places.map((place) => place === 1);
    expect(netsOf(answer)).toEqual(payPot(requests, won, scores[places.indexOf(1)].pays, book.rules));
    expectSoundMoney(answer.players, requests, answer.commission);
    answer.players.forEach(expectNoMoreThanOwed);
  });
});
