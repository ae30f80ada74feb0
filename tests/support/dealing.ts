import fc from 'fast-check';
import { choose, literalType, range, SPECIALS } from './literal.ts';

// The rules of a showdown, word for word, and odds by dealing out every case. Nothing here comes from lib/.

const NIU = { 'niu-7': 2, 'niu-8': 2, 'niu-9': 3, 'niu-niu': 4 };
const PRESETS = {
  classic: { ties: 'banker', multipliers: {} },
  common: { ties: 'high-card', multipliers: { ...NIU, 'five-flower': 5, bomb: 6, 'five-small': 8 } },
  fancy: {
    ties: 'high-card',
    multipliers: {
      ...NIU,
      straight: 5,
      'five-flower': 5,
      flush: 6,
      'full-house': 7,
      bomb: 8,
      'five-small': 9,
      'straight-flush': 10,
    },
  },
};

export const DECK = range(1, 13).flatMap((rank) => [...'shcd'].map((suit) => ({ rank, suit })));
export const spell = (cards) => cards.map(({ rank, suit }) => `${rank}${suit}`);

export const ruleSets = fc.record(
  {
    base: fc.constantFrom('classic', 'common', 'fancy', 'fancy'),
    ties: fc.constantFrom('banker', 'high-card'),
    suitOrder: fc.constantFrom('dchs', 'hsdc'),
    specials: fc.shuffledSubarray(SPECIALS.fancy),
  },
  { requiredKeys: ['base'] },
);

/** Shuffled decks. Some have few ranks or few suits, so that bombs, flushes and ties are common. */
export const decks = (size) =>
  fc
    .constantFrom(
      () => true,
      ({ rank }) => rank <= 5,
      ({ rank }) => rank >= 9,
      ({ rank, suit }) => 'sh'.includes(suit) && rank <= 10,
    )
    .chain((keep) => fc.shuffledSubarray(DECK.filter(keep), { minLength: size, maxLength: size }));

export function judge({ base, ...overrides }) {
  const { specials, ties, multipliers, suitOrder } = {
    specials: SPECIALS[base],
    suitOrder: 'shcd',
    ...PRESETS[base],
    ...overrides,
  };
  const highestFirst = [...specials, 'niu-niu', ...range(1, 9).map((digit) => `niu-${10 - digit}`), 'no-niu'];

  function score(cards) {
    const ranks = cards.map((card) => card.rank);
    const type = literalType(
      ranks,
      specials,
      cards.every((card) => card.suit === cards[0].suit),
    );
    const [best] = cards.toSorted((a, b) => b.rank - a.rank || suitOrder.indexOf(a.suit) - suitOrder.indexOf(b.suit));
    const commonest = ranks.find((rank) => ranks.filter((other) => other === rank).length >= 3);
    const tieBreak = ['bomb', 'full-house'].includes(type) ? [commonest] : [best.rank, -suitOrder.indexOf(best.suit)];
    return {
      type,
      pays: multipliers[type] ?? 1,
      order: [-highestFirst.indexOf(type), ...(ties === 'banker' ? [] : tieBreak)],
    };
  }
  const compare = (a, b) => Math.sign(a.order.map((value, at) => value - b.order[at]).find(Boolean) ?? 0);
  return { score, compare };
}

export function dealEveryCase(held, rest, rules) {
  const { score, compare } = judge(rules);
  const theirHands = [...choose(rest, 5)].map((cards) => ({ cards, ...score(cards) }));
  const sums = { win: 0, tie: 0, lose: 0, gainAsBanker: 0, gainAsPlayer: 0 };
  const types = {};
  let cases = 0;
  for (const drawn of choose(rest, 5 - held.length)) {
    const own = score([...held, ...drawn]);
    for (const theirs of theirHands) {
      if (theirs.cards.some((card) => drawn.includes(card))) continue;
      const lead = compare(own, theirs);
      cases++;
      types[own.type] = (types[own.type] ?? 0) + 1;
      sums[['lose', 'tie', 'win'][lead + 1]]++;
      sums.gainAsBanker += lead >= 0 ? own.pays : -theirs.pays;
      sums.gainAsPlayer += lead > 0 ? own.pays : -theirs.pays;
    }
  }
  const means = (totals) => Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / cases]));
  return { ...means(sums), types: means(types) };
}
