import { HAND_SIZE } from '../types.ts';
import { countStrengths } from './count.ts';
import { rankOf, type Code } from './deck.ts';
import { levelOf, strengthOf, type Shapes } from './shapes.ts';

/** Chances against one opponent, and the mean gain from that one pairing in each role. */
export interface HeadsUp {
  readonly win: number;
  readonly tie: number;
  readonly lose: number;
  readonly notLose: number;
  readonly asBanker: number;
  readonly asPlayer: number;
}

/** Exact, for four or five held cards: every fifth card against every hand that the opponent could then have. */
export function countHeadsUp(
  shapes: Shapes,
  held: readonly Code[],
  rest: readonly Code[],
  multipliers: readonly number[],
): HeadsUp {
  const cases = { win: 0, tie: 0, lose: 0 };
  const paid = { win: 0, tie: 0, lose: 0 };
  for (const { hand, left, ways } of completions(held, rest, shapes.suitsMatter)) {
    const own = strengthOf(shapes, hand);
    countStrengths(shapes, left).forEach((count, theirs) => {
      if (count === 0) return;
      const outcome = own > theirs ? 'win' : own < theirs ? 'lose' : 'tie';
      cases[outcome] += ways * count;
      paid[outcome] += ways * count * multipliers[levelOf(Math.max(own, theirs))]!;
    });
  }

  const total = cases.win + cases.tie + cases.lose;
  return {
    win: cases.win / total,
    tie: cases.tie / total,
    lose: cases.lose / total,
    notLose: (cases.win + cases.tie) / total,
    asBanker: (paid.win + paid.tie - paid.lose) / total,
    asPlayer: (paid.win - paid.tie - paid.lose) / total,
  };
}

/** Each hand that `held` can become. Where suits cannot matter, one fifth card stands for all of its rank. */
function completions(
  held: readonly Code[],
  rest: readonly Code[],
  suitsMatter: boolean,
): { hand: readonly Code[]; left: readonly Code[]; ways: number }[] {
  if (held.length === HAND_SIZE) return [{ hand: held, left: rest, ways: 1 }];
  return rest.flatMap((fifth) => {
    const alike = rest.filter((code) => (suitsMatter ? code === fifth : rankOf(code) === rankOf(fifth)));
    return alike[0] === fifth
      ? [{ hand: [...held, fifth], left: rest.filter((code) => code !== fifth), ways: alike.length }]
      : [];
  });
}
