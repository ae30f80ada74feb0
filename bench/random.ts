/** Whole numbers below a bound, the same in every run. */
export function seededRandom(): (bound: number) => number {
  let state = 20_261_225;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}
