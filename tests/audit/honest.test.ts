// With only its rules given, an honest record has no finding, or is refused with advice that works.
import { describe, expect, it } from 'vitest';
import { InputError } from '../../lib/cards/input-error.ts';
import { range } from '../support/literal.ts';
import { seededPick } from '../support/random.ts';
import { exportOf, pickShape, playRounds } from './exports.ts';
import { audit, BANK, PLAYER } from './records.ts';

/** Audits as a user would who does what each refusal says. */
async function followingAdvice(played, shape, options = { rules: shape.rules }, refusals = []) {
  const { file, rows } = exportOf(played, shape);
  try {
    return { ...(await audit(file, options)), given: rows, refusals };
  } catch (error) {
    if (!(error instanceof InputError) || refusals.length > 3) throw error;
    const [, pairs] = /--map (\w+=\S+?)\.? /.exec(`${error.message} `) ?? [];
    const [, decimals] = /--decimals (\d)/.exec(error.message) ?? [];
    const kept = options.map?.split(',').filter((pair) => !pairs?.includes(pair.split('=')[0])) ?? [];
    const isSorting = /[Ss]ort the file/.test(error.message);
    const next = isSorting ? {} : pairs ? { map: [...kept, pairs].join() } : { decimals: Number(decimals) };
    const sorted = { ...shape, ...(isSorting && { order: error.message.includes('by time') ? 'time' : 'round' }) };
    return followingAdvice(played, sorted, { ...options, ...next }, [...refusals, error.message]);
  }
}

const CLEAN = { refused: 0, wrongRounds: 0, repeatedRounds: 0, suspects: [], victims: [], unfairGroups: [], toDo: [] };

it('accuses no honest export, and finds exactly the one payment that was changed', async () => {
  for (const seed of range(1, Number(process.env.SEEDS ?? 40))) {
    const pick = seededPick(seed);
    const shape = pickShape(pick);
    const played = playRounds(shape, pick);
    const about = `seed ${seed}: ${JSON.stringify(shape)}`;
    const explain = (error) => Promise.reject(new Error(`${about}: ${error.message}`));

    const honest = await followingAdvice(played, shape).catch(explain);
    expect(honest.summary, about).toMatchObject({ ...CLEAN, rounds: shape.rounds });
    expect(honest.summary.warnings, about).toBeUndefined();
    // Only a lost order of payment, or two days whose rows are mixed under the same ids, may need more than the rules.
    const isMixed = shape.order === 'player' && (shape.hasBalances || (shape.ids === 'by day' && !shape.isJoined));
    if (shape.headings !== 'unknown' && !isMixed) expect(honest.refusals, about).toEqual([]);

    const round = played[pick(played.length)];
    const changed = round[pick(round.length)];
    changed.paid += [-300, -1, 1, 7][pick(4)];
    const { summary, rows, given } = await followingAdvice(played, shape).catch(explain);
    expect(summary, about).toMatchObject({ refused: 0, wrongRounds: 1, firstWrongRounds: [changed.round] });
    expect(
      given.filter((_, at) => Number(rows[at].difference) !== 0),
      about,
    ).toEqual([changed]);
  }
});

describe('a long export', () => {
  const shape = { rules: 'common', rounds: 7000, tables: 6, ids: 'by day', headings: 'ours', banker: 'bids' };
  const played = playRounds(shape, seededPick(1));

  it.each(['round', 'time'])('whose ids start again is gathered in the order of %s', async (order) => {
    const { summary } = await audit(exportOf(played, { ...shape, order }).file, { rules: 'common' });
    expect(summary).toMatchObject({ ...CLEAN, rounds: 7000 });
  });

  it('is refused as a whole when the rows of a round are too far apart', async () => {
    const rows = played.flat().map((row) => [{ ...row, round: row.number, player: `p${row.seat}` }]);
    const { file } = exportOf(rows, { ...shape, order: 'player' });
    await expect(audit(file, { rules: 'common' })).rejects.toThrow('more than 20,000 rows apart. Sort the file');
  });
});

const lines = (...rows) => rows.join('\n');

