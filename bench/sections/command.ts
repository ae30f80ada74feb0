import assert from 'node:assert/strict';
import { commandOf, node, run, wallTimes } from '../measure.ts';
import { figure, heading, show, target } from '../report.ts';

const QUESTION = ['expectation', '1', '2', '3', '4'];

export async function command(other: string | undefined): Promise<void> {
  heading(`bullrun ${QUESTION.join(' ')}, whole process`);
  const lines = [undefined, ...(other ? [other] : [])].map((root) => node(commandOf(root), ...QUESTION));
  const answers = new Set<string>();
  for (const line of lines) answers.add((await run(line)).stdout);
  assert.equal(answers.size, 1);

  const [bare, ours, theirs] = (await wallTimes(41, [node('-e', '0'), ...lines])) as [number, number, number?];
  figure('node -e 0', `${show(bare)} ms`);
  target('the command', `${show(ours)} ms, ${show(ours / bare)}x of that`, '1.8x', ours <= 1.8 * bare);
  if (theirs) figure('the other checkout', `${show(theirs)} ms, ${show(theirs / bare)}x of that`);
}
