import type { Hand } from '../../cards/card.ts';
import type { Codec } from '../../cards/codec.ts';
import type { Warned } from '../../cards/warnings.ts';

/** The end of one card and the rank of a next, each with room for a suit. It spares most hands a second reading. */
const SEVERAL_CARDS = /[\dakqjt][shcd\u2000-\u9fff]{0,2}[ ,;、]+[\u2600-\u9fff]{0,2}[\dakqjt](?![a-z]{2})/i;

/** Watches a whole file for a hand of one card among longer ones, such as a row of totals. */
export class LoneCardWatch {
  private hands = 0;
  private firstLine = 0;

  constructor(
    private readonly codec: Codec,
    private readonly advice: string,
  ) {}

  /** For a hand that was answered. */
  see(hand: Hand, line: number): void {
    const isLone =
      typeof hand === 'string' ? !SEVERAL_CARDS.test(hand) && this.codec.read(hand).length === 1 : hand.length === 1;
    if (isLone && this.hands++ === 0) this.firstLine = line;
  }

  verdict(answered: number): Warned {
    if (this.hands === 0 || this.hands === answered) return {};
    const others = this.hands > 1 ? `, like ${this.hands - 1} more,` : '';
    const doubt = `Line ${this.firstLine}${others} has one card among longer hands, so it may be a count or a total.`;
    return { warnings: [`${doubt} ${this.advice}`] };
  }
}
