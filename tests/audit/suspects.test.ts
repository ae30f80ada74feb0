// Who is blamed for a rigged record, and that nobody is for a fair one.
import { describe, expect, it } from 'vitest';
import { describeCleared, hasFindings } from '../../lib/audit/findings.ts';
import { Bets, Trends } from '../../lib/fairness/evidence.ts';
import { fairDealOf } from '../../lib/fairness/fair-deal.ts';
import { Group } from '../../lib/fairness/group.ts';
import { DealTests, statisticsReady } from '../../lib/fairness/index.ts';
import { parseHand } from '../../lib/cards/parse.ts';
import { judgeHands } from '../../lib/niuniu/judge.ts';
import { gameOf } from '../../lib/queries/rule-set.ts';
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';
import { seededPick } from '../support/random.ts';
import { deckOf, judge, spell } from '../support/rule-book.ts';
import { audit, deal, playRoom, STUDIO_MAP, studioExport, tableOf, withVictim } from './records.ts';

const STUDIO = { rules: 'casino', decimals: 2, map: STUDIO_MAP, dealtOrder: true };
const NOBODY = { suspects: [], victims: [], unfairGroups: [] };
const handOf = (cards, game) => ({ cards, level: judgeHands([{ cards }], game)[0].grade.level, isBanker: false });
const summaryOf = async (file, options) =>
  (await audit(file, { rules: 'common', dealtOrder: true, ...options })).summary;
const jsonSummaryOf = async (lines, options) =>
  (await batch('audit', lines.map((line) => JSON.stringify(line)).join('\n'), { rules: 'common', ...options })).summary;
const sum = (numbers) => numbers.reduce((a, b) => a + b);

describe('a rigged record', () => {
  it('lists a player who is given the worst hand as a victim, and not as a suspect', async () => {
    const summary = await summaryOf(tableOf(playRoom(3000, seededPick(1), { swap: (hands) => hands[0] })));
    expect(summary).toMatchObject({ wrongRounds: 0, suspects: [], victims: [{ player: 'p0', hands: 3000 }] });
    expect(summary.unfairGroups).toContain('0');
  });

  it('has a finding when it has a victim and nothing else', async () => {
    const summary = await summaryOf(tableOf(withVictim(90, seededPick(1))), { dealtOrder: false });
    expect(summary).toMatchObject({ ...NOBODY, victims: [{ player: 'victim' }], wrongRounds: 0, refused: 0 });
    expect(hasFindings(summary)).toBe(true);
  });

  it.each([
    ['their own five cards', (hand) => hand.pays > 1],
    ["the banker's hand", (_, lead) => lead > 0],
  ])('finds stakes that follow %s, in a table with no bids and in JSON', async (_, isBold) => {
    const rounds = playRoom(1000, seededPick(2), { isBold });
    const found = { suspects: [{ player: 'p0', test: 'foresight' }], victims: [], unfairGroups: [] };
    expect(await summaryOf(tableOf(rounds), { map: 'bid=' })).toMatchObject(found);

    const lines = rounds.map(({ round, seats }) => {
      const [banker, ...players] = seats.map(({ id, hand, bid, stake }) => ({
        id,
        cards: spell(hand.cards),
        bid,
        stake,
      }));
      return { round, banker, players };
    });
    expect(await jsonSummaryOf(lines, { dealtOrder: true })).toMatchObject(found);
    expect(await jsonSummaryOf(lines)).toMatchObject(NOBODY);
  });

  it("calls a crowd's banker who takes the best hand unfair, with no option", async () => {
    const crowdsOf = (swap) =>
      playRoom(2000, seededPick(3), { swap }).map(({ round, seats }) => {
        const [banker, ...hands] = seats.toSorted((a, b) => a.seat - b.seat).map(({ hand }) => spell(hand.cards));
        return { round, banker, hands, bettors: [{ id: `b${round % 50}`, bets: [{ hand: 1, stake: 10 }] }] };
      });
    expect((await jsonSummaryOf(crowdsOf((hands) => hands[4]))).unfairGroups).toEqual(['banker']);
    expect(await jsonSummaryOf(crowdsOf(undefined))).toMatchObject(NOBODY);
  });
});

