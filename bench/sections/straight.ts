import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { inProject, ROOT } from '../../scripts/project.ts';
import { inTurns, node, program, resultOf } from '../measure.ts';
import { figure, heading, show, target } from '../report.ts';

const PEERS = ['@pokertools/evaluator', 'phe', 'pokersolver'];

export async function straight(): Promise<void> {
  if (!PEERS.every((peer) => existsSync(inProject('bench/node_modules', peer)))) {
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd: inProject('bench') });
  }
  const checker = program('straight-check');
  for (const [input, goal] of [
    ['parsed', 2],
    ['text', 3],
  ] as const) {
    heading(`isStraight with the ace either, on ${input === 'text' ? 'text' : 'cards already parsed'}`);
    const answers = new Set<string>();
    const measures = ['bullrun', ...PEERS].map((library) => async () => {
      const result = await resultOf<{ ns: number; answers: string }>(node(checker, library, input, ROOT));
      answers.add(result.answers);
      return result.ns;
    });
    const [ours, ...peers] = (await inTurns(3, measures)) as [number, ...number[]];
    assert.equal(answers.size, 1);

    peers.forEach((ns, index) => figure(PEERS[index]!, `${show(ns)} ns`));
    const ratio = Math.min(...peers) / ours;
    target(`bullrun, ${input}`, `${show(ours)} ns, ${show(ratio)}x the fastest`, `${goal}x`, ratio >= goal);
  }
}
