// Between a round in a link and the rounds of the evening.
import { formatCard, HAND_SIZE } from '../../lib/for-page.ts';
import { readHand } from './cards.ts';
import type { Deal } from './deal.ts';
import type { LinkedRound } from './link.ts';
import { RANGES, readNumber } from './numbers.ts';
import { nameOf, type Person } from './people.ts';

/** The same text for the same cards, however they were written. Undefined unless every seat has five. */
export function cardsDealt(seats: readonly { readonly cards: string }[]): string | undefined {
  const hands = seats.map(({ cards }) => readHand(cards, HAND_SIZE).cards.map(formatCard));
  return hands.every((hand) => hand.length === HAND_SIZE) ? hands.join() : undefined;
}

/** A link holds cards and not types, so there is none until every seat has its cards and its stake. */
export function toLink({ seats, banker, bid }: Deal, people: readonly Person[]): LinkedRound | undefined {
  const stakes = seats.map(({ stake }, place) => readNumber(stake, RANGES.stake) ?? (place === banker ? 1 : undefined));
  if (cardsDealt(seats) === undefined || stakes.includes(undefined)) return undefined;
  const table = seats.map(({ person, cards }, place) => ({
    name: nameOf(person, people),
    stake: stakes[place]!,
    cards,
  }));
  return { table, banker, bid };
}