describe('a fair record', () => {
  const rounds = playRoom(2500, seededPick(4), { others: 4 });
  const paysOf = ({ seats }) => seats.find(({ seat }) => seat === 0).hand.pays;
  const byLevel = rounds.toSorted((a, b) => paysOf(a) - paysOf(b) || a.seats[0].bid - b.seats[0].bid);

  it('accuses nobody, whatever the order of its rounds', async () => {
    for (const order of [rounds, byLevel, byLevel.toReversed()])
      expect(await summaryOf(tableOf(order))).toMatchObject({ ...NOBODY, players: 5, wrongRounds: 0 });
  });

  it('accuses no careless player', async () => {
    const careless = playRoom(1000, seededPick(5), { others: 4, isSkilled: false });
    expect(await summaryOf(tableOf(careless))).toMatchObject(NOBODY);
  });

  it.each([
    ['three seats share an id', ({ seat }) => (seat > 1 ? { player: 'robot' } : {}), {}, '"robot" has two seats'],
    ['it has no suits', ({ cards }) => ({ cards: cards.replace(/[cdhs]/g, '') }), {}, 'for want of suits'],
    ["it has no seats, and the banker's row is first", () => ({}), { map: 'seat=' }, 'do not say where each hand sat'],
  ])('leaves a test out, and says why, when %s', async (_, change, options, reason) => {
    const summary = await summaryOf(tableOf(rounds, change), options);
    expect(summary).toMatchObject(NOBODY);
    expect(summary.untested).toContainEqual(expect.stringContaining(reason));
  });

  it('does not count a repeated round towards suspects or groups', async () => {
    const lucky = rounds.find(({ seats }) => seats.some(({ hand, seat }) => seat === 0 && hand.pays > 3));
    const summary = await summaryOf(tableOf(range(1, 60).flatMap((at) => [lucky, rounds[100 + at]])));
    expect(summary).toMatchObject({ ...NOBODY, repeatedRounds: 59 });
    expect(summary.fairness.map(({ hands }) => hands)).toEqual([61, 61, 61, 61, 61]);
  });
});

describe('the promise about fair files', () => {
  /** Every way that `hands` fair draws from `outcomes` can go. */
  const histories = (outcomes, hands) =>
    hands === 0 ? [[]] : histories(outcomes, hands - 1).flatMap((past) => outcomes.map((next) => [...past, next]));
  const meanOf = (numbers) => sum(numbers) / numbers.length;

  it('holds for luck: the wealth of a fair bet has a mean of 1', () => {
    const wealths = histories([-1, -1, 2], 7).map((scores) => {
      const bets = new Bets();
      bets.addPlayer();
      for (const score of scores) bets.add(0, score);
      return bets.wealthOf(0, 0);
    });
    expect(meanOf(wealths)).toBeCloseTo(1, 10);
  });

  it('holds for all the tests together: the chances at which each first accuses add up to less than 0.001', async () => {
    await statisticsReady;
    const game = gameOf('common');
    const tests = new DealTests({});
    const seat = new Group();
    // One player in one seat gets niu-5 and niu-6 in turn, so the evidence grows in small steps.
    const hands = ['K Q J 2 3', 'K Q J 2 4'].map((cards) => ({ ...handOf(parseHand(cards), game), place: '1' }));
    let ofPlayer;
    let ofSeat;
    for (let round = 0; round < 100; round++) {
      const hand = hands[round % 2];
      const seats = [{ player: 'ann', hand }];
      tests.add({ game, hands: [hand], seats, hasSeats: true }, { isNewDeal: true, newSeats: seats });
      seat.test(fairDealOf(game), hand.level);
      const { suspects, unfairGroups } = tests.report(new Map());
      ofPlayer ??= suspects[0]?.p;
      if (unfairGroups.length > 0) ofSeat ??= 1 / seat.wealth(0);
    }
    // The player is tested twice: for luck, and as a victim.
    expect(2 * ofPlayer + ofSeat).toSatisfy((chance) => chance > 0.0005 && chance < 0.001);
  });

  it('holds for a long run of good hands that as many bad ones follow', () => {
    const bets = new Bets();
    bets.addPlayer();
    for (const score of [1, -1]) for (let hand = 0; hand < 5000; hand++) bets.add(0, score);
    expect(bets.wealthOf(0, 0)).toBeLessThan(1);
  });

  it('holds for foresight, even for a player whose boldness follows past luck', () => {
    const wealths = histories([-1, -1, 2], 8).map((values) => {
      const trends = new Trends(3);
      trends.addPlayer();
      values.forEach((value, at) => trends.add(0, values[at - 1] > 0 ? 6 : 0, { value, variance: 2 }));
      return trends.wealthOf(0);
    });
    expect(meanOf(wealths)).toBeLessThanOrEqual(1);
  });

  it.each(['common', { base: 'fancy', jokers: 'wild' }])(
    'gives the fifth card a mean swing of 0, and its true variance, under %j, whatever was seen',
    (rules) => {
      const [game, deck, pick] = [gameOf(rules), parseHand(spell(deckOf(rules))), seededPick(4)];
      for (let trial = 0; trial < 30; trial++) {
        const hands = deal(deck, 6, pick).map((cards) => ({ cards }));
        const unseen = deck.filter((card) => !hands.some(({ cards }) => cards.slice(0, 4).includes(card)));
        const swings = unseen.map(
          (fifth) => fairDealOf(game).swingsOf(hands.with(0, { cards: hands[0].cards.with(4, fifth) }), game)[0],
        );
        expect(meanOf(swings.map(({ value }) => value))).toBeCloseTo(0, 10);
        expect(meanOf(swings.map(({ value }) => value ** 2))).toBeCloseTo(swings[0].variance, 10);
      }
    },
  );

  it.each(['luckOf', 'badLuckOf'])('gives %s a mean of 0 over the known counts of each type', (score) => {
    const [odd, even] = [171_288, 168_072];
    const counts = [870_984, odd, even, odd, even, 177_408, even, odd, even, odd, 190_976, 768, 608, 776];
    const scores = counts.map((_, level) => fairDealOf(gameOf('common'))[score](level));
    expect(sum(counts.map((count, level) => count * scores[level]))).toBeCloseTo(0, 5);
    expect(Math.min(...scores)).toBe(-1);
  });
});

