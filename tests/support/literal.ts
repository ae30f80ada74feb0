// The rule book, word for word and slowly. Nothing here comes from lib/.

export const range = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);

export function* choose(items, count, start = 0, chosen = []) {
  if (chosen.length === count) yield chosen;
  else
    for (let index = start; index < items.length; index++)
      yield* choose(items, count, index + 1, [...chosen, items[index]]);
}

/** Every sorted list of `count` of the items, repeats allowed. */
export function* multisets(items, count, start = 0, chosen = []) {
  if (chosen.length === count) yield chosen;
  else
    for (let index = start; index < items.length; index++)
      yield* multisets(items, count, index, [...chosen, items[index]]);
}

export const binomial = (n, k) => (k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const TRIPLES = [...choose([0, 1, 2, 3, 4], 3)];
const RUNS = [...range(1, 9).map((low) => range(low, low + 4).join()), '1,10,11,12,13'];

export const SPECIALS = {
  classic: ['five-small', 'five-flower', 'bomb'],
  common: ['five-small', 'bomb', 'five-flower'],
  fancy: ['straight-flush', 'five-small', 'bomb', 'full-house', 'flush', 'five-flower', 'straight'],
};

function literalType(ranks, specials = SPECIALS.classic, flush = false) {
  const values = ranks.map((rank) => Math.min(rank, 10));
  const counts = ranks.map((rank) => ranks.filter((other) => other === rank).length);
  const straight = RUNS.includes(ranks.toSorted((a, b) => a - b).join());
  const meets = {
    'five-small': ranks.every((rank) => rank < 5) && sum(values) <= 10,
    'five-flower': ranks.every((rank) => rank > 10),
    bomb: counts.some((count) => count >= 4),
    'full-house': counts.includes(3) && counts.includes(2),
    straight,
    flush,
    'straight-flush': straight && flush,
  };
  const special = specials.find((type) => meets[type]);
  if (special) return special;
  const triple = TRIPLES.find((places) => sum(places.map((place) => values[place])) % 10 === 0);
  if (!triple) return 'no-niu';
  const digit = sum(values.filter((_, place) => !triple.includes(place))) % 10;
  return digit === 0 ? 'niu-niu' : `niu-${digit}`;
}

export function literalPoints(type) {
  const digit = Number(type.slice(4));
  if (digit) return digit < 7 ? digit : 2 * digit;
  return { 'no-niu': 0, bomb: 40, 'five-flower': 50, 'five-small': 60 }[type] ?? 30;
}

export const literalExpectation = (ranks) =>
  sum(range(1, 13).map((fifth) => literalPoints(literalType([...ranks, fifth])))) / 13;

export const ALL_FOUR_CARD_HANDS = range(0, 13 ** 4 - 1).map((index) =>
  [3, 2, 1, 0].map((place) => (Math.floor(index / 13 ** place) % 13) + 1),
);

/** Of the rounded answers to ALL_FOUR_CARD_HANDS, one a line, as accepted solutions of Nowcoder NC21854 give them. */
export const ROUNDED_SHA256 = '52206028d1a96c411dfb3089199ec445926760b7525e4dc28f3ffff403326a44';

/** Writes out every run that the options allow, best first, and tries each in turn. */
export function literalStraight(
  cards,
  { maxRank = 13, ace = 'low', minRank = 2, length, sameSuit = false, wild = [] },
) {
  const middle = range(minRank, maxRank);
  const size = length ?? cards.length;
  if (size === 0 || size > cards.length || size > middle.length + 1) return undefined;
  const windows = (line) =>
    range(0, line.length - size)
      .map((start) => line.slice(start, start + size))
      .reverse();
  const runs = {
    low: windows([1, ...middle]),
    high: windows([...middle, 1]),
    either: windows([1, ...middle, 1]),
    wrap: [
      ...windows([1, ...middle, 1]),
      ...windows([...middle, 1, ...middle]).filter((run) => run.slice(1, -1).includes(1)),
    ],
  }[ace];
  const naturals = cards.filter(({ rank }) => rank !== 0 && !wild.includes(rank));
  for (const run of runs) {
    const [jokersAs] = (sameSuit ? [...'shcd'] : [undefined])
      .map((suit) =>
        run.filter((rank) => !naturals.some((card) => card.rank === rank && (!suit || card.suit === suit))),
      )
      .sort((a, b) => a.length - b.length);
    if (jokersAs.length <= cards.length - naturals.length) return { straight: true, run, jokersAs };
  }
  return undefined;
}
