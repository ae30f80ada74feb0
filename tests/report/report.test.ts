import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { TimeZone } from '../../lib/report/days.ts';
import { toPage } from '../../lib/report/html.ts';
import { inProject } from '../../scripts/project.ts';
import { BANK, PLAYER, playRoom } from '../audit/records.ts';
import released from '../fixtures/log-released.json' with { type: 'json' };
import { batch } from '../support/batch.ts';
import { range } from '../support/literal.ts';
import { launch, tempDir } from '../support/processes.ts';
import { seededPick } from '../support/random.ts';
import { spell } from '../support/rule-book.ts';
import { call, callsOf, duel, exportOf, reportOf, straight } from './records.ts';

const NOON = '2026-12-24T12:00Z';
const headingsOf = (report) => [...toPage(report).matchAll(/<h2>(.*?)</g)].map(([, heading]) => heading);

const crowd = (id) => ({
  rules: { base: 'casino', houseBanks: true },
  banker: BANK,
  hands: [PLAYER],
  bettors: [{ id, bets: [{ hand: 1, stake: 10 }] }],
});

const DAY = [
  duel(NOON, 'ann', 'bo', 100, { ref: 'r1' }),
  duel(NOON, 'ann', 'bo', 100, { ref: 'r1' }),
  duel(NOON, 'bo', 'cy', 200, { ref: 'r2', caller: 'west' }),
  call(NOON, 'crowd', crowd('di'), { ref: 'r3' }),
  call(NOON, 'crowd', crowd('ann'), { ref: 'r3' }),
  call(
    NOON,
    'pot',
    {
      rules: 'casino',
      players: [
        { id: 'cy', cards: BANK, stake: 20 },
        { id: 'di', cards: PLAYER, stake: 20 },
      ],
    },
    { caller: null },
  ),
  call(NOON, 'straight', { cards: '1O' }, { ref: 'typo' }),
  ...[0.2, 0.31, 9].map((ms) => straight('2026-12-24T23:59:59.999Z', { ms })),
];