it('tests for foresight only when told the order of the cards, and lists the surest suspect first', async () => {
  const file = studioExport(900, seededPick(5), { lucky: 'u0', seer: 'u5' });
  const { suspects } = (await audit(file, STUDIO)).summary;
  const hands = (player) => file.split(`,${player},`).length - 1;
  expect(suspects.map(({ player, test, hands }) => [player, test, hands]).sort()).toEqual([
    ['u0', 'luck', hands('u0')],
    ['u5', 'foresight', hands('u5')],
  ]);
  expect(suspects[0].p).toBeLessThan(suspects[1].p);
  expect((await audit(file, { ...STUDIO, dealtOrder: false })).summary.suspects).toMatchObject([{ player: 'u0' }]);
});

describe('cards that are not in the order of the deal', () => {
  const rank = (card) => parseInt(card) - 1;
  it.each([
    ['sorted', 5, (cards) => cards.toSorted((a, b) => rank(a) - rank(b))],
    ['sorted down from the ace', 5, (cards) => cards.toSorted((a, b) => (rank(b) || 13) - (rank(a) || 13))],
    ['sorted by suit', 5, (cards) => cards.toSorted((a, b) => a.at(-1).localeCompare(b.at(-1)))],
    ['turned round, so that everyone seems to have foresight', 1500, ([first, ...others]) => [...others, first]],
  ])('refuse dealtOrder when they are %s', async (_, rounds, arrange) => {
    const file = studioExport(rounds, seededPick(6)).replace(/"([\w,]+)"/g, (_, cards) =>
      arrange(cards.split(',')).join(' '),
    );
    await expect(audit(file, STUDIO)).rejects.toThrow('Leave out --dealt-order');
    expect((await audit(file, { ...STUDIO, dealtOrder: false })).summary.toDo).toEqual([]);
  });

  it('are not seen in any of 100 files of twenty hands as they were dealt', async () => {
    const pick = seededPick(7);
    for (let file = 0; file < 100; file++) expect((await audit(studioExport(5, pick), STUDIO)).summary.rounds).toBe(5);
  });
});

