import { best } from '../niuniu/arithmetic.ts';
import type { Advice } from '../niuniu/strategy/auction.ts';
import type { ChartRow } from '../niuniu/strategy/chart.ts';
import type { ChartAnswer, StrategyAnswer } from '../niuniu/strategy/strategy.ts';
import { percent, signed, textTable } from './terminal.ts';

export function likeliestBid({ bids }: Advice): Advice['bids'][number] {
  return best(bids, ({ chance }) => chance)!;
}

/** The bids worth making, likeliest first, and the mean gain of a round. */
export function readAdvice({ bids }: Pick<Advice, 'bids'>): { choices: Advice['bids']; gain: number } {
  const choices = bids.filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance);
  return { choices, gain: choices.reduce((sum, { chance, gain }) => sum + chance * gain, 0) };
}

export function describeStrategy(answer: StrategyAnswer | ChartAnswer): string {
  if ('chart' in answer) return describeChart(answer);
  const { choices, gain } = readAdvice(answer);
  const bids = describeBids(choices);
  return `${bids[0]!.toUpperCase()}${bids.slice(1)}, and expect ${signed(gain, 2)} a round. If another seat banks, ${describeStakes(answer)}.`;
}

function listOf(items: readonly (string | number)[], last: string): string {
  return items.length === 1 ? String(items[0]) : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)!}`;
}

function describeBids(choices: Advice['bids']): string {
  const words = choices.map(({ bid, chance }, at) => {
    const often = choices.length === 1 ? '' : ` (${percent(chance, 0)}${at === 0 ? ' of the time' : ''})`;
    return `${bid === 0 ? 'pass' : `bid ${bid}`}${often}`;
  });
  return listOf(words, 'or');
}

function describeStakes({ stakes }: Advice): string {
  const high = Math.max(...stakes.map(({ stake }) => stake));
  const low = stakes.find(({ stake }) => stake < high)?.stake;
  if (low === undefined) return `stake ${high}`;
  const against = stakes.filter(({ stake }) => stake === high).map(({ bankerBid }) => bankerBid);
  const bids = against.filter((bid) => bid > 0);
  const cases = [against.includes(0) ? 'all passed' : '', bids.length > 0 ? `it bid ${listOf(bids, 'or')}` : ''];
  return `stake ${high} if ${cases.filter(Boolean).join(' or ')}, and otherwise ${low}`;
}

function describeChart({ chart, chartCost }: ChartAnswer): string {
  const stakeColumns = chart[0]!.stakes.map(({ bankerBid }, at) => ({
    heading: bankerBid === 0 ? 'Stake vs 0' : String(bankerBid),
    // A seat never meets a banker who bid less than it did.
    cell: (row: ChartRow) => (bankerBid < likeliestBid(row).bid ? '-' : String(row.stakes[at]!.stake)),
    isNumber: true,
  }));
  const table = textTable(chart, [
    { heading: 'Your cards', cell: ({ description }) => description },
    { heading: 'Deals', cell: ({ share }) => (share < 0.001 ? '<0.1%' : percent(share, 1)), isNumber: true },
    { heading: 'Bid', cell: (row) => String(likeliestBid(row).bid || 'pass'), isNumber: true },
    ...stakeColumns,
  ]);
  return `${table}

Take the first row that fits. A ten is any 10, J, Q or K.
The stake goes by the banker's bid, which is 0 if all passed.
${describeCost(chartCost)}`;
}

function describeCost(chartCost: number): string {
  if (chartCost === 0) return 'Following this chart is as good as following the full solution.';
  return `Following this chart costs ${Number(chartCost.toPrecision(2))} a round against the full solution.`;
}
