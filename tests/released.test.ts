import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as library from '../lib/index.ts';
import { inProject } from '../scripts/project.ts';
import { launch } from './support/processes.ts';
import { refusal } from './support/refusal.ts';

// What commits 15479b4 and 710b917 answered. A later answer may gain fields, and must keep these.
const RECORDED = readFileSync(inProject('tests/fixtures/released-answers.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const recorded = (field) => RECORDED.filter((entry) => field in entry);
const node = (args, options) => launch(process.execPath, args, options).done;

/** A fraction may differ in its last digits, when a sum is taken in another order. */
const nearly = (answer) =>
  JSON.parse(JSON.stringify(answer), (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 12) : value,
  );

it('gives the released answers', () => {
  for (const { call, args, answer } of recorded('answer')) {
    expect({ call, args, answer: library[call](...args) }).toMatchObject({ call, args, answer: nearly(answer) });
  }
});

it.each(recorded('refusal'))('still refuses $call of $args', ({ call, args, refusal: code }) => {
  expect(refusal(() => library[call](...args)).code).toBe(code);
});

it.each(recorded('command'))(
  'writes the released bytes, and later fields, for $command',
  async ({ command, input, output }) => {
    const { stdout } = await node([inProject('dist/cli/bullrun.js'), ...command], { input });
    expect(stdout.replace(/,"tieBrokenBy":"\w+"/g, '')).toBe(output);
  },
);

const [FIRST, SECOND, CURRENT] = ['released-program', 'released-program-2', 'current-program'].map((name) =>
  inProject(`tests/fixtures/${name}.ts`),
);

it('compiles the programs that were written against the released types, and one against the new', async () => {
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --target es2022 --skipLibCheck'.split(' ');
  const compiled = await node([inProject('node_modules/typescript/bin/tsc'), ...flags, FIRST, SECOND, CURRENT]);
  expect(compiled).toMatchObject({ status: 0, stdout: '' });
});

it('runs the program of the first release', async () => {
  expect((await import(/* @vite-ignore */ FIRST)).seen).toEqual([
    'niu-7',
    'A9Q',
    'common',
    5,
    [0, 40],
    ['-tniu-1'],
    'bank',
    '0.608',
    [1],
    [9, 14],
    'invalid-card',
  ]);
});

it('runs the program of the second release', async () => {
  expect((await import(/* @vite-ignore */ SECOND)).seen).toEqual([
    ['niu-niu', 1],
    '8.54',
    1,
    [[7, 't', 100, 595]],
    [1, 0],
    [[1, 2], []],
    undefined,
    ['-0.0403', '0.0000'],
    [2, 2],
    [true, false],
    [0, 3, 6, 8],
    'invalid-card',
  ]);
});

it('gives a program the values that their types promise', async () => {
  expect((await import(/* @vite-ignore */ CURRENT)).seen).toEqual([1, 8, 0, expect.closeTo(0, 12), 5, 2]);
});