describe('the banker', () => {
  const { score, compare } = judge('common');
  const deck = deckOf('common');
  const levels = new Map();
  /** Gives the mean level that a hand's first four cards make with each of the other 48. */
  function promiseOf({ cards }) {
    const four = cards.slice(0, 4);
    const key = four
      .map(({ rank }) => rank)
      .sort()
      .join();
    const fifths = () => deck.filter((card) => !four.includes(card));
    if (!levels.has(key))
      levels.set(
        key,
        sum(fifths().map((fifth) => handOf(parseHand(spell([...four, fifth])), gameOf('common')).level)) / 48,
      );
    return levels.get(key);
  }
  const bestOf = (hands) => hands.reduce((a, b) => (compare(b, a) > 0 ? b : a));
  const bestFourOf = (hands) => hands.reduce((a, b) => (promiseOf(b) > promiseOf(a) ? b : a));

  /** `choose` gives the banker's hand, and `bankerOf` the banker's own cells. */
  function record(rounds, choose, bankerOf) {
    const pick = seededPick(8);
    const played = range(1, rounds).map((round) => {
      const hands = deal(deck, 5, pick).map((cards) => ({ ...score(cards), cards }));
      const bank = choose(hands, pick);
      const banker = { hand: bank, seat: hands.indexOf(bank), ...bankerOf(hands.indexOf(bank), pick) };
      const players = hands
        .filter((hand) => hand !== bank)
        .map((hand, at) => {
          const lead = compare(hand, bank);
          const seat = at + Number(at >= banker.seat);
          return {
            hand,
            seat,
            id: `p${seat}`,
            stake: 1,
            paid: lead * (banker.bid ?? 1) * (lead > 0 ? hand : bank).pays,
          };
        });
      return { round, seats: [{ ...banker, paid: -sum(players.map(({ paid }) => paid)) }, ...players] };
    });
    return tableOf(played);
  }
  const house = () => ({ id: 'house', seat: 0, bid: 2 });
  const named = (seat, pick) => ({ id: `p${seat}`, bid: 1 + pick(3) });

  it.each([
    [
      'is always the house, and takes the best hand one time in five',
      4000,
      (hands, pick) => (pick(5) ? hands[0] : bestOf(hands)),
      house,
    ],
    ['has no id and no bid, and always takes the best hand', 200, bestOf, () => ({})],
    ['won the bidding, and always takes the best hand', 200, bestOf, named],
  ])('is found when it %s', async (_, rounds, choose, bankerOf) => {
    const summary = await summaryOf(record(rounds, choose, bankerOf), { dealtOrder: false });
    expect([summary.wrongRounds, summary.unfairGroups]).toEqual([0, expect.arrayContaining(['banker'])]);
    expect(describeCleared(summary) ?? '').not.toContain('banker');
  });

  it.each([
    ['is always the house', (hands) => hands[0], house],
    ['has the best four cards', bestFourOf, named],
    ['has the best four cards, and no id', bestFourOf, () => ({})],
    [
      'has the best four cards, and a placeholder for an id',
      bestFourOf,
      (_, pick) => ({ id: 'banker', seat: 0, bid: 1 + pick(3) }),
    ],
    ['has the best four cards, and one id that moves from seat to seat', bestFourOf, () => ({ id: '0' })],
  ])('is cleared when it %s', async (_, choose, bankerOf) => {
    const summary = await summaryOf(record(2000, choose, bankerOf), { dealtOrder: false });
    expect(summary).toMatchObject({ ...NOBODY, wrongRounds: 0, tested: expect.arrayContaining(['banker']) });
  });

  it("is held to the deck's own hands once one id has banked all of 20 rounds", async () => {
    // Niu-4 is below what bidding could give, but a fair deck does not deal it every time.
    const lines = range(1, 20).map((round) => ({
      round,
      banker: { id: 'ann', cards: 'Ks Qs Js As 3s' },
      players: [{ id: `p${round}`, cards: 'Kh Qh Jh Ah 2h' }],
    }));
    expect((await jsonSummaryOf(lines.slice(1))).unfairGroups).not.toContain('banker');
    expect((await jsonSummaryOf(lines)).unfairGroups).toContain('banker');
  });

  it('is allowed what a dealer finds for the best four cards, and little more', () => {
    const { bestBanker } = fairDealOf(gameOf('common'));
    const pick = seededPick(9);
    for (const seats of [2, 5, 10]) {
      const best = range(1, 20_000).map(() =>
        promiseOf(bestFourOf(deal(deck, seats, pick).map((cards) => ({ cards })))),
      );
      expect(bestBanker[seats] - sum(best) / best.length).toSatisfy((room) => room > 0.05 && room < 0.2);
    }
  });
});

it('follows 100,000 players, and says so when there are more', () => {
  const game = gameOf('common');
  const hand = handOf(parseHand('A 9 J Q K'), game);
  const tests = new DealTests({});
  const seats = range(0, 100_000).map((player) => ({ player: String(player), hand }));
  tests.add({ game, hands: [hand], seats }, { newSeats: seats });
  const { players, gaps } = tests.report(new Map());
  expect([players, gaps[0].code]).toEqual([100_000, 'too-many-players']);
});

it('lists 100 suspects, the surest first, and says so when there are more', () => {
  const game = gameOf('common');
  const hand = handOf(parseHand('A 9 J Q K'), game);
  const tests = new DealTests({});
  // Each player holds niu-niu in one more round than the player before.
  for (const round of range(0, 150)) {
    const seats = range(Math.max(0, round - 50), 100).map((player) => ({ player: String(player), hand }));
    tests.add({ game, hands: [hand], seats }, { newSeats: seats });
  }
  const { suspects, gaps } = tests.report(new Map());
  expect(suspects.map(({ player }) => Number(player))).toEqual(range(1, 100).reverse());
  expect(gaps).toContainEqual({ code: 'too-many-listed', count: 100 });
});
