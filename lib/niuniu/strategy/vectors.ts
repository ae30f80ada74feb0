// The solver's arithmetic. A few small loops are compiled early in a first call, where many large ones would be late.

/** A number for each class of openings. */
export type Vector = Float64Array;

export function add(to: Vector, from: Vector, factor: number): void {
  for (let at = 0; at < to.length; at++) to[at]! += factor * from[at]!;
}

export function addProduct(to: Vector, a: Vector, b: Vector, factor: number): void {
  for (let at = 0; at < to.length; at++) to[at]! += factor * a[at]! * b[at]!;
}

export function multiply(vector: Vector, by: Vector): void {
  for (let at = 0; at < vector.length; at++) vector[at]! *= by[at]!;
}

export function divide(vector: Vector, by: Vector): Vector {
  for (let at = 0; at < vector.length; at++) vector[at]! /= by[at]!;
  return vector;
}

/** To at least `least`. */
export function raise(vector: Vector, least: Vector): void {
  for (let at = 0; at < vector.length; at++) vector[at] = Math.max(vector[at]!, least[at]!);
}

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at]! * b[at]!;
  return total;
}
