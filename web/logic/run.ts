// What the NiuNiu and Straight screens say of a hand, apart from what needs the worker.
import { formatRank, JOKER, SUITS } from '../../lib/cards/card.ts';
import {
  checkStraight,
  draw,
  evaluateHand,
  resolveRules,
  type AnyHandAnswer,
  type AnyHandType,
  type AnyRuleSet,
  type DrawAnswer,
  type StraightAnswer,
} from '../../lib/index.ts';
import { cardOf, isLeft, keysOf, packOf, withoutSuit } from './cards.ts';
import type { State } from './link.ts';

/** By type, the fifth cards that make it. A rank stands for all of its cards that are left, or for all but a few. */
export function fifthCards(cards: readonly string[], rules: AnyRuleSet): Map<AnyHandType, string[]> {
  const pack = packOf(resolveRules(rules));
  const byType = new Map<AnyHandType, string[]>();
  for (const rank of keysOf(undefined, pack)) {
    const suited = pack.suitsOptional || rank === 'joker' ? [rank] : SUITS.map((suit) => rank + suit);
    const fifths = suited.filter((fifth) => isLeft(fifth, cards, pack));
    const types = fifths.map((fifth) => evaluateHand([...cards, fifth], { rules }).type);
    for (const type of new Set(types)) {
      const makers = fifths.filter((_, at) => types[at] === type);
      const isUsual = makers.length > 1 || makers.length === fifths.length;
      byType.set(type, [...(byType.get(type) ?? []), ...(isUsual ? [rank] : makers)]);
    }
  }
  return byType;
}

/** `odds` takes every suit or none, and a player who gave only some would rather have the average than a refusal. */
export function cardsForOdds(cards: readonly string[], rules: AnyRuleSet): readonly string[] {
  const isPartial = cards.some((name) => name === withoutSuit(name));
  return isPartial && packOf(resolveRules(rules)).suitsOptional ? cards.map(withoutSuit) : cards;
}

export interface LaidCard {
  readonly name: string;
  /** Its place in the hand as it was entered. */
  readonly index: number;
  readonly standsFor?: string | undefined;
}

/** The cards in their groups: the three of the niu and the other two, or all five together. */
export function layOut(
  cards: readonly string[],
  answer?: Pick<AnyHandAnswer, 'triple' | 'pair' | 'jokersAs'>,
): LaidCard[][] {
  const standIns = [...(answer?.jokersAs ?? [])];
  const left = cards.map((name, index) => {
    return { name, index, standsFor: cardOf(name).rank === JOKER ? standIns.shift()?.toString() : undefined };
  });
  if (!answer?.triple || !answer.pair) return [left];
  return [answer.triple, answer.pair].map((names) =>
    names.map(
      (name) =>
        left.splice(
          left.findIndex((card) => card.name === name),
          1,
        )[0]!,
    ),
  );
}

export function strategyOptions({ rules, seats, topBid, topStake }: State): object {
  const upTo = (top: number): number[] => Array.from({ length: top }, (_, at) => at + 1);
  return { rules, seats, bids: upTo(topBid), stakes: upTo(topStake) };
}

export type RunVerdict =
  | { readonly straight: true; readonly cards: readonly LaidCard[] }
  | (Extract<StraightAnswer, { straight: false }> & DrawAnswer & { readonly draws: number });

export function judgeRun({
  run: cards,
  ace,
  jokers,
  length,
}: Pick<State, 'run' | 'ace' | 'jokers' | 'length'>): RunVerdict {
  const draws = Math.max(1, length - cards.length);
  const chances = draw(cards, { ace, jokers, length, draws });
  // Without `length` the answer can tell a pair from a gap.
  const ofAll = checkStraight(cards, { ace });
  const answer = cards.length === length ? ofAll : checkStraight(cards, { ace, length });
  if (!answer.straight) {
    const isHopeless = cards.length < length && chances.probability === 0 && !ofAll.straight;
    return { ...(isHopeless ? ofAll : answer), ...chances, draws };
  }

  const left = cards.map((name, index) => ({ name, index }));
  const laid = answer.run.map((rank) => {
    const isFilled = answer.jokersAs.includes(rank);
    const card = left.splice(
      left.findIndex(({ name }) => cardOf(name).rank === (isFilled ? JOKER : rank)),
      1,
    )[0]!;
    return { ...card, standsFor: isFilled ? formatRank(rank) : undefined };
  });
  return { straight: true, cards: laid };
}
