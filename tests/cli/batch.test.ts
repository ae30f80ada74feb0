import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toFlag } from '../../lib/cli/flags.ts';
import { TASKS } from '../../lib/jobs/tasks.ts';
import { inProject } from '../../scripts/project.ts';
import { launch, tempDir } from '../support/processes.ts';

const bullrun = (line, options) =>
  launch(process.execPath, [inProject('dist/cli/bullrun.js'), ...line.split(' ')], options);

it.each(['answers.xlsx', 'answers.PARQUET.gz'])('writes no text under the name %s', async (name) => {
  const cwd = tempDir();
  const done = await bullrun(`batch straight --out ${name}`, { cwd, input: '3 4 5' }).done;
  expect([done.status, done.stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining('.csv'), []]);
});

it.each([
  ['checked.csv', '{"cards": "3 4 5"}', 'the result is JSON Lines'],
  ['checked.jsonl', 'id,cards\na,3 4 5', 'the result is a table'],
])('warns that %s will have the form of its input', async (name, input, words) => {
  const done = await bullrun(`batch straight --out ${name}`, { cwd: tempDir(), input }).done;
  expect([done.status, done.stderr]).toEqual([0, expect.stringContaining(words)]);
});

it('has a flag for each optional field of each task, even if another task requires a field of that name', async () => {
  const { stdout } = await bullrun('batch --help').done;
  const fields = TASKS.flatMap(({ request }) => Object.entries(request.entries));
  const flags = fields
    .filter(([name, { type }]) => type === 'optional' && name !== 'cards')
    .map(([name]) => toFlag(name));
  expect(stdout.match(/^ {2}--[\w-]+/gm).map((flag) => flag.trim())).toEqual(expect.arrayContaining(flags));

  const room = await bullrun('batch room --players timid,reckless', { input: '{"seats": 2}' }).done;
  expect(JSON.parse(room.stdout).players).toMatchObject([{ style: 'timid' }, { style: 'reckless' }]);
});

/** The banker's niu-niu beats the player's niu-1, and pays 1 under the classic rules. */
const round = (id, paid) => `${id},As 9d Jh Qh Kh,1,1\n${id},2s 9h Jd Qc Ks,0,${paid}\n`;

it('audits to the end when its reader leaves', async () => {
  const right = Array.from({ length: 10_000 }, (_, id) => round(id, -1)).join('');
  const running = bullrun('batch audit --rules classic', {
    input: `round,cards,banker,paid\n${right}${round('last', 5)}`,
  });
  running.child.stdout.once('data', () => running.child.stdout.destroy());
  expect(await running.done).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('10,001 rounds: 1 paid wrongly'),
  });
});

it('sums up an audit in plain lines, and adds a second --map to the first', async () => {
  const input = `game,cards,banker,coins\n${round('a', -1) + round('b', 2) + round('a', -1)}`;
  const { status, stderr } = await bullrun('batch audit --rules classic --map round=game --map paid=coins', { input })
    .done;
  expect([status, ...stderr.split('\n').slice(3, 6)]).toEqual([
    1,
    '3 rounds: 1 paid wrongly. Rules: classic.',
    'Paid wrongly: round "b". Overpaid 3, underpaid 0.',
    'Recorded more than once: round "a".',
  ]);
});
