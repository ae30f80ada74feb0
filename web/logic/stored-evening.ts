// The evening as the browser keeps it. Version 2 is written, and version 1 is still read.
import * as v from 'valibot';
import { HAND_TYPES, rulesField } from '../../lib/for-page.ts';
import type { Deal } from './deal.ts';
import { dealsOf, emptySeat, NEW_EVENING, type Evening } from './evening.ts';
import { RANGES } from './numbers.ts';
import { enrol } from './people.ts';

const whole = v.pipe(v.number(), v.integer());
const rules = v.optional(rulesField.wrapped);

const deal = v.object({
  seats: v.array(
    v.object({
      person: whole,
      stake: v.string(),
      cards: v.string(),
      type: v.optional(v.picklist(HAND_TYPES)),
      lead: v.optional(v.picklist([-1, 0, 1])),
    }),
  ),
  banker: whole,
  bid: whole,
  key: v.optional(v.string()),
});

const persons = v.array(v.object({ id: whole, name: v.string(), stake: v.optional(v.string()) }));

const version2 = v.object({
  version: v.literal(2),
  evening: v.object({
    people: persons,
    rounds: v.array(v.object({ id: whole, deal, rules, nets: v.array(whole), commission: whole })),
    next: deal,
    correction: v.optional(v.object({ id: whole, deal, rules, people: v.optional(persons) })),
    entry: v.picklist(['types', 'cards']),
  }),
});

const version1 = v.object({
  version: v.literal(1),
  rounds: v.array(
    v.object({
      /** With commas between cards, and a slash between seats. */
      hands: v.string(),
      nets: v.array(v.tuple([v.union([v.string(), whole]), whole])),
      commission: whole,
    }),
  ),
});

function fromVersion1({ rounds: stored }: v.InferOutput<typeof version1>): Evening {
  if (stored.length === 0) return NEW_EVENING;
  const labels = [...new Set(stored.flatMap(({ nets }) => nets.map(([label]) => label)))];
  const { people, ids } = enrol([], labels);
  const rounds = stored.map(({ hands, nets, commission }, at) => {
    const cards = hands.replaceAll(',', ' ').split('/');
    const seats = nets.map(([label], place) => ({
      ...emptySeat(ids[labels.indexOf(label)]!),
      cards: cards[place] ?? '',
    }));
    return { id: at + 1, deal: { seats, banker: 0, bid: 1 }, nets: nets.map(([, net]) => net), commission };
  });
  // Two seats with one name shared a total, and only the first of them stays that person.
  const atTable = enrol(
    people,
    stored.at(-1)!.nets.map(([label]) => label),
  );
  const next = { ...NEW_EVENING.next, seats: atTable.ids.map(emptySeat) };
  return { ...NEW_EVENING, people: atTable.people, rounds, next };
}

function holdsTogether(evening: Evening): boolean {
  const isSound = ({ seats, banker }: Deal): boolean =>
    seats.length >= RANGES.seats[0] &&
    banker in seats &&
    seats.every(({ person }) => evening.people.some(({ id }) => id === person));
  return dealsOf(evening).every(isSound) && evening.rounds.every(({ deal, nets }) => nets.length === deal.seats.length);
}

export function writeEvening(evening: Evening): string {
  return JSON.stringify({ version: 2, evening });
}

/** Undefined for text that is damaged, or from a later release. */
export function readEvening(text: string | null): Evening | undefined {
  if (text === null) return NEW_EVENING;
  try {
    const stored = v.parse(v.variant('version', [version1, version2]), JSON.parse(text));
    const evening = stored.version === 1 ? fromVersion1(stored) : stored.evening;
    return holdsTogether(evening) ? evening : undefined;
  } catch {
    return undefined;
  }
}
