import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { chiSquareP, statisticsReady } from '../../lib/fairness/type-counts.ts';
import { inProject } from '../../scripts/project.ts';
import { range } from '../support/literal.ts';
import { payRound } from '../support/paying.ts';
import { launch } from '../support/processes.ts';
import { seededPick } from '../support/random.ts';
import { deckOf, judge, spell } from '../support/rule-book.ts';
import { audit, BANK, deal, PLAYER } from './records.ts';

await statisticsReady;

/** A round that the literal rules have paid, with the banker at any seat. */
function playRound(round, ruleSet, pick) {
  const { rules, score, compare } = judge(ruleSet);
  const bid = 1 + pick(4);
  const [bank, ...players] = deal(deckOf(ruleSet), 2 + pick(7), pick).map((cards) => ({
    ...score(cards),
    cards: spell(cards).join(' '),
    stake: 1 + pick(50),
    balance: pick(3) === 0 ? undefined : pick(300),
  }));
  const owed = players.map((player) => {
    const lead = compare(player, bank) || (rules.ties === 'banker' ? -1 : 0);
    return lead * player.stake * bid * (lead > 0 ? player : bank).pays;
  });
  const nets = payRound(
    owed,
    [bank, ...players].map(({ balance }) => balance),
    rules,
  );
  const [first, ...rows] = [bank, ...players].map(({ cards, stake, balance, type }, seat) => {
    return { round, seat, cards, banker: seat === 0, stake, bid, balance, paid: nets[seat], dealt: type };
  });
  return rows.toSpliced(pick(rows.length + 1), 0, first);
}

it.each([
  'common',
  'gnau',
  { base: 'casino', capWins: true, decks: 2 },
  { base: 'fancy', shortfall: 'in-order', ties: 'banker' },
])('finds every planted wrong payment and no other under %j', async (rules) => {
  const pick = seededPick(11);
  const played = range(1, 200).flatMap((round) => playRound(round, rules, pick));
  const planted = played.map(() => (pick(30) === 0 ? [-7, 1, 0.5][pick(3)] : 0));
  const file = Papa.unparse(played.map((row, at) => ({ ...row, paid: row.paid + planted[at] })));
  const { rows, summary } = await audit(file, { rules });
  expect(rows.map(({ type, net, difference, error }) => [type, Number(net), Number(difference), error])).toEqual(
    played.map(({ dealt, paid }, at) => [dealt, paid + 0, planted[at], '']),
  );
  const wrongRounds = new Set(played.filter((_, at) => planted[at]).map(({ round }) => round)).size;
  expect(wrongRounds).toBeGreaterThan(10);
  expect(summary).toMatchObject({ rounds: 200, wrongRounds, refused: 0 });
});

const HEADER = 'round,seat,cards,banker,stake,bid,paid';
const goodRound = (round) => `${round},1,${BANK},1,,2,20\n${round},2,${PLAYER},0,10,2,-20`;

describe('a round that cannot have happened', () => {
  it.each([
    ['a card dealt twice', (text) => text.replace('2s', 'As'), 'twice'],
    ['no banker', (text) => text.replace(',1,,', ',0,1,'), 'one banker'],
    ['two bankers', (text) => text.replace(',0,10', ',1,10'), 'has 2 and 0'],
    ['a short hand', (text) => text.replace('2s ', ''), 'line 5 needs exactly 5'],
    ['a seat taken twice', (text) => text.replace('b,2', 'b,1'), 'twice'],
    ['an outbid banker', (text) => text.replace(',2,-20', ',3,-20'), 'highest'],
    ['a blank stake', (text) => text.replace(',10,', ',,'), 'line 5: "stake"'],
    ['no payment', (text) => text.replace('-20', ''), 'line 5: "paid"'],
    ['an amount that reads two ways', (text) => text.replace('-20', '1.000'), 'thousands'],
    ['an unknown role', (text) => text.replace(',0,10', ',maybe,10'), '"maybe"'],
    ['a stray quote', (text) => text.replace('2s', '"2s'), 'quote'],
    ['a row with no round', (text) => text.replace('\nb', '\n'), '"round" or "table" is blank'],
    ['too many seats', (text) => text + `\nb,,${PLAYER},0,1,2,0`.repeat(10), 'more than 10 seats'],
  ])('has its error in each row, and costs no other: %s', async (_, spoil, words) => {
    const bad = spoil(goodRound('b'));
    const { rows, summary } = await audit([HEADER, goodRound('a'), bad, goodRound('c')].join('\n'));
    const errors = bad.split('\n').map(() => expect.stringContaining(words));
    expect(rows.map(({ difference, error }) => difference || error)).toEqual(['0', '0', ...errors, '0', '0']);
    expect(summary).toMatchObject({ rounds: 3, wrongRounds: 0, answered: 4, refused: errors.length });
  });

  it('is not the one above a row of totals', async () => {
    expect((await audit(`${HEADER}\n${goodRound(1)}\n,Total,,,,,0`)).summary).toMatchObject({
      rounds: 1,
      answered: 2,
      refused: 1,
    });
  });
});

