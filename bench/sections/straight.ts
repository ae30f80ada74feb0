import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { inProject, ROOT } from '../../scripts/project.ts';
import { inTurns, node, program, resultOf } from '../measure.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

const PEERS = ['@pokertools/evaluator', 'phe', 'pokersolver'];

export async function straight(other: string | undefined): Promise<void> {
  if (!PEERS.every((peer) => existsSync(inProject('bench/node_modules', peer)))) {
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd: inProject('bench') });
  }
  const checker = program('straight-check');
  const contenders = ['bullrun', ...PEERS].map((library): [string, string] => [library, ROOT]);
  if (other) contenders.push(['bullrun', other]);
  for (const [input, goal] of [
    ['parsed', 2],
    ['text', 3],
  ] as const) {
    heading(`isStraight with the ace either, on ${input === 'text' ? 'text' : 'cards already parsed'}`);
    const answers = new Set<string>();
    const measures = contenders.map(([library, root]) => async () => {
      const result = await resultOf<{ ns: number; answers: string }>(node(checker, library, input, root));
      answers.add(result.answers);
      return result.ns;
    });
    // Each is held to its best round: on a shared machine, medians of the same tight loop differ by half.
    const [ours, ...rest] = (await inTurns(5, measures, (times) => Math.min(...times))) as [number, ...number[]];
    assert.equal(answers.size, 1);

    const [peers, theirs] = [rest.slice(0, PEERS.length), rest[PEERS.length]];
    peers.forEach((ns, index) => figure(PEERS[index]!, `${show(ns)} ns`));
    const ratio = Math.min(...peers) / ours;
    target(`bullrun, ${input}`, `${show(ours)} ns, ${show(ratio)}x the fastest`, `${goal}x`, ratio >= goal);
    if (theirs) againstOther(`isStraight, ${input}`, ours, theirs, 'ns');
  }
}
