import { describe, expect, it } from 'vitest';
import { fairDealOf } from '../../lib/audit/checks/fair-deal.ts';
import { Suspects } from '../../lib/audit/checks/suspects.ts';
import { parseHand } from '../../lib/cards/parse.ts';
import { judgeHands, shapeOf } from '../../lib/niuniu/judge.ts';
import { gameOf } from '../../lib/queries/rule-set.ts';
import { range } from '../support/literal.ts';
import { seededPick } from '../support/random.ts';
import { deckOf, spell } from '../support/rule-book.ts';
import { audit, deal, STUDIO_MAP, studioExport } from './records.ts';

const STUDIO = { rules: 'casino', decimals: 2, map: STUDIO_MAP, dealtOrder: true };
const cardsOf = (rules) => parseHand(spell(deckOf(rules)));
const handOf = (cards, game) => ({ cards, level: judgeHands([{ cards }], game)[0].grade.level, isBanker: false });

describe('fair files', () => {
  /** Each player bids on the first four cards of every seat, which is the most that an honest one could know. */
  function listsAnyone(rules, players, handsEach, pick) {
    const [game, deck] = [gameOf(rules), cardsOf(rules)];
    const audits = [new Suspects(true, false), new Suspects(true, false, 0.25)];
    for (let dealt = 0; dealt < players * handsEach; dealt += 5) {
      const hands = deal(deck, 5, pick).map((cards) => handOf(cards, game));
      const tensSeen = hands.flatMap(({ cards }) => cards.slice(0, 4)).filter(({ rank }) => rank >= 10).length;
      const seats = hands.map((hand, at) => {
        const bid = tensSeen < 6 && game.grade(shapeOf(hand.cards.with(4, { rank: 10 })), 0).level >= 7 ? 4 : pick(2);
        return { player: String((dealt + at) % players), hand, bid };
      });
      for (const suspects of audits) suspects.add({ game, hands, seats, query: 'showdown' });
    }
    return audits.map((suspects) => suspects.report().suspects.length > 0);
  }

  // One in a thousand is too rare to count here, so the same bound is also tried at one in four.
  it.each([
    ['common', 5, 2000, 12],
    ['fancy', 5, 100, 40],
    [{ base: 'gnau', jokers: 'wild', decks: 2 }, 1000, 10, 12],
  ])(
    'under %j, of %i players with %i hands each, list someone no more often than they may',
    (rules, players, hands, files) => {
      const pick = seededPick(3);
      const listed = range(1, files).map(() => listsAnyone(rules, players, hands, pick));
      expect(listed.filter(([asUsual]) => asUsual)).toEqual([]);
      expect(listed.filter(([, atOneInFour]) => atOneInFour).length).toBeLessThanOrEqual(files / 4);
    },
  );
});

it.each(['common', { base: 'fancy', jokers: 'wild' }])(
  'gives the fifth card a mean swing of 0 under %j, whatever was seen',
  (rules) => {
    const [game, deck, pick] = [gameOf(rules), cardsOf(rules), seededPick(4)];
    const fair = fairDealOf(game);
    for (let trial = 0; trial < 30; trial++) {
      const hands = deal(deck, 6, pick).map((cards) => ({ cards }));
      const unseen = deck.filter((card) => !hands.some(({ cards }) => cards.slice(0, 4).includes(card)));
      const swings = unseen.map((fifth) => fair.swingOf({ cards: hands[0].cards.with(4, fifth) }, fair.undealt(hands)));
      expect(swings.reduce((a, b) => a + b)).toBeCloseTo(0, 10);
      expect(Math.max(...swings.map(Math.abs))).toBeLessThanOrEqual(1);
    }
  },
);

it('gives luck a mean of 0 over the known counts of each type', () => {
  const [odd, even] = [171_288, 168_072];
  const counts = [870_984, odd, even, odd, even, 177_408, even, odd, even, odd, 190_976, 768, 608, 776];
  const fair = fairDealOf(gameOf('common'));
  expect(counts.reduce((sum, count, level) => sum + count * fair.luckOf({ level }), 0)).toBeCloseTo(0, 5);
});

it('tests for foresight only when told the order of the cards, and lists the surest suspect first', async () => {
  const file = studioExport(900, seededPick(5), { lucky: 'u0', seer: 'u5' });
  const { suspects } = (await audit(file, STUDIO)).summary;
  const hands = (player) => file.split(`,${player},`).length - 1;
  expect(suspects).toMatchObject([
    { player: 'u5', test: 'foresight', hands: hands('u5') },
    { player: 'u0', test: 'luck', hands: hands('u0') },
  ]);
  expect(suspects[0].p).toBeLessThan(suspects[1].p);
  expect((await audit(file, { ...STUDIO, dealtOrder: false })).summary.suspects).toMatchObject([{ player: 'u0' }]);
});

it('doubts the order of the cards when everyone seems to have foresight', async () => {
  const rotated = studioExport(1500, seededPick(6)).replace(/"(\w+),([\w,]+)"/g, '"$2,$1"');
  expect((await audit(rotated, STUDIO)).summary.warnings).toEqual([expect.stringContaining('order of the deal')]);
});

describe('a banker who won the bidding', () => {
  const game = gameOf('common');
  const [banker, player] = [
    { ...handOf(parseHand('A 9 J Q K'), game), isBanker: true },
    handOf(parseHand('A 2 4 J Q'), game),
  ];
  function report(namesOf, blindBanker = false) {
    const suspects = new Suspects(false, blindBanker);
    const hands = [banker, player, player];
    for (const round of range(1, 40)) {
      const seats = hands.map((hand, at) => ({ player: namesOf(round)[at], hand }));
      suspects.add({ game, hands, seats, query: 'showdown' });
    }
    return suspects.report();
  }

  it.each([
    ['no player is named', () => ['bank']],
    ['players are named in one round', (round) => (round === 1 ? ['bank', 'a', 'b'] : ['bank'])],
    ['only some players are named', () => ['bank', 'a']],
  ])('is not accused of luck when %s', (_, namesOf) => {
    expect(report(namesOf)).toMatchObject({ suspects: [], warnings: [expect.stringContaining('--blind-banker')] });
  });

  it('is tested when every seat is named, or the bank was given blind', () => {
    for (const found of [report(() => ['bank', 'a', 'b']), report(() => ['bank'], true)])
      expect(found).toMatchObject({ suspects: [{ player: 'bank', test: 'luck', hands: 40 }], warnings: [] });
  });
});

it('follows 100,000 players, and says so when there are more', () => {
  const game = gameOf('common');
  const hand = handOf(parseHand('A 9 J Q K'), game);
  const suspects = new Suspects(false, false);
  suspects.add({ game, hands: [hand], seats: range(0, 100_000).map((player) => ({ player: String(player), hand })) });
  expect(suspects.report()).toEqual({ players: 100_000, suspects: [], warnings: [expect.stringContaining('100,000')] });
});
