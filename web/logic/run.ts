// What the Straight screen says of a hand.
import { checkStraight, draw, JOKER, parseHand, type DrawAnswer, type StraightAnswer } from '../../lib/for-page.ts';
import { inOrder, takeFrom, type LaidCard } from './layout.ts';
import type { State } from './link.ts';

export type RunVerdict =
  | { readonly straight: true; readonly run: readonly LaidCard[]; readonly others: readonly LaidCard[] }
  | (Extract<StraightAnswer, { straight: false }> & DrawAnswer & { readonly draws: number });

export function judgeRun(text: string, { ace, jokers, length }: Pick<State, 'ace' | 'jokers' | 'length'>): RunVerdict {
  const cards = parseHand(text);
  const draws = Math.max(1, length - cards.length);
  // First, since it refuses cards that the pack does not have.
  const chances = draw(text, { ace, jokers, length, draws });
  // Without `length` the answer can tell a pair from a gap.
  const ofAll = checkStraight(text, { ace });
  const answer = cards.length === length ? ofAll : checkStraight(text, { ace, length });
  if (!answer.straight) {
    const isHopeless = cards.length < length && chances.probability === 0 && !ofAll.straight;
    const ranks = cards.filter(
      ({ rank }, at) => rank === JOKER || cards.findIndex((card) => card.rank === rank) === at,
    );
    // The library looks for a run among more cards than it needs, and calls every lack a gap.
    const lacksRanks = cards.length > length && ranks.length < length;
    return { ...(isHopeless ? ofAll : answer), ...(lacksRanks && { reason: 'pair' }), ...chances, draws };
  }

  const others = inOrder(cards);
  const run = answer.run.map((rank) =>
    answer.jokersAs.includes(rank)
      ? { ...takeFrom(others, (card) => card.rank === JOKER), countsAs: { rank, suit: undefined } }
      : takeFrom(others, (card) => card.rank === rank),
  );
  return { straight: true, run, others };
}
