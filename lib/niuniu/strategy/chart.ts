import type { Game } from '../game.ts';
import { meanGain, stakeAt, type Advice, type Terms } from './auction.ts';
import { familyFinder, featuresOf, type Family, type Feature, type Words } from './features.ts';
import type { Opening } from './openings.ts';
import type { Solution } from './solver.ts';

export interface ChartRow extends Advice {
  description: string;
  chineseDescription: string;
  /** Of all deals. */
  share: number;
}

export interface Chart {
  /** A hand belongs to the first row that fits it. Each row has one bid. */
  chart: ChartRow[];
  /** What a seat loses in a round by following the chart and not the full solution, when the others follow that. */
  chartCost: number;
}

export interface Solved {
  readonly terms: Terms;
  readonly solution: Solution;
  /** By the key of an opening. */
  readonly classOf: ReadonlyMap<number, number>;
  readonly tolerance: number;
}

/** With its headings and notes, this many fit on one sheet. */
const MOST_ROWS = 44;
const LONGEST_DESCRIPTION = 62;
/** A row must save this share of the solver's tolerance to be worth learning. */
const LEAST_SAVING = 0.15;

interface Member {
  readonly share: number;
  readonly index: number;
  readonly features: ReadonlySet<Feature>;
}

interface Row {
  readonly words: readonly Words[];
  readonly members: readonly Member[];
  /** The best way to make two rows of it. */
  readonly division?: { readonly feature: Feature; readonly saving: number } | undefined;
}

/** Starts with a row for each family of hands, and divides whichever row saves the most until the page is full. */
export function makeChart(game: Game, openings: readonly Opening[], solved: Solved): Chart & Advice {
  const features = featuresOf(game, solved.terms.sees);
  const makeRow = (words: readonly Words[], members: readonly Member[]): Row => {
    const whole = playTogether(members, solved).worth;
    const divisions = features
      .filter((feature) => inEnglish([...words, feature.words]).length <= LONGEST_DESCRIPTION)
      .map((feature) => {
        const [having, lacking] = divide(members, feature).map((part) => playTogether(part, solved).worth);
        return { feature, saving: having! + lacking! - whole };
      });
    return { words, members, division: divisions.sort((a, b) => b.saving - a.saving)[0] };
  };

  const rows = familiesOf(game, openings, features, solved).map(({ words, members }) => makeRow([words], members));
  while (rows.length < MOST_ROWS) {
    const savings = rows.map(({ division }) => division?.saving ?? 0);
    const at = savings.indexOf(Math.max(...savings));
    if (savings[at]! <= LEAST_SAVING * solved.tolerance) break;
    const { words, members, division } = rows[at]!;
    const [having, lacking] = divide(members, division!.feature);
    rows.splice(at, 1, makeRow([...words, division!.feature.words], having), makeRow(words, lacking));
  }

  const { bids, gains } = solved.solution;
  let chartCost = 0;
  const chart = rows.map(({ words, members }): ChartRow => {
    const { worth, share, advice } = playTogether(members, solved);
    chartCost += members.reduce((sum, member) => sum + member.share * meanGain(bids, gains, member.index), -worth);
    return {
      description: inEnglish(words),
      chineseDescription: words.map(([, chinese]) => chinese).join('，'),
      share,
      ...advice,
    };
  });
  // A list that turns out to be empty is typed as a hand, so its answer must hold advice too: that for no cards seen.
  const unseen = playTogether(
    rows.flatMap(({ members }) => members),
    solved,
  ).advice;
  // The solution is itself a little short of the best reply, so a chart can come out ahead of it. It then costs nothing.
  return { chart, chartCost: Math.max(0, chartCost), ...unseen };
}

function inEnglish(words: readonly Words[]): string {
  return words.map(([english]) => english).join(', ');
}

function familiesOf(
  game: Game,
  openings: readonly Opening[],
  features: readonly Feature[],
  { classOf }: Solved,
): (Family & { members: Member[] })[] {
  const familyOf = familyFinder(game);
  const families = new Map<number, Family & { members: Member[] }>();
  for (const opening of openings) {
    const family = familyOf(opening);
    if (!families.has(family.order)) families.set(family.order, { ...family, members: [] });
    families.get(family.order)!.members.push({
      share: opening.share,
      index: classOf.get(opening.key)!,
      features: new Set(features.filter(({ appliesTo }) => appliesTo(opening))),
    });
  }
  return [...families.values()].sort((a, b) => b.order - a.order);
}

function divide(members: readonly Member[], feature: Feature): [having: Member[], lacking: Member[]] {
  return [
    members.filter(({ features }) => features.has(feature)),
    members.filter(({ features }) => !features.has(feature)),
  ];
}

/** The best one bid and stakes for all of these hands, and what they then add to the mean gain of a round. */
function playTogether(
  members: readonly Member[],
  { terms, solution }: Solved,
): { worth: number; share: number; advice: Advice } {
  const { asBanker, asPlayer, facing } = solution.auction;
  const weigh = (byClass: Float64Array): number =>
    members.reduce((sum, { share, index }) => sum + share * byClass[index]!, 0);
  const share = members.reduce((sum, member) => sum + member.share, 0);

  const played = asPlayer.map(weigh);
  // Against a bid that nobody makes, no stake gains anything, and the row follows most of its hands.
  const stakes = played.map((gain, bid) =>
    stakeAt(terms, Number((gain || weigh(solution.stakes[bid]!) - share / 2) > 0)),
  );
  const worths = asBanker.map((byClass, own) =>
    facing[own]!.reduce((sum, weight, bid) => sum + weight * stakes[bid]! * played[bid]!, weigh(byClass)),
  );
  const best = worths.indexOf(Math.max(...worths));
  const advice = {
    bids: terms.bids.map((bid, at) => ({ bid, chance: Number(at === best), gain: worths[at]! / share })),
    stakes: terms.bids.map((bankerBid, at) => ({ bankerBid, stake: stakes[at]! })),
  };
  return { worth: worths[best]!, share, advice };
}
