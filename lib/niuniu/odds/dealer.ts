import type { Card } from '../../cards/card.ts';
import { mix } from '../arithmetic.ts';
import { codeOf, heightOfCode, isVague, rankOf, rankOfCode, SUIT_COUNT, type CardCode, type Deck } from '../deck.ts';
import type { Game, Grade } from '../game.ts';
import { insertRank } from '../shapes.ts';
import type { Standing } from '../ties.ts';
import { suitingOf } from '../suits.ts';
import { HAND_SIZE } from '../types.ts';
import { censusOf } from './census.ts';

const SEED = 0x2545f491;

/** Deals round after round from a fixed seed, so that a request always gets the same answer. */
export class Dealer {
  /** Of the hand that was dealt last. */
  grade!: Grade;

  /** The face of each card. Cards go by their places here, so that suits can change under them. */
  private readonly faces: Uint8Array;
  /** The held cards stay in front, and a partial shuffle of the others deals the seats behind them. */
  private readonly order: Uint16Array;
  /** For each rank that has vague cards: those, and the others whose suits they could have. */
  private readonly pools: (readonly number[] | undefined)[] = [];
  private readonly shape = [0, 0, 0, 0, 0];
  private readonly strengths: ReadonlyMap<Standing, number>;
  private readonly state = Int32Array.of(SEED);

  constructor(
    private readonly game: Game,
    private readonly held: readonly Card[],
    rest: Deck,
  ) {
    const faces = rest.copies.flatMap((copies, code) => new Array<CardCode>(copies).fill(code));
    const free = rest.ofRank.map((_, rank) => [...faces.keys()].filter((card) => rankOfCode(faces[card]!) === rank));
    free.forEach((cards, rank) => (this.pools[rank] = cards.length > rest.ofRank[rank]! ? [...cards] : undefined));
    const own = held.map((card) => {
      if (isVague(card)) return free[rankOf(card)]!.shift()!;
      faces.push(codeOf(card, rest));
      return faces.length - 1;
    });
    const undealt = free.flatMap((cards, rank) => cards.slice(cards.length - rest.ofRank[rank]!));

    this.strengths = censusOf(game).strengths;
    this.faces = Uint8Array.from(faces);
    this.order = Uint16Array.from([...own, ...undealt]);
  }

  /** Completes the hand of a seat, and gives its strength with its suit counted in. Seat 0 starts a new round. */
  deal(seat: number): number {
    const { order } = this;
    const start = seat * HAND_SIZE;
    for (let at = Math.max(start, this.held.length); at < start + HAND_SIZE; at++) {
      swap(order, at, at + this.below(order.length - at));
    }
    this.grade = this.gradeAt(start);
    const { standing, tieRank } = this.grade;

    // Only ties with the first seat matter, so only the suits of its tie rank are drawn anew.
    const pool = seat === 0 ? this.pools[tieRank] : undefined;
    pool?.forEach((card, at) => swap(this.faces, card, pool[this.below(at + 1)]!));

    let best = 0;
    for (let at = start; at < start + HAND_SIZE; at++) {
      const code = this.faces[order[at]!]!;
      if (rankOfCode(code) === tieRank) best = Math.max(best, heightOfCode(code));
    }
    return this.strengths.get(standing)! * SUIT_COUNT + best;
  }

  private gradeAt(start: number): Grade {
    const { faces, order, shape, game } = this;
    let marks = 0;
    for (let place = 0; place < HAND_SIZE; place++) {
      const code = faces[order[start + place]!]!;
      insertRank(shape, rankOfCode(code), place);
      marks |= game.marks[code]!;
    }
    return game.grade(shape, suitingOf(marks));
  }

  /** From a counter, since Math.random cannot be seeded. */
  private below(limit: number): number {
    this.state[0]! += 0x9e3779b9;
    return Math.floor(((mix(this.state[0]!) >>> 0) / 2 ** 32) * limit);
  }
}

function swap(items: Uint8Array | Uint16Array, a: number, b: number): void {
  const item = items[a]!;
  items[a] = items[b]!;
  items[b] = item;
}
