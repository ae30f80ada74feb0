import { createHash } from 'node:crypto';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { Progress } from '../../lib/cli/progress.ts';
import { exampleOf } from '../../lib/cli/query-command.ts';
import { QUERIES } from '../../lib/queries/index.ts';
import { inProject } from '../../scripts/project.ts';
import { MANY_BLOCKS } from '../support/batch.ts';
import { ALL_FOUR_CARD_HANDS, ROUNDED_SHA256 } from '../support/literal.ts';
import { launch, tempDir } from '../support/processes.ts';

const CLI = inProject('dist/cli/bullrun.js');
const words = (line) => (line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^(["'])(.*)\1$/s, '$2'));
const bullrun = (line, options) => launch(process.execPath, [CLI, ...words(line)], options).done;

function folderWith(files) {
  const dir = tempDir();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  return dir;
}

describe('one query', () => {
  it.each([
    ['straight 0 1 3 4 5', 'A straight: A 2 3 4 5, with the joker as 2.\n'],
    ['straight 2 3 6 6 6', 'Not a straight: two cards have the same rank.\n'],
    [
      'straight 9h 2s 3d --same-suit --wild 2 --wild 3 --max-rank 9 --json',
      '{"straight":true,"run":[7,8,9],"jokersAs":[7,8]}\n',
    ],
    ['straight 10 J Q K A', 'Not a straight: the ranks leave a gap.\n--ace either would make it one.\n'],
    ['straight 10 J Q K A --ace either', 'A straight: 10 J Q K A.\n'],
    ['straight A 3 4 5 6 --ace high --min-rank 3', 'Not a straight: the ranks leave a gap.\n'],
    ['straight 2 3 4 8 9 10 J K --length longest', 'A straight: 8 9 10 J.\n'],
    ['straight K A 2', 'Not a straight: the ranks leave a gap.\n--ace wrap would make it one.\n'],
    ['expectation 10 4 5 Q', 'Expected points: 8.5385, which rounds to 9.\n'],
    ['hand A 9 Q 3 4 --rules common', 'Niu 7 (牛七): A 9 Q make the niu, and 3 4 are left. Points: 14. Pays 2 to 1.\n'],
  ])('answers %s', async (line, stdout) => expect(await bullrun(line)).toEqual({ status: 0, stdout, stderr: '' }));

  it.each([
    ['hand A 9 Q 3 4 --rules casino --rules=common', '--rules', 'Pays 2 to 1'],
    ['showdown --banker "A 2 3 4 5" --banker "A 9 J Q K" --player "2 9 J Q K"', '--banker', 'Niu Niu'],
    ['pot --stake 5 --stake 7 --player "A 9 J Q K" --player "2 9 J Q K"', '--stake', '+7'],
    ['batch straight examples/hands.csv --ace low --ace either', '--ace', 'true'],
  ])('warns that it takes the last value in %s', async (line, flag, answer) => {
    const { status, stdout, stderr } = await bullrun(line);
    expect([status, stdout]).toEqual([0, expect.stringContaining(answer)]);
    expect(stderr).toMatch(new RegExp(`^bullrun: warning: ${flag} takes one value.*\n$`));
  });

  it('lists the advice for every hand, split by suits only where they matter', async () => {
    const rowsOf = async (flags) => (await bullrun(`strategy --all --bids 1 ${flags}`)).stdout.trimEnd().split('\n');
    const [heading, ...plain] = await rowsOf('--rules common');
    expect(heading).toBe(
      'ranks,spadeAce,oneSuit,allSpades,share,bid,gain,chanceOfBid0,chanceOfBid1,stakeAtBid0,stakeAtBid1',
    );
    expect([plain.length, plain.filter((row) => !row.includes(',,,,'))]).toEqual([1820, []]);

    const fancy = (await rowsOf('--rules fancy')).slice(1).map((row) => row.split(','));
    expect(
      fancy.filter(([ranks]) => ranks === '2 4 9 13').map((row) => [...row.slice(1, 4), Math.round(row[4] * 270_725)]),
    ).toEqual([
      ['', 'true', '', 4],
      ['', 'false', '', 252],
    ]);
    expect(fancy.reduce((total, row) => total + Number(row[4]), 0)).toBeCloseTo(1, 9);
    expect(await bullrun('strategy --all A 2 3 4')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no cards'),
    });
  });

  it('names its compiled code for this Node and platform alone', () => {
    const saved = readdirSync(inProject('dist/cli')).filter((name) => name.endsWith('.cache'));
    expect(saved).toEqual([expect.stringContaining(`${process.platform}-${process.arch}`)]);
  });

  it('shows the example of each query in its help', async () => {
    const { stdout } = await bullrun('--help');
    for (const query of Object.values(QUERIES)) expect(stdout).toContain(exampleOf(query));
  });

  it.each(Object.entries(QUERIES))('has an example for %s that works', async (_, query) => {
    const { stdout } = await bullrun(`${exampleOf(query).replace('bullrun', '')} --json`);
    expect(JSON.parse(stdout)).toEqual(query.answer(query.example));
  });

  it.each([
    ['', 'Usage'],
    ['strait 1', 'Did you mean straight'],
    ['straight', 'cards'],
    ['straight 1 X', 'Card 2, "X"'],
    ['straight 1 --ace top', 'low, high, either, wrap'],
    ['odds 10 4 5 Q --seen A A', 'quotes around the cards of --seen'],
    ['hand A 9 Q 3 4 --rules ./lib', 'no rules file'],
    ['batch flush', 'no query "flush"'],
    ['batch straight no-such-file', 'no such file'],
    ['batch straight lib', 'folder'],
    ['batch expectation --ace low', '--ace is not an option of expectation'],
    ['batch straight', 'empty'],
  ])('exits with 2 on "%s"', async (line, cause) => {
    expect(await bullrun(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

describe('NiuNiu', () => {
  it('gives each stake to the player before it, and a first one to all', async () => {
    const line = 'showdown --banker "A 9 J Q K" --stake 5 --player "2 9 J Q K" --player "3 9 J Q K" --stake 7 --json';
    expect(JSON.parse((await bullrun(line)).stdout).players.map((player) => player.net)).toEqual([-5, -7]);
  });

  it('shows a settled round as a table, and keeps an id as text', async () => {
    const seats = '--banker "2s 9h Jd Qc Ks" --id 庄家 --balance 100 --player "As 9d Jh Qh Kh" --id \x1b[2J --stake 50';
    expect((await bullrun(`showdown ${seats} --bid 2 --rules casino`)).stdout.split('\n')).toEqual([
      'Seat                  Hand     Cards             Pays  Owed  Commission   Net  Balance  Result',
      'Banker (庄家)         Niu 1    Jd Qc Ks + 2s 9h    x1  -300              -100        0  does not hold the table',
      'Player 1 (\\u001b[2J)  Niu Niu  Jh Qh Kh + As 9d    x3  +300           5   +95           wins on type',
      '',
      'The house takes 5.',
      '',
    ]);
  });

  it('prints rules that it takes back, and warns on standard error', async () => {
    const cwd = folderWith({ 'idle.json': '{"base": "gnau", "multipliers": {"bomb": 9}}' });
    const warned = { status: 0, stderr: expect.stringMatching(/^bullrun: warning: "multipliers" names bomb.*\n$/) };
    const printed = await bullrun('rules idle.json', { cwd });
    expect([printed, JSON.parse(printed.stdout)]).toMatchObject([warned, { ties: 'push', decks: 1 }]);
    writeFileSync(join(cwd, 'full.json'), printed.stdout);
    expect(await bullrun('hand 3 6 8 4 8 --rules full.json', { cwd })).toMatchObject(warned);
    const input = '3 6 8 4 8\n7 7 7 2 3\n';
    expect(await bullrun('batch hand --rules full.json', { cwd, input })).toEqual({
      ...warned,
      stdout: 'double\nniu-9\n',
    });
  });

  it('reads card ids from a file', async () => {
    const cwd = folderWith({ 'ids.json': '{"101": "As", "102": "2s", "103": "3s"}' });
    expect((await bullrun('straight 103 101 102 --card-ids ids.json', { cwd })).stdout).toBe('A straight: A 2 3.\n');
  });

  it('reads house rules from a file', async () => {
    const cwd = folderWith({ 'house.json': '\ufeff{"multipliers": {"niu-7": 9}}', 'broken.json': '{' });
    expect((await bullrun('hand A 9 Q 3 4 --rules house.json', { cwd })).stdout).toContain('Pays 9 to 1');
    expect((await bullrun('batch hand --rules broken.json', { cwd })).stderr).toContain(
      '"broken.json" is not valid JSON',
    );
    expect((await bullrun('hand A 9 Q 3 4 --rules comon', { cwd })).stderr).toContain('classic, common, fancy');
  });

  it('draws the odds as bars, and advises in a sentence', async () => {
    const { stdout } = await bullrun('odds 10 4 5 Q --opponents 4');
    // Of 48 cards, 23 give no niu and 4 give niu-niu: 4/23 of 40 columns is 7.
    expect(stdout).toMatch(/^Niu Niu +8\.33% {2}█{7}$/m);
    expect(stdout).toMatch(/^No Niu +47\.92% {2}█{40}$/m);
    expect(stdout).toMatch(/^Bank: .*\+0\.867 as the banker and -0\.177 as a player\.$/m);
    expect((await bullrun('odds --rules fancy')).stdout).toMatch(/^Straight Flush +0\.0015% /);
  });
});

describe('batch', () => {
  it.each([
    ['1 10 4 5 12', 0, /^$/],
    ['2\n10 4 5 12\nx', 1, /1 refused/],
    ['2\n10 4 5 12', 1, /count is 2/],
  ])('reads %j from standard input and exits with %i', async (input, status, stderr) => {
    expect(await bullrun('batch expectation', { input })).toEqual({
      status,
      stdout: expect.stringMatching(/^9\n/),
      stderr: expect.stringMatching(stderr),
    });
  });

  it('ends quietly when its reader leaves', async () => {
    const running = launch(process.execPath, [CLI, 'batch', 'straight'], { input: '2 3 4\n'.repeat(1_000_000) });
    running.child.stdout.once('data', () => running.child.stdout.destroy());
    expect(await running.done).toMatchObject({ status: 0, stderr: '' });
  });

  it.each([
    ['out.txt', (bytes) => bytes],
    ['out.gz', gunzipSync],
  ])('writes every block of answers to --out %s', async (out, unpack) => {
    const cwd = folderWith({ 'in.txt': MANY_BLOCKS.hands });
    await bullrun(`batch expectation in.txt --out ${out}`, { cwd });
    expect(unpack(readFileSync(join(cwd, out))).toString() === MANY_BLOCKS.answers).toBe(true);
  });

  it.each(['./in.txt', 'soft', 'hard'])('does not overwrite its input through %s', async (out) => {
    const cwd = folderWith({ 'in.txt': '2 3' });
    symlinkSync('in.txt', join(cwd, 'soft'));
    linkSync(join(cwd, 'in.txt'), join(cwd, 'hard'));
    expect((await bullrun(`batch straight in.txt --out ${out}`, { cwd })).status).toBe(2);
    expect(readFileSync(join(cwd, out), 'utf8')).toBe('2 3');
  });

  it('leaves --out as it was when the input fails half way', async () => {
    const cwd = folderWith({ 'in.gz': gzipSync('2 3\n'.repeat(500_000)).subarray(0, -20), out: 'old' });
    expect((await bullrun('batch straight in.gz --out out', { cwd })).status).toBe(2);
    expect([readdirSync(cwd), readFileSync(join(cwd, 'out'), 'utf8')]).toEqual([['in.gz', 'out'], 'old']);
  });

  it('keeps the mode of the file that --out replaces', async () => {
    const cwd = folderWith({ 'in.txt': '2 3', out: 'old' });
    chmodSync(join(cwd, 'out'), 0o666);
    await bullrun('batch straight in.txt --out out', { cwd });
    expect([readFileSync(join(cwd, 'out'), 'utf8'), statSync(join(cwd, 'out')).mode & 0o777]).toEqual([
      'true\n',
      0o666,
    ]);
  });

  it.each([
    'hand 1 --rules bad.json',
    'straight \u009b2J',
    'batch straight \x1b[2J',
    'straight 1 --\x1b[2J',
    'batch straight head.csv',
  ])('sends no control character to the terminal for %j', async (line) => {
    const cwd = folderWith({ 'bad.json': '{"base": \x1b[2J}', 'head.csv': 'id,\u009b2J\n1,3 4' });
    const { stderr } = await bullrun(line, { cwd });
    expect(stderr).toMatch(/\\u00[19]b/);
    expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('stops between two slow rows on Ctrl-C, and keeps the earlier result', async () => {
    const rooms = Array.from({ length: 500 }, (_, at) => `{"stakes": [${at + 1}]}\n`).join('');
    const cwd = folderWith({ rooms, out: 'earlier' });
    const { child, done } = launch(process.execPath, [CLI, 'batch', 'room', 'rooms', '--out', 'out'], { cwd });
    const draftSize = () => statSync(join(cwd, `.out.${child.pid}.part`)).size;
    await vi.waitFor(() => expect(draftSize()).toBeGreaterThan(0), { timeout: 60_000 });
    child.kill('SIGINT');
    await done;
    const left = [child.signalCode, readdirSync(cwd).sort(), readFileSync(join(cwd, 'out'), 'utf8')];
    expect(left).toEqual(['SIGINT', ['out', 'rooms'], 'earlier']);
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGUSR2'])('leaves nothing behind on %s', async (signal) => {
    const cwd = tempDir();
    const child = spawn(process.execPath, [CLI, 'batch', 'straight', '--out', 'out'], { cwd });
    await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(1), { timeout: 60_000 });
    child.kill(signal);
    expect([(await once(child, 'exit'))[1], readdirSync(cwd)]).toEqual([signal, []]);
  });
});

it('draws progress only for a long job, and clears it', () => {
  const drawn = [];
  let now = 0;
  const progress = new Progress({ write: (text) => drawn.push(text) }, 1000, () => now);
  progress.update(100, 10);
  now = 600;
  progress.update(500, 12_345);
  progress.update(501, 12_346);
  progress.clear();
  expect(drawn).toEqual([`\r\x1b[K${'█'.repeat(12)}${'░'.repeat(12)}  50%  12,345 rows`, '\r\x1b[K']);
});

it('writes the whole table of expectation, in order', async () => {
  const [header, ...rows] = (await bullrun('expectation --all')).stdout
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  expect(header.join()).toBe('card1,card2,card3,card4,expected,rounded');
  expect(rows.map((row) => row.slice(0, 4).join())).toEqual(ALL_FOUR_CARD_HANDS.map(String));
  expect(
    createHash('sha256')
      .update(rows.map((row) => `${row[5]}\n`).join(''))
      .digest('hex'),
  ).toBe(ROUNDED_SHA256);

  const lines = (await bullrun('expectation --all --json')).stdout.trimEnd().split('\n');
  expect(lines.map((line) => Object.values(JSON.parse(line)).join())).toEqual(rows.map(String));
  expect(lines).toContain(JSON.stringify({ card1: 10, card2: 4, card3: 5, card4: 12, expected: 111 / 13, rounded: 9 }));
});