it.each([
  [
    'no rules',
    lines('round,cards,banker,paid', `1,${BANK},1,4`, `1,${PLAYER},0,-4`),
    undefined,
    '--rules',
    { rules: 'common' },
  ],
  [
    'a round with no rules',
    lines('round,rules,cards,banker,paid', `1,,${BANK},1,4`, `1,,${PLAYER},0,-4`),
    undefined,
    'line 2 names no rules',
    { rules: 'common' },
  ],
  [
    'JSON with no rules',
    JSON.stringify({ round: 1, banker: BANK, players: [{ cards: PLAYER, paid: -4 }] }),
    undefined,
    'line 1 has no "rules"',
    { rules: 'common' },
  ],
  [
    'a bid under another heading',
    lines('round,cards,banker,stake,times,paid', `1,${PLAYER},yes,,3,-30`, `1,${BANK},no,10,3,30`),
    'classic',
    '--map bid=times',
    { map: 'bid=times' },
  ],
  [
    'a balance under another heading',
    lines('round,cards,banker,stake,paid,had', `1,${BANK},1,,25,900`, `1,${PLAYER},0,10,-25,25`),
    'common',
    '--map balance=had',
    { map: 'balance=had' },
  ],
  [
    'a balance after the round',
    lines('round,cards,banker,stake,paid,left', `1,${BANK},1,,25,925`, `1,${PLAYER},0,10,-25,0`),
    'common',
    '--map balanceAfter=left',
    { map: 'balanceAfter=left' },
  ],
  [
    'a column "balance" that is after the round',
    lines('round,cards,banker,stake,paid,balance', `1,${PLAYER},yes,,-40,10`, `1,${BANK},no,10,40,140`),
    'common',
    '--map balanceAfter=balance',
    { map: 'balanceAfter=balance' },
  ],
  [
    'a preset that is not the one in force',
    lines('round,rules,cards,banker,paid', `1,classic,${BANK},1,4`, `1,classic,${PLAYER},0,-4`),
    'common',
    '--map rules= ',
    { map: 'rules=' },
  ],
  [
    'cents that the first rows do not show',
    lines(
      'round,cards,banker,stake,paid',
      ...range(1, 600).flatMap((id) => [`${id},${PLAYER},1,,-60`, `${id},${BANK},0,20,57`]),
      ...[`0,${PLAYER},1,,-30`, `0,${BANK},0,10,28.5`],
    ),
    'casino',
    '--decimals 2',
    { decimals: 2 },
  ],
  [
    'such cents in JSON',
    range(0, 200)
      .map((round) => ({
        round,
        banker: PLAYER,
        players: [{ cards: BANK, stake: round < 200 ? 20 : 10, paid: round < 200 ? 57 : 28.5 }],
      }))
      .map((round) => JSON.stringify(round))
      .join('\n'),
    'casino',
    '--decimals 2',
    { decimals: 2 },
  ],
])('refuses a file with %s, and its advice works', async (_, file, rules, words, advised) => {
  await expect(audit(file, { rules })).rejects.toMatchObject({
    code: 'ambiguous-file',
    message: expect.stringContaining(words),
  });
  expect((await audit(file, { rules, ...advised })).summary).toMatchObject({ refused: 0, wrongRounds: 0 });
});

it.each([
  ['stake', ['round,cards,banker,paid', `1,${BANK},1,10`, `1,${PLAYER},0,-10`]],
  ['stake', ['round,cards,banker,chips,paid', `1,${BANK},1,,9`, `1,${PLAYER},0,10,-9`]],
  [
    'bid',
    [
      'round,cards,banker,stake,paid',
      ...range(1, 10).flatMap((id) => [`${id},${BANK},1,,20`, `${id},${PLAYER},0,10,-20`]),
    ],
  ],
  [
    'balance',
    [
      'round,cards,banker,stake,paid',
      ...range(1, 3).flatMap((id) => [`${id},${BANK},1,,7`, `${id},${PLAYER},0,10,-7`]),
    ],
  ],
  [
    'bid',
    range(1, 10).map((round) =>
      JSON.stringify({ round, banker: BANK, players: [{ cards: PLAYER, stake: 5, paid: -10 }] }),
    ),
  ],
  ['rules', ['round,rules,cards,banker,paid', `1,vip,${BANK},1,2`, `1,vip,${PLAYER},0,-1`]],
])('calls no round wrong until it is told that the file has no %s', async (field, rows) => {
  await expect(audit(lines(...rows))).rejects.toThrow(`--map ${field}= with nothing`);
  expect((await audit(lines(...rows), { map: `${field}=` })).summary.wrongRounds).toBeGreaterThan(0);
});

