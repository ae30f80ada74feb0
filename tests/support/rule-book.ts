import { choose, literalPoints, multisets, range, SPECIALS } from './literal.ts';

// House rules and the order of hands, word for word and slowly. Nothing here comes from lib/.
// A card is {rank, suit}. A joker has the rank 14, and 'big' or 'small' for its suit.

export const JOKER = 14;
export const ALL_SPECIALS = [
  ...SPECIALS.fancy,
  'four-flower',
  'all-tens',
  'double',
  'tonku',
  'dragon',
  'trips',
  'any-tonku',
];
export const PLAIN_TYPES = ['niu-niu', ...range(1, 9).map((digit) => `niu-${10 - digit}`), 'no-niu'];

const NIU = { 'niu-7': 2, 'niu-8': 2, 'niu-9': 3, 'niu-niu': 4 };
const FANCY = { straight: 5, 'five-flower': 5, flush: 6, 'full-house': 7, bomb: 8, 'five-small': 9 };
const PRESETS = {
  classic: { specials: SPECIALS.classic, ties: 'banker' },
  common: { specials: SPECIALS.common, multipliers: { ...NIU, 'five-flower': 5, bomb: 6, 'five-small': 8 } },
  fancy: { specials: SPECIALS.fancy, multipliers: { ...NIU, ...FANCY, 'straight-flush': 10 } },
  casino: {
    specials: ['five-flower'],
    multipliers: { 'niu-7': 2, 'niu-8': 2, 'niu-9': 2, 'niu-niu': 3, 'five-flower': 5 },
    commission: 0.05,
  },
  gnau: {
    specials: ['all-tens', 'tonku', 'double'],
    multipliers: { 'niu-niu': 2, double: 3, tonku: 5, 'all-tens': 7 },
    ties: 'push',
    swap: true,
    triples: true,
  },
};
const DEFAULTS = { ties: 'high-card', suitOrder: 'shcd', faces: true, decks: 1, jokers: 'none', commission: 0 };

function spellOut(ruleSet) {
  const { base = 'classic', ...house } = typeof ruleSet === 'string' ? { base: ruleSet } : ruleSet;
  return {
    ...DEFAULTS,
    ...PRESETS[base],
    ...house,
    multipliers: { ...PRESETS[base].multipliers, ...house.multipliers },
    fiveSmall: { maxRank: 4, maxSum: 10, ...house.fiveSmall },
  };
}

export function deckOf(ruleSet) {
  const { faces, jokers, decks } = spellOut(ruleSet);
  const pack = () => [
    ...range(1, faces ? 13 : 10).flatMap((rank) => [...'shcd'].map((suit) => ({ rank, suit }))),
    ...(jokers === 'none' ? [] : ['big', 'small'].map((suit) => ({ rank: JOKER, suit }))),
  ];
  return range(1, decks).flatMap(pack);
}

export const spell = (cards) => cards.map(({ rank, suit }) => (rank === JOKER ? `${suit}-joker` : `${rank}${suit}`));

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const RUNS = [...range(1, 9).map((low) => range(low, low + 4).join()), '1,10,11,12,13'];
const SHORT_RUNS = [...range(1, 11).map((low) => range(low, low + 2).join()), '1,12,13'];
const ranksOf = (cards) => cards.map(({ rank }) => rank).sort((a, b) => a - b);
const TRIPLES = [...choose([0, 1, 2, 3, 4], 3)];
const isFace = ({ rank }) => rank > 10;
const RUN_TYPES = ['straight', 'straight-flush', 'dragon'];
/** A high ace is above the king, and below a joker. */
const heightOf = (rank, isAceHigh) => (rank === 1 && isAceHigh ? 13.5 : rank);
const areOneRank = (cards) => cards.every(({ rank }) => rank !== JOKER && rank === cards[0].rank);

/** Every total that the cards can be given. */
export function totalsOf(cards, { swap }) {
  let totals = [0];
  for (const { rank } of cards) {
    const plus = (value) => totals.map((total) => total + value);
    totals = swap && (rank === 3 || rank === 6) ? [...plus(3), ...plus(6)] : plus(Math.min(rank, 10));
  }
  return totals;
}

export const makesNiu = (triple, rules) =>
  totalsOf(triple, rules).some((total) => total % 10 === 0) ||
  (rules.triples === true && areOneRank(triple)) ||
  (rules.runs === true && SHORT_RUNS.includes(ranksOf(triple).join()));

