// Between a round in a link and the rounds of the evening.
import { formatCard, HAND_SIZE, hashOfText } from '../../lib/for-page.ts';
import { readHand } from './cards.ts';
import type { Deal } from './deal.ts';
import type { LinkedRound } from './link.ts';
import { RANGES, readNumber } from './numbers.ts';
import { enrol, nameOf, type Person } from './people.ts';

/** The same key for the same cards, however they were written. Undefined unless every seat has five. */
function keyOfCards(seats: readonly { readonly cards: string }[]): string | undefined {
  const hands = seats.map(({ cards }) => readHand(cards, HAND_SIZE).cards.map(formatCard));
  return hands.every((hand) => hand.length === HAND_SIZE)
    ? (hashOfText(hands.join(), 1) >>> 0).toString(36)
    : undefined;
}

/** A link holds cards and not types, so there is none until every seat has its cards and its stake. */
export function toLink({ seats, banker, bid, key = '' }: Deal, people: readonly Person[]): LinkedRound | undefined {
  const stakes = seats.map(({ stake }, place) => readNumber(stake, RANGES.stake) ?? (place === banker ? 1 : undefined));
  if (keyOfCards(seats) === undefined || stakes.includes(undefined)) return undefined;
  const table = seats.map(({ person, cards }, place) => ({
    name: nameOf(person, people),
    stake: stakes[place]!,
    cards,
  }));
  return { round: key, table, banker, bid };
}

/** Its people are found among the `known` by their names, or are added to them. */
export function fromLink(
  { round, table, banker, bid }: LinkedRound,
  known: readonly Person[],
): { deal: Deal; people: Person[] } {
  const { people, ids } = enrol(
    known,
    table.map(({ name }, place) => name.trim() || place),
  );
  const seats = table.map(({ stake, cards }, place) => ({ person: ids[place]!, stake: String(stake), cards }));
  return { people, deal: { seats, banker, bid, key: round || keyOfCards(table) } };
}

/** By its key, or else by its cards: an old link has no key, and two phones give one round different ones. */
export function isSameRound(linked: Deal, own: Deal): boolean {
  const cards = keyOfCards(linked.seats);
  return (
    (linked.key !== undefined && linked.key === own.key) || (cards !== undefined && cards === keyOfCards(own.seats))
  );
}
