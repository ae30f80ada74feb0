import fc from 'fast-check';
import { choose } from './literal.ts';
import { ALL_SPECIALS, deckOf, JOKER, judge, PLAIN_TYPES, spell } from './rule-book.ts';

// Random games, and odds by dealing out every case. Nothing here comes from lib/.

const perType = (value) =>
  fc.dictionary(fc.constantFrom(...PLAIN_TYPES, ...ALL_SPECIALS), value, { noNullPrototype: true });

export const HOUSE_FIELDS = {
  base: fc.constantFrom('classic', 'common', 'fancy', 'casino', 'gnau'),
  specials: fc.shuffledSubarray(ALL_SPECIALS),
  multipliers: perType(fc.nat(12)),
  points: perType(fc.nat(200).map((halves) => halves / 2)),
  ties: fc.constantFrom('banker', 'high-card', 'every-card', 'push'),
  fiveSmall: fc.record(
    { maxRank: fc.integer({ min: 1, max: 13 }), maxSum: fc.integer({ min: 5, max: 30 }) },
    { requiredKeys: [] },
  ),
  suitOrder: fc.constantFrom('dchs', 'hsdc', 'none'),
  aceHigh: fc.boolean(),
  noNiuLoses: fc.boolean(),
  faces: fc.boolean(),
  decks: fc.constantFrom(1, 2, 3, 8),
  jokers: fc.constantFrom('none', 'faces', 'wild', 'wild'),
  swap: fc.boolean(),
  triples: fc.boolean(),
  runs: fc.boolean(),
  commission: fc.oneof(
    fc.constantFrom(0, 0.05, 1),
    fc.noBias(fc.nat(10_000)).map((units) => units / 10_000),
  ),
  shortfall: fc.constantFrom('pro-rata', 'in-order'),
  capWins: fc.boolean(),
  houseBanks: fc.boolean(),
};

/** Each field is left to the preset about half the time. */
export const ruleSets = fc
  .tuple(fc.record(HOUSE_FIELDS), fc.infiniteStream(fc.noBias(fc.boolean())))
  .map(([rules, coins]) =>
    Object.fromEntries(Object.entries(rules).filter(([name]) => name === 'base' || coins.next().value)),
  );

/** Those that `pot` and `strategy` take. */
export const roomRuleSets = ruleSets.map((rules) => (rules.houseBanks ? { ...rules, houseBanks: false } : rules));

/** Narrow parts of a deck, in which sets, flushes, tonkus and ties are common. */
const PARTS = [
  () => true,
  ({ rank }) => rank <= 5,
  ({ rank }) => rank >= 9 || rank === 1,
  ({ rank }) => [1, 3, 4, 6, 10, 13].includes(rank),
  ({ rank, suit }) => 'sh'.includes(suit) && rank <= 11,
];
/** The literal rules try every reading of every joker. */
const MOST_JOKERS = 3;

/** A rule set, and `size` cards dealt from its deck. `seen` spells all the others. */
export const games = (size, rulesArbitrary = ruleSets) =>
  fc.tuple(rulesArbitrary, fc.constantFrom(...PARTS)).chain(([rules, isInPart]) => {
    const deck = deckOf(rules);
    const naturals = deck.filter(({ rank }) => rank !== JOKER);
    const part = naturals.filter(isInPart);
    const jokers = deck.filter(({ rank }) => rank === JOKER).slice(0, MOST_JOKERS);
    const exactly = (cards, count) => fc.shuffledSubarray(cards, { minLength: count, maxLength: count });
    return fc
      .subarray(jokers)
      .chain((some) =>
        exactly(part.length < size ? naturals : part, size - some.length).map((others) => [...some, ...others]),
      )
      .chain((cards) => exactly(cards, size))
      .map((cards) => ({ rules, cards, seen: spell(deck.filter((card) => !cards.includes(card))) }));
  });

export function dealEveryCase(held, rest, ruleSet) {
  const { rules, score, compare } = judge(ruleSet);
  const theirHands = [...choose(rest, 5)].map((cards) => ({ cards, ...score(cards) }));
  const sums = { win: 0, tie: 0, lose: 0, gainAsBanker: 0, gainAsPlayer: 0, expectedPoints: 0 };
  const types = {};
  let cases = 0;
  for (const drawn of choose(rest, 5 - held.length)) {
    const own = score([...held, ...drawn]);
    for (const theirs of theirHands) {
      if (theirs.cards.some((card) => drawn.includes(card))) continue;
      const lead = compare(own, theirs);
      const gain = (side) => (side > 0 ? own.pays * (1 - rules.commission) : side * theirs.pays);
      const housesGain = (side) => side * (side > 0 ? own.pays : theirs.pays * (1 - rules.commission));
      const bankersEdge = own.ties === 'banker' ? 1 : 0;
      cases++;
      types[own.type] = (types[own.type] ?? 0) + 1;
      sums[['lose', 'tie', 'win'][lead + 1]]++;
      sums.gainAsBanker += (rules.houseBanks ? housesGain : gain)(lead || bankersEdge);
      sums.gainAsPlayer += gain(lead || -bankersEdge);
      sums.expectedPoints += own.points;
    }
  }
  const means = (totals) => Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / cases]));
  return { ...means(sums), types: means(types) };
}