/** For each type, whether five cards meet it, or the height of its set. A joker here is a face. */
function testsOf(cards, rules) {
  const ranks = ranksOf(cards);
  const values = ranks.map((rank) => Math.min(rank, 10));
  const height = (rank) => heightOf(rank, rules.aceHigh);
  const heldTimes = (times) =>
    height(ranks.find((rank) => rank !== JOKER && times(ranks.filter((r) => r === rank).length)));
  const pairs = TRIPLES.filter(([a, b, c]) => makesNiu([cards[a], cards[b], cards[c]], rules)).map((places) =>
    cards.filter((_, place) => !places.includes(place)),
  );
  const straight = () => RUNS.includes(ranks.join());
  const flush = () => cards.every(({ rank, suit }) => rank !== JOKER && suit === cards[0].suit);
  const tests = {
    'no-niu': () => true,
    bomb: () => heldTimes((times) => times >= 4),
    'full-house': () => heldTimes((times) => times === 2) && heldTimes((times) => times === 3),
    double: () => Math.max(0, ...pairs.filter(areOneRank).map(([{ rank }]) => height(rank))),
    'five-flower': () => cards.every(isFace),
    'four-flower': () => cards.filter(isFace).length === 4 && ranks.includes(10),
    'all-tens': () => values.every((value) => value === 10),
    'five-small': () => ranks.every((rank) => rank <= rules.fiveSmall.maxRank) && sum(values) <= rules.fiveSmall.maxSum,
    dragon: () => ranks.join() === '1,2,3,4,5',
    trips: () => heldTimes((times) => times >= 3),
    straight,
    flush,
    'straight-flush': () => straight() && flush(),
    tonku: () => pairs.some((pair) => pair.some(isFace) && pair.some(({ rank, suit }) => rank === 1 && suit === 's')),
    'any-tonku': () => pairs.some((pair) => pair.some(isFace) && pair.some(({ rank }) => rank === 1)),
  };
  for (const pair of pairs) for (const total of totalsOf(pair, rules)) tests[`niu-${total % 10 || 'niu'}`] = () => true;
  return tests;
}

const byOrder = (a, b) => Math.sign(a.order.map((value, at) => value - b.order[at]).find(Boolean) ?? 0);

export function judge(ruleSet) {
  const rules = spellOut(ruleSet);
  const highestFirst = [...rules.specials, ...PLAIN_TYPES];
  const suitPlace = ({ rank, suit }) =>
    rules.suitOrder === 'none' ? 0 : (rank === JOKER ? ['big', 'small'] : rules.suitOrder).indexOf(suit);
  const hasSuitedType = rules.specials.some((type) => /flush|tonku/.test(type));

  function typeOf(cards) {
    const tests = testsOf(cards, rules);
    const type = highestFirst.find((known) => tests[known]?.());
    const met = tests[type]();
    const set = met === true ? 0 : met;
    const isAceLow = RUN_TYPES.includes(type) && ranksOf(cards).join() === '1,2,3,4,5';
    return { type, set, isAceLow, order: [-highestFirst.indexOf(type), set, -isAceLow] };
  }

  function score(cards) {
    const naturals = cards.filter(({ rank }) => rank !== JOKER || rules.jokers !== 'wild');
    // To save time, a joker does not try the suits that can be of no use to it.
    const useful = ({ suit }) => suit === 's' || (hasSuitedType && suit === naturals[0]?.suit);
    const standIns = naturals.length < 5 ? deckOf({ faces: rules.faces }).filter(useful) : [];
    const { type, set, isAceLow, order } = [...multisets(standIns, 5 - naturals.length)]
      .map((chosen) => typeOf([...naturals, ...chosen]))
      .reduce((best, reading) => (byOrder(reading, best) > 0 ? reading : best));

    const height = ({ rank }) => heightOf(rank, rules.aceHigh && !isAceLow);
    const highest = naturals.toSorted((a, b) => height(b) - height(a) || suitPlace(a) - suitPlace(b));
    const [top] = highest;
    const byCards = (compared) => [
      ['jokers', naturals.length],
      ['set', set],
      ...compared.map((card) => ['rank', height(card)]),
      ['suit', top ? -suitPlace(top) : 0],
    ];
    const ties = rules.noNiuLoses && type === 'no-niu' ? 'banker' : rules.ties;
    const steps = { 'high-card': byCards(highest.slice(0, 1)), 'every-card': byCards(highest) }[ties] ?? [
      ['set', type === 'double' ? set : 0],
    ];
    const usualPay = rules.specials.includes(type) ? (rules.multipliers['niu-niu'] ?? 1) : 1;
    return {
      type,
      pays: rules.multipliers[type] ?? usualPay,
      points: rules.points?.[type] ?? literalPoints(type),
      ties,
      steps: steps.map(([name]) => name),
      order: [order[0], ...steps.map(([, value]) => value)],
    };
  }

  /** 1 when the player wins, -1 when the banker does, and 0 for a push. */
  const settle = (player, banker) => byOrder(player, banker) || (banker.ties === 'banker' ? -1 : 0);
  /** Undefined for hands of two types, and for equal hands. */
  const stepBetween = (a, b) => a.steps[a.order.findIndex((value, at) => value !== b.order[at]) - 1];
  return { rules, score, typeOf, compare: byOrder, settle, stepBetween };
}
