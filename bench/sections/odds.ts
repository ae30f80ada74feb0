import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { OddsAnswer } from '../../lib/index.ts';
import { makeDeck } from '../../lib/niuniu/deck.ts';
import { shapesIn } from '../../lib/niuniu/shapes.ts';
import { writeOnce } from '../files.ts';
import { firstCall, firstTimes, slowestFirstCall, timeCalls, type Calls, type FirstCall } from '../library.ts';
import { commandOf, node, outputOf, program, redirected, resultOf, run } from '../measure.ts';
import { seededRandom } from '../random.ts';
import { againstOther, figure, heading, show, target } from '../report.ts';

const HANDS = ['', 'As', 'As Ah Ac', 'Ts 4h 5d Qc', 'As Ah Ac Ad', 'As Ah Ac Ad 2s'];

export async function odds(other: string | undefined): Promise<void> {
  await newRequests(other);
  await firstRequests(other);
  await repeats();
}

async function repeats(): Promise<void> {
  heading('batch odds with four opponents, on hands without suits, single runs');
  const questions = shapesIn(makeDeck().ofRank, 4).map((shape) => shape.join(' '));
  const random = seededRandom();
  const hands = Array.from({ length: 100_000 }, () => questions[random(questions.length)]!);
  const answer = async (
    name: string,
    start: string,
    rows: readonly string[],
  ): Promise<[ms: number, lines: string[]]> => {
    const file = writeOnce(name, rows.length, start, (index) => `${rows[index]!}\n`);
    const { ms } = await run(redirected(node(commandOf(), 'batch', 'odds', file, '--opponents', '4'), outputOf(name)));
    return [ms, readFileSync(outputOf(name), 'utf8').trimEnd().split('\n').slice(-rows.length)];
  };
  const [onceMs, once] = await answer('each question', 'cards\n', questions);
  const [tableMs, table] = await answer('repeats', 'cards\n', hands);
  const [linesMs, lines] = await answer('repeated lines', '', hands);

  const rowOf = new Map(questions.map((question, at) => [question, once[at]]));
  assert(hands.every((hand, at) => table[at] === rowOf.get(hand) && table[at]!.split(',')[1] === lines[at]));
  figure(`each of the ${show(questions.length)} questions once`, `${show(onceMs)} ms`);
  target('100,000 hands', `${show(tableMs)} ms, ${show(tableMs / onceMs)}x of that`, '2x', tableMs <= 2 * onceMs);
  figure('the same as lines, which need no simulation', `${show(linesMs)} ms`);
}

async function newRequests(other: string | undefined): Promise<void> {
  heading('Exact odds for four cards and three seen under common, each request new');
  const results = await timeCalls([['odds'], ['tallied odds'], ...(other ? [['odds', other] as const] : [])]);
  const [ours, tallied, theirs] = results as [Calls, Calls, Calls?];
  for (const { answers } of results.slice(1))
    assert(answers.every((win, at) => Math.abs(Number(win) - Number(ours.answers[at])) < 1e-12));

  figure('one pass over every opposing hand', `${show(tallied.ms)} ms`);
  figure('odds', `${show(ours.ms)} ms, ${show(tallied.ms / ours.ms)}x as fast`);
  if (theirs) againstOther('odds', ours.ms, theirs.ms, 'ms');
}

async function firstRequests(other: string | undefined): Promise<void> {
  heading('Odds as the first call of a process');
  const dealt = await resultOf<{ ms: number; cases: number; win: number; tie: number }>(node(program('deal-out')));
  const lines = [undefined, ...(other ? [other] : [])].map((root) => firstCall('odds', ['10 4 5 Q'], root));
  for (const line of lines) {
    const { headsUp } = (await resultOf<FirstCall<OddsAnswer>>(line)).answer;
    assert.deepEqual([headsUp.win, headsUp.tie], [dealt.win, dealt.tie]);
  }
  const [first, theirs] = (await firstTimes(11, lines)) as [number, number?];
  figure(`dealing out ${show(dealt.cases)} cases`, `${show(dealt.ms)} ms`);
  target('four cards', `${show(first)} ms, ${show(dealt.ms / first)}x as fast`, '50x', dealt.ms / first >= 50);
  if (theirs) againstOther('first odds', first, theirs, 'ms');

  // The most work: nine opponents, and hands so strong that every one of them is dealt.
  const requests = ['classic', 'common', 'fancy'].flatMap((rules) =>
    HANDS.map((cards) => [cards, { opponents: 9, rules }]),
  );
  const [ms, request] = await slowestFirstCall('odds', requests, 1);
  target('slowest odds', `${show(ms)} ms, for ${request}`, 'under 1,000', ms < 1000);
}
