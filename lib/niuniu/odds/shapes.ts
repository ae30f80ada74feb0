import { hasFlushType, typesOf, type Rules } from '../rules.ts';
import { tieRankOf, typeOf } from '../score.ts';
import { highestRankOf } from '../table-checks.ts';
import { HAND_SIZE } from '../types.ts';
import { rankOf, SUIT_COUNT, suitBitOf, type Code } from './deck.ts';

/** Orders hands under one rule set: `level * LEVEL_SPAN`, plus the code of the card that breaks ties if one does. */
export type Strength = number;

export const LEVEL_SPAN = 64;

export const levelOf = (strength: Strength): number => Math.floor(strength / LEVEL_SPAN);

/** Five ranks, whatever their suits. There are 6,175 shapes, against 2,598,960 hands. */
export interface Shape {
  /** Each rank once, lowest first. */
  readonly ranks: readonly number[];
  readonly counts: readonly number[];
  /** The strength when the highest card is of the lowest suit. */
  readonly plain: Strength;
  readonly flush: Strength;
  /** What each step up in that card's suit adds: 1, or 0 when no suit can break a tie. */
  readonly perSuit: number;
}

export interface Shapes {
  readonly all: readonly Shape[];
  readonly byKey: ReadonlyMap<number, Shape>;
  readonly levels: number;
  readonly suitsMatter: boolean;
}

/** No rank is held five times, so its count fits in one base-5 digit, and the sum over a hand names its shape. */
const KEY_DIGIT = Int32Array.from({ length: 14 }, (_, rank) => 5 ** (rank - 1));

const known = new WeakMap<Rules, Shapes>();

export function shapesOf(rules: Rules): Shapes {
  const shapes = known.get(rules) ?? scoreEveryShape(rules);
  known.set(rules, shapes);
  return shapes;
}

function scoreEveryShape(rules: Rules): Shapes {
  const types = typesOf(rules);
  const byKey = new Map<number, Shape>();
  const perSuit = rules.ties === 'high-card' ? 1 : 0;
  const flushesCount = hasFlushType(rules);
  const sorted: number[] = [];

  const strength = (flush: boolean): Strength => {
    const type = typeOf(sorted, flush, rules);
    return types.indexOf(type) * LEVEL_SPAN + perSuit * tieRankOf(type, sorted) * SUIT_COUNT;
  };

  const extend = (ranks: number[], counts: number[], key: number): void => {
    if (sorted.length === HAND_SIZE) {
      const plain = strength(false);
      byKey.set(key, {
        ranks,
        counts,
        plain,
        flush: flushesCount && ranks.length === HAND_SIZE ? strength(true) : plain,
        perSuit,
      });
      return;
    }
    const size = sorted.length;
    for (let rank = (ranks.at(-1) ?? 0) + 1; rank <= highestRankOf(rules); rank++) {
      const withRank = ranks.concat(rank);
      for (let count = 1; count <= Math.min(SUIT_COUNT, HAND_SIZE - size); count++) {
        sorted.push(rank);
        extend(withRank, counts.concat(count), key + count * KEY_DIGIT[rank]!);
      }
      sorted.length = size;
    }
  };
  extend([], [], 0);
  return { all: [...byKey.values()], byKey, levels: types.length, suitsMatter: flushesCount || perSuit > 0 };
}

/**
 * The strength of the five cards from `start`. A bomb or full house also gets its highest card's suit added, which is
 * harmless: no two of them share a rank in one deck, so their ranks always decide.
 */
export function strengthOf({ byKey }: Shapes, cards: ArrayLike<Code>, start: number = 0): Strength {
  let key = 0;
  let suits = 0;
  let highest = 0;
  for (let at = start; at < start + HAND_SIZE; at++) {
    const code = cards[at]!;
    key += KEY_DIGIT[rankOf(code)]!;
    suits |= suitBitOf(code);
    highest = Math.max(highest, code);
  }
  const shape = byKey.get(key)!;
  return ((suits & (suits - 1)) === 0 ? shape.flush : shape.plain) + shape.perSuit * (highest % SUIT_COUNT);
}
