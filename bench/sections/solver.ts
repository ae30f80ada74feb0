import assert from 'node:assert/strict';
import type { StrategyAnswer, StrategyOptions } from '../../lib/index.ts';
import { PRESET_NAMES } from '../../lib/niuniu/rules.ts';
import { meanGainOf } from '../../lib/niuniu/strategy/plan.ts';
import { SPECIAL_TYPES } from '../../lib/niuniu/types.ts';
import { firstCall, slowestFirstCall, timeCalls, type FirstCall } from '../library.ts';
import { resultOf, wallTimes, withPeak } from '../measure.ts';
import { againstOther, figure, heading, NOISE, show, target } from '../report.ts';

/** The most shapes, and the most ways for suits to matter. */
export const HEAVIEST_RULES = {
  base: 'fancy',
  specials: SPECIAL_TYPES,
  decks: 8,
  jokers: 'wild',
  swap: true,
  triples: true,
  runs: true,
  ties: 'every-card',
};

export const TEN_BIDS = Array.from({ length: 10 }, (_, at) => at + 1);

/** Games on which a solver that suits the presets may stall. */
const HARD_GAMES: readonly StrategyOptions[] = [
  { rules: 'common', seats: 2 },
  { rules: 'common', seats: 3 },
  { rules: 'classic', seats: 2 },
  { rules: 'common', bids: TEN_BIDS },
  { rules: 'common', bids: TEN_BIDS, stakes: [1, 100] },
  { rules: 'gnau', seats: 2, bids: TEN_BIDS, stakes: [1, 10] },
];

export async function solver(other: string | undefined): Promise<void> {
  heading('strategy as the first call, whole process: time and exploitability');
  for (const rules of PRESET_NAMES) {
    const { exploitability } = await solveFirst({ rules }, other, NOISE);
    target(`${rules}, exploitability`, show(exploitability), '0.002', exploitability <= 0.002);
  }
  for (const options of HARD_GAMES) await solveFirst(options, other, MUCH);
  await laterCalls();
  await parSheets();
}

/** What "much slower" and "much worse" mean. */
const MUCH = 1.5;

async function solveFirst(options: StrategyOptions, other: string | undefined, most: number): Promise<StrategyAnswer> {
  const name = JSON.stringify(options).replace(TEN_BIDS.join(), '1..10').replaceAll('"', '');
  const lines = [undefined, ...(other ? [other] : [])].map((root) =>
    firstCall('strategy', ['Ks Kh Qd 9c', options], root),
  );
  const answers: StrategyAnswer[] = [];
  for (const line of lines) answers.push((await resultOf<FirstCall<StrategyAnswer>>(line)).answer);
  const [ours, theirs] = answers as [StrategyAnswer, StrategyAnswer?];
  const [ms, otherMs] = (await wallTimes(5, lines)) as [number, number?];
  figure(name, `${show(ms)} ms, ${show(ours.exploitability)}`);
  if (!theirs || !otherMs) return ours;

  const [gain, otherGain] = [meanGainOf(ours), meanGainOf(theirs)];
  assert(Math.abs(gain - otherGain) <= 0.05 * Math.abs(otherGain), `${name}: ${gain} and ${otherGain}`);
  againstOther(name, ms, otherMs, 'ms', most);
  againstOther(name, ours.exploitability, theirs.exploitability, 'exploitability', MUCH);
  return ours;
}

async function laterCalls(): Promise<void> {
  heading('strategy');
  for (const sees of [4, 3]) {
    const requests = PRESET_NAMES.map((rules) => ['', { rules, sees }]);
    const [ms, request] = await slowestFirstCall('strategy', requests, 3);
    target(
      `the chart of ${sees} cards, first call, slowest preset`,
      `${show(ms)} ms, for ${request}`,
      'under 1,000',
      ms < 1000,
    );
  }
  const later = (await timeCalls([['strategy']]))[0]!.ms * 1000;
  target('later calls', `${show(later)} µs`, 'under 20', later < 20);

  const { ms, mb } = await withPeak(
    firstCall('strategy', ['', { rules: HEAVIEST_RULES, seats: 10, bids: TEN_BIDS, sees: 3 }]),
  );
  const goal = "under half of its Lambda's 25 s and 1,769 MB";
  target(
    'the heaviest request, whole process',
    `${show(ms)} ms, ${show(mb)} MB`,
    goal,
    ms < 25_000 / 2 && mb < 1769 / 2,
  );
}

async function parSheets(): Promise<void> {
  heading('par, as the first call of a process');
  const ruleSets = [...PRESET_NAMES, HEAVIEST_RULES, { decks: 8, jokers: 'wild', ties: 'high-card' }];
  const requests = ruleSets.map((rules) => [{ rules, opponents: 9 }]);
  const [slowest] = await slowestFirstCall('par', requests, 3);
  target(
    `slowest of ${requests.length} rule sets, nine opponents`,
    `${show(slowest)} ms`,
    'under 2,000',
    slowest < 2000,
  );
}
