import { numberOf } from '../../cards/card.ts';
import { mix } from '../../niuniu/arithmetic.ts';
import type { AuditedRound } from '../round.ts';

const FIRST_SLOTS = 1024;

/**
 * Remembers each round by a 64-bit hash of its id and its cards, in 11 to 22 bytes. A `Set` of text would take ten
 * times that, and holds at most 16 million. Two of ten million rounds share a hash in one file of 300,000.
 */
export class SeenRounds {
  /** Each slot is two halves of a hash, and is free while both are 0. */
  private halves = new Int32Array(2 * FIRST_SLOTS);
  private count = 0;

  /** Whether the round is new, or new with this `detail`. The order of its seats and of their cards does not matter. */
  add(round: AuditedRound, detail: string = ''): boolean {
    if (this.count > 0.75 * (this.halves.length / 2)) this.grow();
    const isNew = this.put(hashOf(round, detail, 0x9e3779b1), hashOf(round, detail, 0x7feb352d));
    if (isNew) this.count++;
    return isNew;
  }

  private put(high: number, low: number): boolean {
    const { halves } = this;
    const mask = halves.length - 1;
    let at = (high << 1) & mask;
    for (; halves[at] !== 0 || halves[at + 1] !== 0; at = (at + 2) & mask) {
      if (halves[at] === high && halves[at + 1] === low) return false;
    }
    halves[at] = high;
    halves[at + 1] = low;
    return true;
  }

  private grow(): void {
    const old = this.halves;
    this.halves = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0 || old[at + 1] !== 0) this.put(old[at]!, old[at + 1]!);
  }
}

function hashOf({ id, hands }: AuditedRound, detail: string, seed: number): number {
  let hash = seed;
  for (const { cards } of hands) hash += mix(cards.reduce((total, card) => total + mix(seed + numberOf(card)), 0));
  const text = detail === '' ? String(id) : `${id}\n${detail}`;
  for (let at = 0; at < text.length; at++) hash = mix(hash) + text.charCodeAt(at);
  return mix(hash);
}
