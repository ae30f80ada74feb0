// The robots' playing styles: how each bids and stakes.
import { LOTS, type Dealer } from '../odds/dealer.ts';
import type { Policy, SolvedGame } from '../strategy/strategy.ts';

export const STYLES = ['solved', 'chart', 'timid', 'reckless', 'random'] as const;
export type Style = (typeof STYLES)[number];

/** Both lists are in ascending order. The first bid is 0, which is a pass. */
export interface Choices {
  readonly bids: readonly number[];
  readonly stakes: readonly number[];
}

/** A robot plays one seat. Bids are passed and returned as indexes into `Choices.bids`. */
export interface Robot {
  /** Chooses a bid from the seat's `openingKey`. It must be called before `stake` in each round. */
  bid(opening: number): number;
  stake(bankerBid: number): number;
}

/** `solved` must be given for the styles `solved` and `chart`. */
export function robotOf(
  style: Style,
  { bids, stakes }: Choices,
  solved: SolvedGame | undefined,
  dealer: Dealer,
): Robot {
  switch (style) {
    case 'solved':
      return following(solved!.policy(), stakes, dealer);
    case 'chart':
      return following(solved!.policyOfChart(), stakes, dealer);
    case 'timid':
      return { bid: () => 0, stake: () => stakes[0]! };
    case 'reckless':
      return { bid: () => bids.length - 1, stake: () => stakes.at(-1)! };
    case 'random':
      return { bid: () => dealer.below(bids.length), stake: () => stakes[dealer.below(stakes.length)]! };
  }
}

function following({ classOf, bids }: Policy, stakes: readonly number[], dealer: Dealer): Robot {
  // An array is quicker to read than a map.
  const indexes = new Uint16Array(1 + Math.max(...classOf.keys()));
  for (const [opening, index] of classOf) indexes[opening] = index;
  const { length } = bids;
  // These are each class's cumulative bid probabilities, scaled to LOTS. A lot at or above a bound bids higher.
  const bounds = new Int32Array(bids[0]!.chances.length * length);
  // Stakes are stored as indexes, because a value read from a Float64Array would slow all the arithmetic of a round.
  const places = new Uint8Array(bounds.length);
  for (let at = 0, total = 0; at < bounds.length; at++) {
    const { chances, stakes: ofBid } = bids[at % length]!;
    total = (at % length === 0 ? 0 : total) + chances[Math.floor(at / length)]!;
    bounds[at] = Math.ceil(total * LOTS);
    places[at] = stakes.indexOf(ofBid[Math.floor(at / length)]!);
  }
  let first = 0;
  return {
    bid(opening) {
      first = indexes[opening]! * length;
      const lot = dealer.lot();
      // The sign bits are added up with no branch, since a processor cannot predict a random one.
      let bid = 0;
      for (let at = first; at < first + length - 1; at++) bid += (bounds[at]! - 1 - lot) >>> 31;
      return bid;
    },
    stake: (bankerBid) => stakes[places[first + bankerBid]!]!,
  };
}
