// Guards against false findings: a round is not called wrong if another reading of the file makes it right.
// For example, if the payments match once the column "coins" is read as the stake, the file is refused as ambiguous.
import { ambiguousFile, InputError } from '../cards/input-error.ts';
import { Amounts, MOST_DECIMALS } from './amounts.ts';
import { isPaidWrongly, type CheckedRound, type CheckedSeat } from './round.ts';

/** Another way to read a file, and the option that chooses it. */
export interface Reading<Round> {
  isRight(round: Round): boolean;
  /** Says whether this reading is plausible for a round even though it does not make the round right. */
  mayApply?(round: Round): boolean;
  /** This ends the sentence "The round may be right if". */
  readonly condition: string;
  readonly advice: string;
}

/** Trying every reading is slow, so after this many bad rounds, only one bad round in this many is tried. */
const ALWAYS_TRIED = 100;
const MOST_SAMPLED = 40;

export class OtherReadings<Round> {
  private readonly sample: readonly Round[];
  /** `gain` is how many more sampled rounds a reading makes right. The largest gain comes first. */
  private ranked: { readonly reading: Reading<Round>; readonly gain: number }[] | undefined;
  private troubled = 0;

  /** `sample` holds the file's first rounds, and `isRight` checks a round under the current reading. */
  constructor(
    sample: readonly Round[],
    private readonly isRight: (round: Round) => boolean,
    private readonly findReadings: () => readonly Reading<Round>[],
  ) {
    this.sample = sample.slice(0, MOST_SAMPLED);
  }

  /** Refuses the file if another reading explains a bad round. `place` names that round in the message. */
  check(round: Round, place: string, isSurelyRound: boolean = true): void {
    if (++this.troubled > ALWAYS_TRIED && this.troubled % ALWAYS_TRIED > 0) return;
    this.ranked ??= this.rank();
    const { reading } =
      this.ranked.find(({ reading, gain }) => gain > 0 || reading.isRight(round)) ??
      this.ranked.find(({ reading }) => isSurelyRound && reading.mayApply?.(round)) ??
      {};
    if (reading) throw ambiguousFile(`${place} may be right if ${reading.condition}. ${reading.advice}`);
  }

  /** Ranks the readings, and drops any that would make a correct round of the sample wrong. */
  private rank(): { reading: Reading<Round>; gain: number }[] {
    const right = this.sample.filter(this.isRight);
    const others = this.sample.filter((round) => !right.includes(round));
    return this.findReadings()
      .filter((reading) => right.every((round) => reading.isRight(round)))
      .map((reading) => ({ reading, gain: others.filter((round) => reading.isRight(round)).length }))
      .sort((a, b) => b.gain - a.gain);
  }
}

/** Offers every other number of decimals as a reading, since later rows may contradict the first ones. */
export function otherDecimals<Round>(
  { decimals: found, style }: Amounts,
  isRightIn: (amounts: Amounts) => (round: Round) => boolean,
): Reading<Round>[] {
  const choices = new Set([2, ...Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => decimals)]);
  choices.delete(found);
  return [...choices].map((decimals) => {
    const amounts = new Amounts(decimals, style);
    return {
      isRight: isRightIn(amounts),
      condition: `the smallest amount is ${amounts.toText(1)}, which the first rows did not show`,
      advice: `If it is, use --decimals ${decimals}. Otherwise use --decimals ${found}.`,
    };
  });
}

export type Term = 'stake' | 'bid' | 'balance';

/** After this many rounds, and again at its end, a file is checked for terms that it left out. */
const ENOUGH_ROUNDS = 100;

/** Notices a file whose payments follow stakes, bids or balances that it does not hold. */
export class MissingTerms {
  private rounds = 0;
  private wrongRounds = 0;
  /** For each term, the number of wrong rounds that its absence would explain. */
  private readonly explained: Record<Term, number> = { stake: 0, bid: 0, balance: 0 };

  add(round: CheckedRound, lacks: (term: Term) => boolean): void {
    if (isPaidWrongly(round) && round.query !== 'crowd') {
      this.wrongRounds++;
      for (const term of explanationsOf(round)) if (lacks(term)) this.explained[term]++;
    }
    if (++this.rounds === ENOUGH_ROUNDS) this.check();
  }

  check(): void {
    const { rounds, wrongRounds, explained } = this;
    const refuse = (term: Term, sign: string): InputError =>
      ambiguousFile(
        `The file has no "${term}", and ${sign}. Add it, or check --rules. If the game has no ${term}s, use --map ${term}= with nothing after it.`,
      );
    if (explained.stake > rounds / 2) throw refuse('stake', 'most payments are too large for a stake of 1');
    if (rounds >= 10 && explained.bid > rounds / 4)
      throw refuse('bid', 'many rounds are paid as if the banker had bid more than 1');
    if (explained.balance >= 3 && explained.balance > wrongRounds / 2)
      throw refuse('balance', 'some losers paid only a part of what they owed, as if they had no more');
  }
}

function explanationsOf({ seats, game }: CheckedRound): Term[] {
  const players = seats.filter(({ hand, net }) => !hand!.isBanker && net !== 0);
  const ratios = players.flatMap(({ net, difference }) => (difference === undefined ? [] : 1 + difference / net));
  if (ratios.length > 0 && ratios.every((ratio) => ratio > 1.8)) {
    // Commission is rounded, so the payments are not exact multiples.
    return ratios.every((ratio) => Math.abs(ratio - Math.round(ratios[0]!)) < 0.2) ? ['stake', 'bid'] : ['stake'];
  }
  // A wrong multiplier still pays a multiple of the stake, while a payment capped by a balance seldom does.
  const isOdd = ({ net, stake, difference = 0 }: CheckedSeat): boolean =>
    difference !== 0 && (net + difference) % stake !== 0;
  // With commission, even a full win is seldom a multiple of the stake, so only the losers are evidence.
  const telling = players.filter(({ net }) => net < 0 || game.rules.commission === 0);
  const hasShortLoser = seats.some(({ net, difference = 0 }) => net < 0 && difference > 0);
  const hasShortWinner = seats.some(({ difference = 0 }) => difference < 0);
  return hasShortLoser && hasShortWinner && telling.some(isOdd) ? ['balance'] : [];
}