it.each([
  ['cents', '10.00,28.50', '-30.00', 2],
  ['whole units in a column of cents', '10.00,29.00', '-30.00', 0],
  ['cents in a column with room for more', '0.3300,0.9500', '-0.9900', 2],
  ['tenths', '0.9,2.6', '-2.7', 1],
  ['millionths', '0.000020,0.000057', '-0.00006', 6],
])('finds the decimals of %s', async (_, ofPlayer, ofBanker, decimals) => {
  const file = lines('round,cards,banker,stake,paid', `1,${PLAYER},yes,,${ofBanker}`, `1,${BANK},no,${ofPlayer}`);
  const [stake, paid] = ofPlayer.split(',');
  const json = JSON.stringify({ round: 1, banker: PLAYER, players: [{ cards: BANK, stake, paid }] });
  for (const each of [file, json])
    expect((await audit(each, { rules: 'casino' })).summary).toMatchObject({
      rounds: 1,
      refused: 0,
      wrongRounds: 0,
      decimals,
    });
});

it('sees from the rows of a player that "balance" is the one after the round', async () => {
  let total = 0;
  const rows = range(1, 11).flatMap((id) => {
    // The stakes are 1 to 11, and the player cannot pay all of the last.
    const paid = id < 11 ? 4 * id : 15;
    total += paid;
    return [`${id},a,${BANK},1,,${paid},${total}`, `${id},b,${PLAYER},0,${id},${-paid},${235 - total}`];
  });
  const { summary } = await audit(lines('round,player,cards,banker,stake,paid,balance', ...rows), { rules: 'common' });
  expect(summary).toMatchObject({ rounds: 11, wrongRounds: 0 });
});

it('refuses rows that are newest first, where a banker who ran out paid in order', async () => {
  const rows = ['1,2s 9h Jd Qc Ks,yes,,50,-50', `1,${BANK},no,10,,40`, '1,Ac 9c Jc Qd Kd,no,10,,10'];
  const file = (some) => lines('round,cards,banker,stake,balance,paid', ...some);
  const rules = { base: 'common', shortfall: 'in-order' };
  expect((await audit(file(rows), { rules })).summary.wrongRounds).toBe(0);
  await expect(audit(file(rows.toReversed()), { rules })).rejects.toThrow('order in which they were paid');
});

it('says what is wrong with a column that names the banker, and what the first refused row lacks', async () => {
  const file = (ofBanker, ofPlayer) =>
    lines(
      'round,cards,banker,paid',
      ...range(1, 3).flatMap((id) => [`${id},${BANK},${ofBanker}`, `${id},${PLAYER},${ofPlayer}`]),
    );
  await expect(audit(file('u7,1', 'u7,-1'))).rejects.toThrow('"banker" is "u7"');
  expect((await audit(file('1,', '0,-1'))).summary.toDo).toEqual([expect.stringContaining('Line 2 says: "paid"')]);
});

describe('wrong rounds with one cause', () => {
  const shape = {
    rules: 'common',
    rounds: 400,
    tables: 6,
    ids: 'unique',
    order: 'round',
    headings: 'ours',
    banker: 'bids',
  };
  async function summaryWith(isHit) {
    const played = playRounds(shape, seededPick(2));
    const hit = played.flat().filter(isHit);
    for (const row of hit) row.paid++;
    return {
      hit: new Set(hit.map(({ number }) => number)).size,
      ...(await audit(exportOf(played, shape).file, { rules: 'common' })).summary,
    };
  }

  it.each([
    ['type', 'niu-9', 'wins with niu-9', ({ hand, banker, paid }) => hand.type === 'niu-9' && !banker && paid > 0],
    ['table', 't4', 'table "t4"', ({ table, banker }) => table === 't4' && !banker],
    ['player', 'u1-1', 'player "u1-1"', ({ player, number }) => player === 'u1-1' && number % 5 === 0],
  ])('have their %s named first', async (trait, value, words, isHit) => {
    const { hit, patterns, toDo } = await summaryWith(isHit);
    expect(patterns).toContainEqual({ trait, value, rounds: hit });
    expect(toDo[0]).toContain(words);
  });

  it('are not made up for rounds that have none', async () => {
    const pick = seededPick(3);
    const { hit, patterns } = await summaryWith(() => pick(40) === 0);
    expect([hit > 20, patterns]).toEqual([true, []]);
  });
});
