import { expect, it } from 'vitest';
import { odds, par, showdown } from '../../lib/index.ts';
import { binomial, multisets, range } from '../support/literal.ts';
import { sum } from '../support/paying.ts';
import { seededPick } from '../support/random.ts';
import { refusal } from '../support/refusal.ts';
import { deckOf, JOKER, judge, spell } from '../support/rule-book.ts';

it('has the known sheet of casino', () => {
  const { hands, types, player, banker } = par({ rules: 'casino', opponents: 4 });
  expect([hands, types[0], types.at(-1).count]).toEqual([
    2_598_960,
    { type: 'five-flower', count: 792, chance: 792 / 2_598_960, multiplier: 5 },
    872_128,
  ]);
  const [gain, variance] = [expect.closeTo(-0.0402751543, 9), expect.closeTo(2.9695824909, 9)];
  expect(player).toEqual({
    win: 0.5,
    tie: 0,
    lose: 0.5,
    gain,
    flatGain: expect.closeTo(-0.025, 12),
    variance,
    margin: 0,
  });
  expect(banker.gain).toBeCloseTo(4 * -0.0402751543, 9);
  expect([Math.abs(banker.variance - 26.3) < 0.3, banker.margin > 0 && banker.margin < 0.3]).toEqual([true, true]);
  expect(par({ rules: 'casino' }).banker).toEqual({ gain, variance, margin: 0 });
});

it('has the known gain where no niu always loses', () => {
  const { player } = par({ rules: { base: 'casino', noNiuLoses: true } });
  expect(player).toMatchObject({ tie: expect.closeTo(0.1128468, 7), gain: expect.closeTo(-0.1503008, 7), margin: 0 });
});

it.each([
  { base: 'casino', specials: ['straight', 'double'], aceHigh: true, noNiuLoses: true, jokers: 'wild', decks: 2 },
  { base: 'common', jokers: 'wild', decks: 3, commission: 0.05 },
  { base: 'gnau', specials: ['double', 'full-house'], jokers: 'faces', ties: 'banker' },
  { base: 'casino', specials: ['dragon', 'trips'], runs: true, ties: 'every-card', decks: 2, houseBanks: true },
])('is the mean of the odds of every hand under %j', (house) => {
  const rules = { ...house, faces: false };
  const deck = deckOf(rules);
  const means = { tie: 0, gainAsPlayer: 0, gainAsBanker: 0 };
  for (const ranks of multisets([...range(1, 10), JOKER], 5)) {
    const count = (cards, rank) => cards.filter((other) => (other.rank ?? other) === rank).length;
    const ways = [...new Set(ranks)].reduce((all, rank) => all * binomial(count(deck, rank), count(ranks, rank)), 1);
    if (ways === 0) continue;
    const { headsUp, ...gains } = odds(
      ranks.map((rank) => rank % JOKER),
      { rules },
    );
    for (const name in means) means[name] += ({ ...headsUp, ...gains }[name] * ways) / binomial(deck.length, 5);
  }
  const { player, banker } = par({ rules });
  expect([player.tie, player.gain, banker.gain]).toEqual(Object.values(means).map((mean) => expect.closeTo(mean, 9)));
});

it.each(['classic', 'gnau', { base: 'fancy', commission: 0.2, noNiuLoses: true, suitOrder: 'none' }])(
  'agrees with tables that are really dealt under %j',
  (ruleSet) => {
    const [pick, deck, { rules, score, compare }] = [seededPick(3), deckOf(ruleSet), judge(ruleSet)];
    const gainOf = (own, theirs, onTie) => {
      const lead = compare(own, theirs) || (own.ties === 'banker' ? onTie : 0);
      return lead > 0 ? own.pays * (1 - rules.commission) : lead * theirs.pays;
    };
    const rounds = range(1, 8000).map(() => {
      const shoe = [...deck];
      const [bank, ...seats] = range(1, 4).map(() =>
        score(range(1, 5).map(() => shoe.splice(pick(shoe.length), 1)[0])),
      );
      return { player: gainOf(seats[0], bank, -1), banker: sum(seats.map((seat) => gainOf(bank, seat, 1))) };
    });

    const sheet = par({ rules: ruleSet, opponents: 3 });
    expect(sheet.player.margin === 0).toBe(ruleSet === 'classic');
    for (const role of ['player', 'banker']) {
      const { gain, variance } = sheet[role];
      const mean = (figure) => sum(rounds.map((round) => figure(round[role]))) / rounds.length;
      expect(Math.abs(mean((value) => value) - gain)).toBeLessThan(3 * Math.sqrt(variance / rounds.length));
      const spread = mean((value) => ((value - gain) ** 2 - variance) ** 2);
      expect(Math.abs(mean((value) => (value - gain) ** 2) - variance)).toBeLessThan(
        3 * Math.sqrt(spread / rounds.length),
      );
    }
  },
);

const HOUSE_BANKS = { base: 'casino', houseBanks: true };

it.each([
  [{ rules: 'casino' }, 0.0805503, 7],
  [{ rules: 'casino', opponents: 4 }, 0.067, 3],
  [{ rules: 'casino', opponents: 4, stake: 10 }, 0.049, 3],
  [{ rules: HOUSE_BANKS, opponents: 7 }, 0.0402752, 7],
  [{ rules: 'fancy', opponents: 4 }, 0, 7],
])('has the known take of the house for %j', (options, take, digits) => {
  const { house } = par(options);
  expect(house.take).toBeCloseTo(take, digits);
  expect([house.margin > 0, house.margin < 0.0003]).toEqual([digits < 7, true]);
});

it.each([
  ['casino', 4, 10],
  [{ base: 'gnau', commission: 0.1 }, 2, 1000],
  [{ base: 'classic', commission: 0.15, houseBanks: true }, 3, 10],
])('takes what a long run of showdown collects under %j', (rules, opponents, stake) => {
  const [pick, deck] = [seededPick(11), spell(deckOf(rules))];
  const takes = range(1, 15_000).map(() => {
    const shoe = [...deck];
    const deal = () => range(1, 5).map(() => shoe.splice(pick(shoe.length), 1)[0]);
    const players = range(1, opponents).map(() => ({ cards: deal(), stake }));
    const { banker, commission } = showdown({ banker: deal(), players, rules });
    return (rules.houseBanks ? banker.net : commission) / (opponents * stake);
  });
  const mean = sum(takes) / takes.length;
  const error = Math.sqrt(sum(takes.map((take) => (take - mean) ** 2))) / takes.length;
  const { take, margin } = par({ rules, opponents, stake }).house;
  expect(Math.abs(take - mean)).toBeLessThan(3 * error + margin);
});

it('counts a flat bet by who wins, whatever the hand pays', () => {
  const { win, tie, lose, flatGain } = par({ rules: { commission: 0.1, multipliers: { 'niu-1': 0, bomb: 9 } } }).player;
  expect(flatGain).toBeCloseTo(0.9 * win - tie - lose, 12);
});

it('refuses more opponents than the deck can serve', () => {
  expect(refusal(() => par({ rules: { faces: false }, opponents: 8 })).code).toBe('deck-too-small');
});
