// The ledger of an evening: one value, which only `applyAction` changes.
import { totalCommission, type AnyRuleSet } from '../../lib/for-page.ts';
import { changeDeal, cleared, type DealAction } from './deal-actions.ts';
import { settle, type Deal, type Seat } from './deal.ts';
import type { LinkedRound } from './link.ts';
import { cardsDealt } from './linked-round.ts';
import { RANGES } from './numbers.ts';
import { enrol, freeId, type Person } from './people.ts';

export interface Round {
  readonly id: number;
  readonly deal: Deal;
  /** Undefined for a round of version 1, which kept no rules, stakes, banker or bid. */
  readonly rules?: AnyRuleSet | undefined;
  /** By place. With the commission they sum to zero. */
  readonly nets: readonly number[];
  readonly commission: number;
}

export interface Evening {
  readonly people: readonly Person[];
  readonly rounds: readonly Round[];
  /** Who is at the table, and what is entered of the next round. */
  readonly next: Deal;
  /** An earlier round that is being corrected. `next` waits meanwhile. */
  readonly correction?: Pick<Round, 'id' | 'deal' | 'rules'> | undefined;
  readonly entry: 'types' | 'cards';
}

export const emptySeat = (person: number): Seat => ({ person, stake: '1', cards: '' });

export const NEW_EVENING: Evening = {
  people: [0, 1, 2].map((id) => ({ id, name: '' })),
  rounds: [],
  next: { seats: [0, 1, 2].map(emptySeat), banker: 0, bid: 1 },
  entry: 'types',
};

export type Action =
  | DealAction
  | { readonly do: 'rename'; readonly person: number; readonly name: string }
  /** Someone who comes back, or else a new person. */
  | { readonly do: 'join'; readonly person?: number }
  | { readonly do: 'choose-entry'; readonly entry: Evening['entry'] }
  /** `rules` are those of the page, which a correction uses only if it has none of its own. */
  | { readonly do: 'book'; readonly rules: AnyRuleSet }
  | { readonly do: 'correct' | 'remove'; readonly round: number }
  | { readonly do: 'correct-rules'; readonly rules: AnyRuleSet }
  | { readonly do: 'cancel-correction' | 'start-again' }
  | { readonly do: 'open-link'; readonly round: LinkedRound; readonly rules: AnyRuleSet };

/** The deal that is on the screen. */
export function dealOf({ correction, next }: Evening): Deal {
  return correction?.deal ?? next;
}

export function applyAction(evening: Evening, action: Action): Evening {
  return withoutStrangers(change(evening, action));
}

function change(evening: Evening, action: Action): Evening {
  const { people, rounds, correction } = evening;
  switch (action.do) {
    case 'rename':
      return {
        ...evening,
        people: people.map((each) => (each.id === action.person ? { ...each, name: action.name } : each)),
      };
    case 'join':
      return join(evening, action.person);
    case 'choose-entry':
      return { ...evening, entry: action.entry };
    case 'book':
      return book(evening, correction?.rules ?? action.rules);
    case 'correct': {
      const round = rounds.find(({ id }) => id === action.round);
      return { ...evening, correction: round && { id: round.id, deal: round.deal, rules: round.rules } };
    }
    case 'correct-rules':
      return { ...evening, correction: correction && { ...correction, rules: action.rules } };
    case 'cancel-correction':
      return { ...evening, correction: undefined };
    case 'remove':
      return {
        ...evening,
        rounds: rounds.filter(({ id }) => id !== action.round),
        correction: correction?.id === action.round ? undefined : correction,
      };
    case 'start-again':
      return { ...evening, rounds: [], next: cleared(evening.next), correction: undefined };
    case 'open-link':
      return openLink(evening, action.round, action.rules);
    default:
      return withDeal(evening, changeDeal(dealOf(evening), action));
  }
}

function withDeal(evening: Evening, deal: Deal): Evening {
  const { correction } = evening;
  return correction ? { ...evening, correction: { ...correction, deal } } : { ...evening, next: deal };
}

function join(evening: Evening, returning: number | undefined): Evening {
  const { people } = evening;
  const deal = dealOf(evening);
  if (deal.seats.length >= RANGES.seats[1] || deal.seats.some(({ person }) => person === returning)) return evening;
  const known = people.find(({ id }) => id === returning);
  const person = known ?? { id: freeId(people), name: '' };
  const seats = [...deal.seats, emptySeat(person.id)];
  return withDeal({ ...evening, people: known ? people : [...people, person] }, { ...deal, seats });
}

function book(evening: Evening, rules: AnyRuleSet): Evening {
  const { rounds, correction } = evening;
  const deal = dealOf(evening);
  const standing = settle(deal, rules);
  if (standing.is !== 'settled') return evening;

  const { payments } = standing;
  const id = correction?.id ?? (rounds.at(-1)?.id ?? 0) + 1;
  const round = { id, deal, rules, nets: payments.map(({ net }) => net), commission: totalCommission(payments) };
  if (!correction) return { ...evening, rounds: [...rounds, round], next: cleared(deal) };
  return { ...evening, rounds: rounds.map((each) => (each.id === id ? round : each)), correction: undefined };
}

/** A link to a round that is in the ledger already opens as a correction, so that it cannot count twice. */
function openLink(evening: Evening, { table, banker, bid }: LinkedRound, rules: AnyRuleSet): Evening {
  const cards = cardsDealt(table);
  const counted = evening.rounds.findLast(({ deal }) => cards !== undefined && cardsDealt(deal.seats) === cards);
  const staying = counted ? dealsOf(evening) : evening.rounds.map(({ deal }) => deal);
  const labels = table.map(({ name }, place) => name.trim() || place);
  const { people, ids } = enrol(peopleIn(staying, evening), labels);
  const seats = table.map((seat, place) => ({ person: ids[place]!, stake: String(seat.stake), cards: seat.cards }));
  const deal = { seats, banker, bid };
  const entry = table.some((seat) => seat.cards !== '') ? 'cards' : evening.entry;
  if (counted) return { ...evening, people, entry, correction: { id: counted.id, deal, rules } };
  return { ...evening, people, entry, next: deal, correction: undefined };
}

function peopleIn(deals: readonly Deal[], { people }: Evening): Person[] {
  const seated = new Set(deals.flatMap(({ seats }) => seats.map(({ person }) => person)));
  return people.filter(({ id }) => seated.has(id));
}

export function dealsOf(evening: Evening): Deal[] {
  return [...evening.rounds.map(({ deal }) => deal), evening.next, dealOf(evening)];
}

/** Forgets those who have left and played no round. */
function withoutStrangers(evening: Evening): Evening {
  return { ...evening, people: peopleIn(dealsOf(evening), evening) };
}