it.each([
  ['only the columns that it needs', `round,hand,banker,paid\n1,${PLAYER},,-1\n1,${BANK},庄,+1`],
  ['the bid once', `Round ID;手牌;Is Banker;Stake;Bid;Paid\n1;${BANK};yes;x;2;2.000,00\n1;${PLAYER};no;1 000;;(2000)`],
  [
    "each seat's own bid",
    `round,cards,banker,stake,bid,paid\n1,${BANK},TRUE,,3,"3,000"\n1,${PLAYER},FALSE,1000.0,0,−3000`,
  ],
  ['a round in which all passed', `round,cards,banker,bid,paid\n1,${BANK},1,0,1\n1,${PLAYER},0,0,-1`],
  [
    'hex ids',
    'round,card1,card2,card3,card4,card5,banker,paid\n1,1,9,11,12,13,1,1\n1,18,25,27,28,29,0,-1',
    { cardIds: 'hex' },
  ],
])('reads a record with %s', async (_, file, options = {}) => {
  expect((await audit(file, options)).rows.map(({ difference }) => parseFloat(difference))).toEqual([0, 0]);
});

it.each([
  ['round,cards,winner\n1,2 3,x', '"banker" and "paid"'],
  ['round,cards,banker,paid,Paid\n', '2 columns for "paid"'],
  ['round,dealt,banker,paid\n1,As 9d Jh Qh Kh,1,1', '"dealt", "banker", "paid". Name the card columns'],
])('refuses the file %j', (file, words) => expect(audit(file)).rejects.toThrow(words));

