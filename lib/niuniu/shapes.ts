import { binomial } from './arithmetic.ts';
import { RANK_SLOTS } from './deck.ts';
import { HAND_SIZE } from './types.ts';

/** The ranks of a hand, lowest first, whatever their suits. One deck has 6,175 shapes of five, and 2,598,960 hands. */
export type Shape = readonly number[];

/** At `place * RANK_SLOTS + rank`. Adding its place to each rank makes a shape a set, which binomials number. */
const INDEX_TERMS = /* @__PURE__ */ Array.from({ length: HAND_SIZE * RANK_SLOTS }, (_, at) => {
  const place = Math.floor(at / RANK_SLOTS);
  return binomial((at % RANK_SLOTS) - 1 + place, place + 1);
});

/** Numbers the shapes of one size from 0, with no gaps. */
export function shapeIndex(shape: Shape): number {
  let index = 0;
  for (let place = 0; place < shape.length; place++) index += INDEX_TERMS[place * RANK_SLOTS + shape[place]!]!;
  return index;
}

/** One more than the highest index of a shape of `size` cards. */
export function shapeSlots(size: number): number {
  return binomial(RANK_SLOTS - 2 + size, size);
}

/** Every shape of `size` cards in a deck that has `ofRank` of each rank. */
export function shapesIn(ofRank: readonly number[], size: number): Shape[] {
  const shapes: Shape[] = [];
  const ranks: number[] = [];
  const extend = (lowest: number, repeats: number): void => {
    if (ranks.length === size) shapes.push(ranks.slice());
    else {
      for (let rank = lowest; rank < RANK_SLOTS; rank++) {
        const count = rank === lowest ? repeats + 1 : 1;
        if (count > ofRank[rank]!) continue;
        ranks.push(rank);
        extend(rank, count);
        ranks.pop();
      }
    }
  };
  extend(1, 0);
  return shapes;
}

/** Puts `rank` in order among the first `size` of `shape`. A sort would be most of the cost of grading a hand. */
export function insertRank(shape: number[], rank: number, size: number = shape.length): number[] {
  let place = size;
  for (; place > 0 && shape[place - 1]! > rank; place--) shape[place] = shape[place - 1]!;
  shape[place] = rank;
  return shape;
}

export function countOfRank(shape: Shape, rank: number): number {
  let count = 0;
  for (const other of shape) if (other === rank) count++;
  return count;
}

/** A bit for each of its ranks. */
export function rankSetOf(shape: Shape): number {
  let ranks = 0;
  for (let place = 0; place < shape.length; place++) ranks |= 1 << shape[place]!;
  return ranks;
}

/** A shape of up to five cards as one number. No cards are 0, and each size follows the one before it. */
export type ShapeNumber = number;

/** By size: the number of its first shape. */
const FIRST_NUMBERS = /* @__PURE__ */ Array.from({ length: HAND_SIZE + 2 }, (_, size) =>
  binomial(RANK_SLOTS - 2 + size, size - 1),
);

/** Numbers a hand card by card, with one look-up for each. A step is worked out when it is first taken. */
export class ShapeSteps {
  /** At `number * RANK_SLOTS + rank`, or 0. */
  private readonly steps = new Uint16Array(FIRST_NUMBERS[HAND_SIZE]! * RANK_SLOTS);
  private readonly shapes = new Array<Shape>(FIRST_NUMBERS[HAND_SIZE + 1]!).fill([]);

  next(number: ShapeNumber, rank: number): ShapeNumber {
    return this.steps[number * RANK_SLOTS + rank]! || this.learn(number, rank);
  }

  shapeOf(number: ShapeNumber): Shape {
    return this.shapes[number]!;
  }

  /** As `shapeIndex`, for a shape of `size` cards. */
  indexOf(number: ShapeNumber, size: number): number {
    return number - FIRST_NUMBERS[size]!;
  }

  private learn(number: ShapeNumber, rank: number): ShapeNumber {
    const shape = insertRank(this.shapes[number]!.concat(0), rank, this.shapes[number]!.length);
    const next = FIRST_NUMBERS[shape.length]! + shapeIndex(shape);
    this.shapes[next] = shape;
    return (this.steps[number * RANK_SLOTS + rank] = next);
  }
}
