// What a fair deal gives, against which seats and players are tested.
import type { Card } from '../../cards/card.ts';
import { sum } from '../../niuniu/arithmetic.ts';
import { RANK_SLOTS, rankOf } from '../../niuniu/deck.ts';
import type { Game } from '../../niuniu/game.ts';
import { shapeOf } from '../../niuniu/judge.ts';
import { countLevels } from '../../niuniu/odds/count.ts';
import { insertRank, shapeIndex } from '../../niuniu/shapes.ts';
import { HAND_SIZE } from '../../niuniu/types.ts';
import type { DealtHand } from '../round.ts';

const SEEN_BEFORE_BIDDING = HAND_SIZE - 1;

const deals = new WeakMap<Game, FairDeal>();

export function fairDealOf(game: Game): FairDeal {
  const deal = deals.get(game) ?? new FairDeal(game);
  deals.set(game, deal);
  return deal;
}

export class FairDeal {
  /** The chance of each level. */
  readonly chances: readonly number[];
  private readonly meanLevel: number;
  /** By the shape of four cards: the level that a fifth card of each rank makes. */
  private readonly outcomes = new Map<number, Uint8Array>();

  constructor(private readonly game: Game) {
    const counts = countLevels(game, [], game.deck);
    this.chances = counts.map((count) => count / sum(counts));
    this.meanLevel = sum(this.chances.map((chance, level) => chance * level));
  }

  /** How much better than the mean a hand is. It is at least -1, and its own mean is 0. */
  luckOf({ level }: DealtHand): number {
    return level / this.meanLevel - 1;
  }

  /** By rank: the cards that were left when the seats bid. */
  undealt(hands: readonly DealtHand[]): number[] {
    const left = this.game.deck.ofRank.slice();
    for (const { cards } of hands) for (let at = 0; at < SEEN_BEFORE_BIDDING; at++) left[rankOf(cards[at]!)]!--;
    return left;
  }

  /**
   * How far the fifth card moved a hand from the mean of its first four, from -1 to 1. Its mean is 0 whatever any
   * seat saw before bidding, because it is taken over the cards that were `undealt` then. Suits are left out.
   */
  swingOf({ cards }: DealtHand, undealt: readonly number[]): number {
    const levels = this.outcomesOf(cards);
    let count = 0;
    let total = 0;
    let lowest = this.chances.length;
    let highest = 0;
    for (let rank = 0; rank < RANK_SLOTS; rank++) {
      const copies = undealt[rank]!;
      if (copies === 0) continue;
      const level = levels[rank]!;
      count += copies;
      total += copies * level;
      if (level < lowest) lowest = level;
      if (level > highest) highest = level;
    }
    const mean = total / count;
    return (levels[rankOf(cards[SEEN_BEFORE_BIDDING]!)]! - mean) / Math.max(1, highest - mean, mean - lowest);
  }

  private outcomesOf(cards: readonly Card[]): Uint8Array {
    const seen = shapeOf(cards.slice(0, SEEN_BEFORE_BIDDING));
    const key = shapeIndex(seen);
    let levels = this.outcomes.get(key);
    if (!levels) {
      const levelWith = (fifth: number): number => this.game.grade(insertRank([...seen], fifth), 0).level;
      levels = Uint8Array.from(this.game.deck.ofRank, (copies, rank) => (copies > 0 ? levelWith(rank) : 0));
      this.outcomes.set(key, levels);
    }
    return levels;
  }
}
