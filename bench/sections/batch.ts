import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { inProject } from '../../scripts/project.ts';
import { fileOf, FORMS, MILLION, type FormName } from '../files.ts';
import {
  commandOf,
  node,
  outputOf,
  program,
  redirected,
  resultOf,
  run,
  SCRATCH,
  wallTimes,
  withPeak,
  type CommandLine,
} from '../measure.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

const linesIn = (path: string, count: number): string[] => readFileSync(path, 'latin1').split('\n', count);

export function batchCommand(form: FormName, rows: number, flags: string[] = [], root?: string): CommandLine {
  return redirected(node(commandOf(root), 'batch', FORMS[form].query, fileOf(form, rows), ...flags), outputOf(form));
}

/** Times each form in turns with another checkout, and compares their answers and their memory. */
export async function forms(other: string | undefined): Promise<void> {
  if (other === undefined) return;
  heading('Every form, against the other checkout');
  for (const form of Object.keys(FORMS) as FormName[]) {
    const rows = /csv|jsonl/.test(form) ? MILLION : 10 * MILLION;
    const commands = [batchCommand(form, rows), batchCommand(form, rows, [], other)] as const;
    const [ours, theirs] = (await wallTimes(9, [...commands])) as [number, number];
    againstOther(form, ours, theirs, 'ms');
    const { mb } = await withPeak(commands[0]);
    const answers = readFileSync(outputOf(form));
    againstOther(`${form}, memory`, mb, (await withPeak(commands[1])).mb, 'MB');
    assert(answers.equals(readFileSync(outputOf(form))));
  }
}

export async function batch(): Promise<void> {
  await plainFiles();
  await parsedFiles();
}

async function plainFiles(): Promise<void> {
  heading('Ten million hands, from a file to redirected standard output, whole process');
  const rows = 10 * MILLION;
  await run(['g++', '-O2', '-o', `${SCRATCH}/expectation`, inProject('bench/programs/expectation.cpp')]);
  const plain = ['counted', 'lines', 'straight lines'] as const;
  const [cpp, counted, ...others] = (await wallTimes(7, [
    redirected([`${SCRATCH}/expectation`], outputOf('cpp'), fileOf('counted', rows)),
    ...plain.map((form) => batchCommand(form, rows)),
  ])) as [number, number, ...number[]];

  for (const form of ['counted', 'lines']) assert(readFileSync(outputOf(form)).equals(readFileSync(outputOf('cpp'))));
  // Any option but `ace` sends every row down the general path.
  const fast = readFileSync(outputOf('straight lines'));
  const general = await run(batchCommand('straight lines', rows, ['--max-rank', '13']));
  assert(fast.equals(readFileSync(outputOf('straight lines'))));

  const { mb } = await withPeak(batchCommand('counted', rows));
  figure('a C++ program with a table, at -O2', `${show(cpp)} ms`);
  target('counted', `${show(counted)} ms, ${show(counted / cpp)}x of its time`, '3x', counted <= 3 * cpp);
  target('counted, peak memory', `${show(mb)} MB`, 'under 120', mb < 120);
  others.forEach((ms, index) =>
    target(plain[index + 1]!, `${show(ms)} ms, ${show(ms / counted)}x of counted`, '3x', ms <= 3 * counted),
  );
  figure('straight lines on the general path', `${show(general.ms)} ms, ${show(general.ms / counted)}x of counted`);
}

async function parsedFiles(): Promise<void> {
  heading('A million rows, against only parsing them');
  const expected = linesIn(outputOf('cpp'), MILLION).join();
  for (const [form, limit] of [
    ['csv', 2],
    ['csv, quoted', 2],
    ['jsonl', 3],
  ] as const) {
    const parseOnly = node(program('parse-only'), form, fileOf(form, MILLION));
    const [parsing, ours] = (await wallTimes(7, [parseOnly, batchCommand(form, MILLION)])) as [number, number];

    assert.deepEqual(await resultOf(parseOnly), { rows: MILLION });
    const rounded = linesIn(outputOf(form), MILLION + 1).flatMap((line) => /(\d+)[,}]$/.exec(line)?.[1] ?? []);
    assert(rounded.join() === expected);
    target(
      form,
      `${show(ours)} ms, ${show(ours / parsing)}x of ${show(parsing)} ms`,
      `${limit}x`,
      ours <= limit * parsing,
    );
  }
}