describe('fairness', () => {
  /** Four seats, and a banker who goes round the table. */
  function record(rounds, pick, arrange = (hands) => hands) {
    const deck = deckOf('classic');
    const seatRows = (round) =>
      arrange(deal(deck, 4, pick), round).map(
        (cards, seat) => `${round},${'NESW'[seat]},${spell(cards).join(' ')},${seat === round % 4},0`,
      );
    return ['round,seat,cards,banker,paid', ...range(1, rounds).flatMap(seatRows)].join('\n');
  }
  const { score, compare } = judge('classic');
  /** In one round of three, the seat gets the best hand. */
  const favouring = (seatOf) => (hands, round) => {
    if (round % 3 > 0) return hands;
    const best = hands.reduce((a, b) => (compare(score(b), score(a)) > 0 ? b : a));
    return hands.filter((hand) => hand !== best).toSpliced(seatOf(round), 0, best);
  };
  const pByGroup = async (file, options) =>
    Object.fromEntries((await audit(file, options)).summary.fairness.map(({ group, p }) => [group, p]));

  it('finds a favoured seat', async () => {
    const { S, ...others } = await pByGroup(
      record(
        1500,
        seededPick(5),
        favouring(() => 2),
      ),
    );
    expect(Object.keys(others)).toEqual(['E', 'N', 'W']);
    expect(S).toBeLessThan(Math.min(1e-6, ...Object.values(others)));
  });

  it('gives the counts of a favoured banker with blindBanker', async () => {
    const file = record(
      1500,
      seededPick(6),
      favouring((round) => round % 4),
    );
    expect(Math.min(...Object.values(await pByGroup(file)))).toBeGreaterThan(0.001);
    const { fairness } = (await audit(file, { blindBanker: true })).summary;
    expect(fairness.slice(4)).toMatchObject([
      { group: 'banker', hands: 1500 },
      { group: 'player', hands: 4500 },
    ]);
    expect(fairness[4].p).toBeLessThan(1e-6);
  });

  it('spreads the p-values of fair deals evenly', async () => {
    const pick = seededPick(7);
    const values = [];
    for (let file = 0; file < 50; file++) values.push(...Object.values(await pByGroup(record(150, pick))));
    const gaps = values.sort((a, b) => a - b).map((p, at) => Math.abs(p - (at + 0.5) / values.length));
    // The Kolmogorov-Smirnov bound at 1%.
    expect(Math.max(...gaps)).toBeLessThan(1.63 / Math.sqrt(values.length));
  });

  it('follows the closed form for two degrees of freedom, pools rare types, and survives extremes', () => {
    // Expected 50, 30 and 20 once the last type is pooled: the statistic is 2 + 0 + 5, and p is e to minus half of it.
    expect(chiSquareP([40, 30, 27, 3], [50, 30, 19, 1])).toBeCloseTo(Math.exp(-3.5), 12);
    expect(
      [
        [1e6, 0],
        [50, 50],
        [3, 0],
      ].map((seen) => chiSquareP(seen, [1, 1])),
    ).toEqual([0, 1, 1]);
  });

  it("tests no seat when the rows are in the order of the roles, even if one round's are not", async () => {
    const rounds = range(1, 100).map((round) => [`${round},${BANK},1,1`, `${round},${PLAYER},0,-1`]);
    rounds[0].reverse();
    const { summary } = await audit(['round,cards,banker,paid', ...rounds.flat()].join('\n'));
    expect([summary.tested, summary.untested]).toEqual([
      ['banker'],
      expect.arrayContaining([expect.stringContaining('"seat" column')]),
    ]);
  });

  it('keeps a bounded number of seats', async () => {
    const rounds = range(1, 150).map((round) => goodRound(round).replace(/^(\d+),/gm, '$1,$1-'));
    const { summary } = await audit([HEADER, ...rounds].join('\n'));
    expect([summary.fairness.length, summary.untested.join()]).toEqual([
      200,
      expect.stringContaining('first 200 seats'),
    ]);
  });
});

it.each([
  [
    'right',
    goodRound(1),
    0,
    /^Nothing to do.\n\n1 round: 0 paid wrongly. Rules: classic.\nNothing was found in the banker's hands/,
  ],
  ['wrong', goodRound(1).replace('-20', '-19'), 1, /^To do: .*1 round: 1 paid wrongly./s],
  ['repeated', `${goodRound(1)}\n${goodRound(1)}`, 1, /^To do: Check that 1 repeated round/],
  ['rigged', range(1, 40).map(goodRound).join('\n'), 1, /^To do: Check how the server deals to .*the banker/],
  ['missing', '', 1, /To do: Check the export/],
])('exits by a %s round, and says first what to do', async (_, rows, status, words) => {
  const command = [inProject('dist/cli/bullrun.js'), 'batch', 'audit', '--rules', 'classic'];
  const { done } = launch(process.execPath, command, { input: `${HEADER}\n${rows}` });
  expect(await done).toMatchObject({ status, stderr: expect.stringMatching(words) });
});

it.each([
  ['last', '1,As 9d Jh Qh Kh,1,80\n1,2h 3h 4c 9s Kd,0,-40\n,2s 9h Jd Qc Ks,0,-40'],
  ['first', ',2s 9h Jd Qc Ks,0,-40\n1,As 9d Jh Qh Kh,1,80\n1,2h 3h 4c 9s Kd,0,-40'],
])('does not call a round wrongly paid when its %s seat names no round', async (_, seats) => {
  const { summary } = await audit(`round,cards,banker,paid,stake\n${seats.replace(/$/gm, ',10')}`, {
    rules: 'common',
  });
  expect(summary).toMatchObject({ wrongRounds: 0, refused: 3 });
});
