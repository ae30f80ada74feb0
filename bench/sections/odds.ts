import assert from 'node:assert/strict';
import type { OddsAnswer } from '../../lib/index.ts';
import { inProject } from '../../scripts/project.ts';
import { inTurns, node, program, resultOf } from '../measure.ts';
import { figure, heading, show, target } from '../report.ts';

interface Timed {
  firstMs: number;
  warmMs: number;
  answer: OddsAnswer;
}

const HANDS = ['', 'As', 'As Ah Ac', 'Ts 4h 5d Qc', 'As Ah Ac Ad', 'As Ah Ac Ad 2s'];

export async function odds(): Promise<void> {
  heading('Odds');
  const timer = program('odds');
  const time = (request: object): Promise<Timed> =>
    resultOf(node(timer, inProject('dist/lib/index.js'), JSON.stringify(request)));

  const dealt = await resultOf<{ ms: number; cases: number; win: number; tie: number }>(node(program('deal-out')));
  const request = { cards: '10 4 5 Q' };
  const { headsUp } = (await time(request)).answer;
  assert.deepEqual([headsUp.win, headsUp.tie], [dealt.win, dealt.tie]);
  const [first, warm] = (await inTurns(5, [
    async () => (await time(request)).firstMs,
    async () => (await time(request)).warmMs,
  ])) as [number, number];
  figure(`dealing out ${show(dealt.cases)} cases`, `${show(dealt.ms)} ms`);
  target(
    'four cards, first call of a process',
    `${show(first)} ms, ${show(dealt.ms / first)}x as fast`,
    '100x',
    dealt.ms / first >= 100,
  );
  figure('four cards, later calls', `${show(warm)} ms, ${show(dealt.ms / warm)}x as fast`);

  // The most work: nine opponents, hands so strong that every one of them is dealt, and rules that are not cached.
  let slowest = { ms: 0, name: '' };
  for (const base of ['classic', 'common', 'fancy']) {
    for (const cards of HANDS) {
      const { firstMs } = await time({ cards, opponents: 9, rules: { base } });
      if (firstMs > slowest.ms) slowest = { ms: firstMs, name: `${cards || 'no cards'}, ${base}` };
    }
  }
  target('slowest request, first call', `${show(slowest.ms)} ms (${slowest.name})`, 'under 1,000', slowest.ms < 1000);
}
