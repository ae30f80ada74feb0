// What a user would write in place of `room`: five solved seats, on `strategy` and `showdown`.
import type * as Bullrun from '../../lib/index.ts';
import { seededDealer, seededRandom } from '../random.ts';

/** Gives a function that plays one round, and returns the house's take. */
export function ownRoom(bullrun: typeof Bullrun, options: Bullrun.StrategyOptions): () => number {
  const [deal, random] = [seededDealer(), seededRandom()];
  return () => {
    const cards = deal(25);
    const seats = [0, 5, 10, 15, 20].map((start) => {
      const { bids, stakes } = bullrun.strategy(cards.slice(start, start + 4), options);
      let luck = random(1e6) / 1e6;
      return {
        cards: cards.slice(start, start + 5),
        bid: bids.findIndex(({ chance }) => (luck -= chance) < 0),
        stakes,
      };
    });
    const bid = Math.max(...seats.map((seat) => seat.bid));
    const highest = seats.filter((seat) => seat.bid === bid);
    const banker = highest[random(highest.length)]!;
    const players = seats
      .filter((seat) => seat !== banker)
      .map((seat) => ({ cards: seat.cards, stake: seat.stakes[bid]!.stake }));
    return bullrun.showdown({ rules: options.rules, banker: banker.cards, players, bid }).commission;
  };
}
