import { InputError } from '../cards/input-error.ts';

/** The bid that multiplies the stakes. A record may give it once, or on every seat, or give each seat's own. */
export function bidOf(ofBanker: number | undefined, ofPlayers: readonly (number | undefined)[]): number {
  const bids = ofPlayers.filter((bid) => bid !== undefined);
  const bid = ofBanker ?? bids[0] ?? 1;
  const rival = bids.find((other) => (ofBanker === undefined ? other !== bid : other > bid));
  if (rival === undefined) return bid;
  throw new InputError(
    'invalid-row',
    `The round has the bids ${bid} and ${rival}, and the banker must have the highest.`,
    {
      field: 'bid',
      text: String(rival),
    },
  );
}
