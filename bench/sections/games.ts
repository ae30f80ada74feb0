import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { handsCsv, roundsJsonl } from '../game-files.ts';
import { commandOf, libraryOf, node, outputOf, program, redirected, wallTimes, type CommandLine } from '../measure.ts';
import { againstOther, figure, heading, show } from '../report.ts';

interface Job {
  readonly query: 'hand' | 'showdown';
  readonly file: string;
  readonly form: 'csv' | 'jsonl';
  /** How many times as fast as the first release it should be. */
  readonly goal: number;
}

export async function games(other: string | undefined): Promise<void> {
  heading('batch hand on a CSV of 500,000 suited hands');
  await compare({ query: 'hand', file: handsCsv(500_000, 5), form: 'csv', goal: 3 }, other);
  heading('batch showdown on 100,000 five-seat rounds');
  await compare({ query: 'showdown', file: roundsJsonl(100_000, 'showdown'), form: 'jsonl', goal: 1.5 }, other);
}

function underCommon(query: string, file: string, root?: string): CommandLine {
  return redirected(
    node(commandOf(root), 'batch', query, file, '--rules', 'common'),
    outputOf(root ? 'other' : 'ours'),
  );
}

async function compare({ query, file, form, goal }: Job, other: string | undefined): Promise<void> {
  const [ours, script, parsing, theirs] = (await wallTimes(5, [
    underCommon(query, file),
    redirected(node(program('own-script'), libraryOf(), query, file), outputOf('script')),
    node(program('parse-only'), form, file),
    ...(other ? [underCommon(query, file, other)] : []),
  ])) as [number, number, number, number?];

  const output = readFileSync(outputOf('ours'), 'utf8');
  assert(output === readFileSync(outputOf('script'), 'utf8'));
  figure('only parsing the file', `${show(parsing)} ms`);
  figure('a script around the library', `${show(script)} ms`);
  figure(query, `${show(ours)} ms, ${show(script / ours)}x as fast as the script`);
  if (theirs === undefined) return;

  const otherOutput = readFileSync(outputOf('other'), 'utf8');
  if (form === 'csv') assert(output === otherOutput);
  else assert(holdsAll(parseLines(output), parseLines(otherOutput)));
  againstOther(query, ours, theirs, 'ms', goal);
}

function parseLines(text: string): unknown {
  return JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`);
}

/** An answer may have gained fields, but none may differ. */
function holdsAll(fuller: unknown, older: unknown): boolean {
  if (typeof older !== 'object' || older === null) return fuller === older;
  const fields = (fuller ?? {}) as Record<string, unknown>;
  if (Array.isArray(older) && older.length !== fields.length) return false;
  return Object.entries(older).every(([name, value]) => holdsAll(fields[name], value));
}