describe('a day worked by hand', () => {
  it('has its calls, its money and its times', async () => {
    const report = await reportOf(DAY);
    expect(report).toMatchObject({
      calls: 10,
      rounds: 4,
      retries: 1,
      take: 15 + 30 + 60 + 3,
      conflicts: 0,
      complete: true,
    });
    expect([report.queries, report.refusals]).toEqual([
      { straight: 4, showdown: 3, crowd: 2, pot: 1 },
      { 'invalid-card': 1 },
    ]);
    expect(report.callers).toEqual([
      { caller: 'east', calls: 8, rounds: 2, take: 75 },
      { caller: null, calls: 1, rounds: 1, take: 3 },
      { caller: 'west', calls: 1, rounds: 1, take: 30 },
    ]);
    expect([...report.winners, ...report.losers].map(Object.values)).toEqual([
      ['bo', 2, 270],
      ['ann', 2, 255],
      ['cy', 2, -543],
      ['di', 2, -90],
    ]);
    expect(report.refused).toMatchObject([{ code: 'invalid-card', ref: 'typo' }]);
    expect(report.times[0]).toEqual({
      query: 'straight',
      calls: 4,
      usualMs: 0.31,
      slowestMs: 9,
      slowest: { id: DAY[9].id },
    });
    expect(report.hours.filter(({ calls }) => calls > 0)).toEqual([
      { hour: '12:00', calls: 7 },
      { hour: '23:00', calls: 3 },
    ]);
  });

  it('is the same in any order, and has the rounds of the audit', async () => {
    const [report, pick] = [await reportOf(DAY), seededPick(1)];
    for (let trial = 0; trial < 10; trial++) expect(await reportOf(DAY.toSorted(() => pick(3) - 1))).toEqual(report);
    expect((await batch('audit', exportOf(DAY))).summary.rounds).toBe(report.rounds);
  });

  it.each([
    ['gzip', (text) => gzipSync(text)],
    ["PowerShell's UTF-16", (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ["npm's heading", (text) => Buffer.from(`\n> bullrun log\n> node scripts/run.js\n\n${text}`)],
  ])('is the same with %s', async (_, save) =>
    expect(await reportOf(save(exportOf(DAY)))).toEqual(await reportOf(DAY)),
  );
});

it('lists a victim and a conflict, with what each does not prove, and twenty of the largest', async () => {
  const rounds = playRoom(2500, seededPick(1), { swap: (hands) => hands[0] });
  const net = rounds.reduce((total, { seats }) => total + seats.find(({ id }) => id === 'p0').paid, 0);
  const report = await reportOf([
    ...callsOf(rounds, NOON),
    duel(NOON, 'p0', 'b', 1, { ref: 'r7' }, { base: 'casino', multipliers: { 'niu-niu': 0 } }),
  ]);
  expect(report).toMatchObject({
    suspects: [],
    victims: [{ player: 'p0', net }],
    conflicts: 1,
    firstConflicts: ['r7'],
  });
  expect([report.winners.length, report.losers.length, report.losers[0]]).toEqual([
    20,
    20,
    { player: 'p0', rounds: 2501, net },
  ]);
  expect(headingsOf(report)[0]).toBe('Needs attention');
  expect(toPage(report)).toMatch(/Victim: .*p0.*does not show who.*Conflict: .*r7.*could not be tested.*Foresight/s);
});

it('tests for foresight when the cards are in the order of the deal', async () => {
  const calls = callsOf(playRoom(600, seededPick(2), { isBold: (_, lead) => lead > 0 }), NOON);
  expect((await reportOf(calls, { dealtOrder: true })).suspects).toMatchObject([
    { player: 'p0', net: expect.any(Number) },
  ]);
  expect((await reportOf(calls)).suspects).toEqual([]);
});

describe('a log that cannot support a test', () => {
  const withBanker = (id) => (record) =>
    call(record.at, 'showdown', { ...record.request, banker: { ...record.request.banker, id } }, { ref: record.ref });
  const unsuited = (caller) =>
    call(NOON, 'showdown', { banker: 'A 2 3 4 K', players: [{ cards: 'A 2 3 4 K' }], rules: 'common' }, { caller });

  it('does not accuse an id that stands for whoever won the bidding, and asks for no attention', async () => {
    const report = await reportOf(callsOf(playRoom(600, seededPick(3)), NOON).map(withBanker('banker')));
    expect([report.suspects, report.victims]).toEqual([[], []]);
    expect(toPage(report)).toMatch(/Nothing needs attention.*could not be tested.*always the banker/s);
  });

  it('tests the deal of a crowd once, however many calls with no ref it took', async () => {
    const calls = playRoom(200, seededPick(4)).flatMap(({ seats }) => {
      const [banker, ...hands] = seats.toSorted((a, b) => a.seat - b.seat).map(({ hand }) => spell(hand.cards));
      return range(1, 12).map((id) =>
        call(NOON, 'crowd', { rules: 'common', banker, hands, bettors: [{ id, bets: [{ hand: 1, stake: 5 }] }] }),
      );
    });
    expect(await reportOf(calls)).toMatchObject({
      rounds: 2400,
      unfairGroups: [],
    });
  });

  it("still finds a cheat beside another caller's refusals, one of its own, and one round with the id twice", async () => {
    const calls = callsOf(playRoom(1000, seededPick(2), { isBold: (_, lead) => lead > 0 }), NOON);
    const noise = [...range(1, 200).map(() => unsuited('west')), unsuited('east'), duel(NOON, 'p0', 'p0', 1)];
    const report = await reportOf([...calls, ...noise], { dealtOrder: true });
    expect(report).toMatchObject({ refusals: { 'missing-suit': 201 }, suspects: [{ player: 'p0' }] });
    expect(report.untested.join()).toMatch(/lacks 1 round.*two seats/);
  });

  it('finds the victim of a banker who never changes', async () => {
    const calls = playRoom(400, seededPick(5), { others: 4 }).map(({ seats }) => {
      const hands = seats.toSorted((a, b) => a.seat - b.seat).map(({ hand }) => hand);
      const worst = hands.slice(1).reduce((a, b) => (b.pays < a.pays || b.type === 'no-niu' ? b : a));
      return call(NOON, 'showdown', {
        rules: 'common',
        banker: { id: 'house', cards: spell(hands[0].cards) },
        players: [{ id: 'P', cards: spell(worst.cards) }],
      });
    });
    expect((await reportOf(calls)).victims).toMatchObject([{ player: 'P' }]);
  });
});

it('keeps a sum exact that passes 2^53 on its way, and says so of one that ends past it', async () => {
  const won = (winner, loser, stake, ref) => duel(NOON, winner, loser, stake, { ref }, 'classic');
  const records = [won('a', 'b', 2 ** 53 - 1, '1'), won('a', 'b', 2, '2'), won('b', 'a', 2 ** 53 - 1, '3')];
  expect(await reportOf(records)).toMatchObject({ winners: [{ player: 'a', net: 2 }], warnings: [] });
  expect((await reportOf(records.slice(0, 2))).warnings).toEqual([expect.stringContaining('too large')]);
});

it('lists the files that failed or had findings, as needing attention, and leaves their money out', async () => {
  const ofFile = (query, file, outcome) => {
    const { id, at } = straight(NOON);
    return { id, at, query, source: 'batch', caller: null, request: { file }, durationMs: 1, ...outcome };
  };
  const report = await reportOf([
    ofFile('showdown', 'inbox/showdown/a', { answer: { rows: 5, refused: 1 } }),
    ofFile('audit', 'inbox/audit/clean', { answer: { rounds: 3, wrongRounds: 0 } }),
    ofFile('audit', 'inbox/audit/wrong', { answer: { rounds: 3, wrongRounds: 1 } }),
    ofFile('straight', 'inbox/straight/bad', { error: { code: 'empty-file', detail: '' } }),
  ]);
  expect(report).toMatchObject({
    take: 0,
    files: { answered: 3, failed: ['inbox/straight/bad'], findings: ['inbox/audit/wrong'] },
  });
  expect(toPage(report)).toMatch(/Needs attention.*straight\/bad.*audit\/wrong.*not in the take/s);
});

describe('days', () => {
  it.each([
    ['Europe/London', '2026-03-29', '2026-03-29T00:00Z', 23],
    ['Europe/London', '2026-10-25', '2026-10-24T23:00Z', 25],
    ['America/Santiago', '2026-09-06', '2026-09-06T04:00Z', 23],
    ['America/Havana', '2026-11-01', '2026-11-01T04:00Z', 25],
    ['Atlantic/Azores', '2026-10-25', '2026-10-25T00:00Z', 25],
    ['Asia/Kathmandu', '2026-12-24', '2026-12-23T18:15Z', 24],
    ['Pacific/Kiritimati', '2026-12-24', '2026-12-23T10:00Z', 24],
    ['Pacific/Pago_Pago', '2026-12-24', '2026-12-24T11:00Z', 24],
  ])('in %s, %s begins at %s and has %i hours', async (timeZone, day, start, hours) => {
    const edges = range(0, hours).flatMap((hour) =>
      [-1, 0].map((ms) => straight(Date.parse(start) + hour * 3_600_000 + ms)),
    );
    const report = await reportOf(edges, { day, timeZone });
    expect(report.hours.map(({ calls }) => calls)).toEqual(Array(hours).fill(2));
  });

  it('are named from now, in the zone', () => {
    const dateOf = (zone, text) => new TimeZone(zone).readDay(text, Date.parse('2026-12-31T17:00Z')).date;
    expect([dateOf('UTC', 'yesterday'), dateOf('Asia/Shanghai', 'today')]).toEqual(['2026-12-30', '2027-01-01']);
  });

  it('are added up by hour when a file has several', async () => {
    const report = await reportOf([straight(NOON), straight('2026-12-26T12:30Z')], { timeZone: 'Asia/Shanghai' });
    expect([report.hours.length, report.hours[20]]).toEqual([24, { hour: '20:00', calls: 2 }]);
    expect(toPage(report)).toContain('2026-12-24 to 2026-12-26');
  });
});

describe('the page', () => {
  it('has no empty section for someone who settles no rounds', async () => {
    expect(headingsOf(await reportOf([straight(NOON)]))).toEqual([
      'Calls by hour',
      'Calls by query',
      'Calls by caller',
      'Time to answer',
    ]);
  });

  it('says that a day has no records', async () => {
    const report = await reportOf([], { day: '2026-12-24' });
    expect([headingsOf(report), toPage(report)]).toEqual([[], expect.stringContaining('no records on this day')]);
  });

  it('draws the days, with a loss below the line and a gap for a day with no records', async () => {
    const ofHouse = { base: 'casino', houseBanks: true };
    const page = toPage(
      await reportOf([duel(NOON, 'a', 'b', 100), duel('2026-12-26T12:00Z', 'a', 'b', 10, {}, ofHouse)]),
    );
    const [, chart] = /Day by day(.*?)<\/svg>/s.exec(page);
    expect(
      [...chart.matchAll(/<rect( class="loss")? x="([\d.]+)%".*?<title>(.*?)</g)].map(([, ...bar]) => bar),
    ).toEqual([
      [undefined, '0.00', '2026-12-24: 15'],
      [' class="loss"', '66.67', '2026-12-26: -29'],
    ]);
  });

  it('gives whole refs, the id of the slowest call, and when an unfinished day was written', async () => {
    const ref = 'r'.repeat(100);
    const records = [10, 20].map((stake) => duel(NOON, 'a', 'b', stake, { ref, ms: stake }));
    const page = toPage(await reportOf(records, { from: '2026-01-01', to: '2999-01-01' }));
    expect(page).toMatch(
      new RegExp(
        `not over when this was written, at 2.*Needs attention.*${ref}.*The slowest: id <code>${records[1].id}`,
        's',
      ),
    );
  });

  it("keeps callers' text as text", async () => {
    const text = '<img src=x>"\u202e';
    const records = [
      duel(NOON, text, `${text}2`, 10, { ref: text, caller: text }),
      call(NOON, 'straight', { cards: [text] }, { ref: text }),
      { ...straight(NOON), query: text, error: { code: '__proto__', detail: text } },
      text,
    ];
    const page = toPage(await reportOf(records, { player: text }));
    expect(page).toContain('&#60;img src=x&#62;&#34;\\u202e');
    expect(page).not.toMatch(/<img|\u202e|<script|https?:/);
  });
});

describe('damage', () => {
  it('is counted and named, and does not stop the rest', async () => {
    const good = straight(NOON);
    const [round, broken] = [10, 20].map((stake) => duel(NOON, 'a', 'b', stake));
    const bad = ['{"id": "cut', '7', { ...good, at: 'noon' }, { ...good, answer: null }, { ...broken, request: {} }];
    const report = await reportOf([good, ...bad, round]);
    expect(report).toMatchObject({ calls: 3, rounds: 1, damaged: 5, complete: false });
    expect(report.missing.map((fault) => /Line \d|record \S+/.exec(fault)[0])).toEqual([
      ...range(2, 5).map((line) => `Line ${line}`),
      `record ${broken.id}`,
    ]);
  });

  it('is never more than an answer or an InputError', async () => {
    const [file, pick] = [Buffer.from(exportOf(DAY)), seededPick(3)];
    for (let trial = 0; trial < 100; trial++) {
      const mangled = Buffer.from(file);
      for (let hit = 0; hit < 6; hit++) mangled[pick(file.length)] = '0 9-e"n[{,'.charCodeAt(pick(10));
      const report = await reportOf(mangled);
      expect(report.calls + report.damaged).toBeGreaterThanOrEqual(DAY.length - 6);
      expect(toPage(report)).not.toMatch(/NaN|undefined/);
    }
  });
});

it('reads the records of the first release', async () => {
  expect(await reportOf(released.records)).toMatchObject({ calls: released.records.length, complete: true });
});

describe('the command', () => {
  const bullrun = (line, options) =>
    launch(process.execPath, [inProject('dist/cli/bullrun.js'), 'report', ...line.split(' ')], options).done;

  it('prints a few lines, and writes both files', async () => {
    const cwd = tempDir();
    writeFileSync(join(cwd, 'log'), exportOf([...DAY, straight('2026-12-25T00:00Z')]));
    const { status, stdout } = await bullrun('log --day 2026-12-24 --out a.html --out a.json', { cwd });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/10 calls.*4 rounds.*took 108.*Nothing needs attention/s),
    ]);
    const report = await reportOf(DAY, { day: '2026-12-24' });
    expect(['a.json', 'a.html'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual([
      `${JSON.stringify(report, null, 2)}\n`,
      toPage(report),
    ]);
  });

  it('reads files that overlap as one, and shows the days and a statement', async () => {
    const cwd = tempDir();
    const later = [duel('2026-12-26T09:00Z', 'bo', 'ann', 20, { ref: 'r9' }), straight('2026-12-27T00:00Z')];
    writeFileSync(join(cwd, 'a'), exportOf(DAY));
    writeFileSync(join(cwd, 'b'), exportOf([...later, ...DAY.slice(0, 4)]));
    const { status, stdout } = await bullrun('a b --from 2026-12-24 --to 2026-12-26 --player ann', { cwd });
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /11 calls.*2026-12-26: 1 call, 1 round, take 3\..*"ann": \+195 in 3 rounds.*09:00:00 .*niu-1 +-60 +r9/s,
    );
  });

  it('refuses an empty input, and leaves --out as it was', async () => {
    const cwd = tempDir();
    writeFileSync(join(cwd, 'day.json'), 'good');
    const { status, stderr } = await bullrun('--out day.json', { input: '\n> bullrun log\n', cwd });
    expect([status, stderr, readFileSync(join(cwd, 'day.json'), 'utf8')]).toEqual([
      2,
      expect.stringContaining('empty'),
      'good',
    ]);
  });

  it('exits with 1 for a report that is not complete', async () => {
    const { status, stdout } = await bullrun('--json', { input: exportOf([DAY[0], '{']) });
    expect([status, JSON.parse(stdout).complete]).toEqual([1, false]);
  });

  it.each([
    ['--time-zone Shanghai', '', 'Asia/Shanghai'],
    ['--time-zone CST', '', 'Asia/Shanghai'],
    ['--day 2026-02-30', '', '2026-12-24'],
    ['--from 2026-12-25 --to 2026-12-24', '', 'later than --to'],
    ['--day today --to today', '', 'not both'],
    ['--out a.pdf', '', '.html or .json'],
    ['--out none/a.html', '', 'no such file or folder'],
    ['--json', 'id,at,query,source\n', '--format jsonl'],
    ['--json', '{"round": 1}\n', 'no record of the log'],
  ])('refuses %s with %j', async (line, input, words) => {
    expect(await bullrun(line, { input, cwd: tempDir() })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });
});

it('counts the hands of calls that had many, and times those calls apart', async () => {
  const answer = {
    refused: 2,
    answers: [{ straight: true }, { error: { code: 'invalid-card', detail: '' } }],
    omitted: 5,
  };
  const report = await reportOf([straight(NOON), { ...straight(NOON, { ms: 9 }), answer }]);
  expect(report).toMatchObject({ calls: 2, refusals: {}, manyHands: { calls: 1, hands: 7, refused: 2 } });
  expect(report.times.map(({ manyHands, slowestMs }) => [manyHands, slowestMs])).toEqual([
    [undefined, 1],
    [true, 9],
  ]);
  expect(toPage(report)).toContain('7 in all');
});
