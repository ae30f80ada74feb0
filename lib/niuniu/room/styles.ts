// The ways in which a seat can bid and stake.
import type { Policy, SolvedGame } from '../strategy/strategy.ts';

export const STYLES = ['solved', 'chart', 'timid', 'reckless', 'random'] as const;
export type Style = (typeof STYLES)[number];

/** What a seat may choose from, each lowest first. The first bid is the 0 of a pass. */
export interface Choices {
  readonly bids: readonly number[];
  readonly stakes: readonly number[];
}

/** Plays one seat. Bids go by their places among the choices. */
export interface Robot {
  /** Starts a round, with the key of the seat's opening. */
  bid(opening: number): number;
  stake(bankerBid: number): number;
}

/** Gives a whole number from 0 that is below `limit`. */
type Pick = (limit: number) => number;

/** `solved` is called only for a style that needs it. */
export function robotOf(style: Style, { bids, stakes }: Choices, solved: () => SolvedGame, pick: Pick): Robot {
  switch (style) {
    case 'solved':
      return following(solved().policy(), pick);
    case 'chart':
      return following(solved().policyOfChart(), pick);
    case 'timid':
      return { bid: () => 0, stake: () => stakes[0]! };
    case 'reckless':
      return { bid: () => bids.length - 1, stake: () => stakes.at(-1)! };
    case 'random':
      return { bid: () => pick(bids.length), stake: () => stakes[pick(stakes.length)]! };
  }
}

const LOTS = 2 ** 30;

function following({ classOf, bids }: Policy, pick: Pick): Robot {
  // Quicker to read than a map.
  const indexes = new Uint16Array(1 + Math.max(...classOf.keys()));
  for (const [opening, index] of classOf) indexes[opening] = index;
  let index = 0;
  return {
    bid(opening) {
      index = indexes[opening]!;
      let luck = pick(LOTS) / LOTS;
      let bid = 0;
      while (bid < bids.length - 1 && (luck -= bids[bid]!.chances[index]!) >= 0) bid++;
      return bid;
    },
    stake: (bankerBid) => bids[bankerBid]!.stakes[index]!,
  };
}
