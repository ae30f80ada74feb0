import { quote } from '../cards/input-error.ts';
import type { RuleSet } from '../niuniu/rules.ts';
import type { Amounts } from './amounts.ts';
import type { AuditOptions } from './definition.ts';
import { Fairness, type GroupFairness } from './fairness.ts';
import { isPaidWrongly, keptName, type AuditedRound, type RoundId } from './round.ts';
import { SeenRounds } from './seen-rounds.ts';
import { Suspects, type Suspect } from './suspects.ts';

/** What an audit adds to the summary of its file. */
export interface AuditSummary {
  rules: RuleSet;
  /** A round that cannot have happened counts here alone. */
  rounds: number;
  wrongRounds: number;
  overpaid: number;
  underpaid: number;
  firstWrongRounds: RoundId[];
  repeatedRounds: number;
  firstRepeatedRounds: RoundId[];
  /** How many were tested. */
  players: number;
  suspects: Suspect[];
  fairness: GroupFairness[];
}

const MOST_LISTED = 20;

class RoundList {
  count = 0;
  readonly first: RoundId[] = [];

  add({ id }: AuditedRound): void {
    if (this.count++ < MOST_LISTED) this.first.push(typeof id === 'string' ? keptName(id) : id);
  }
}

/** Adds up the rounds of one file. */
export class Ledger {
  private rounds = 0;
  /** In units. */
  private overpaid = 0;
  private underpaid = 0;
  private readonly wrong = new RoundList();
  private readonly repeated = new RoundList();
  private readonly seen = new SeenRounds();
  private readonly seenWrong = new SeenRounds();
  private hasRetries = false;
  private readonly fairness: Fairness;
  private readonly suspects: Suspects;

  constructor(
    private readonly options: AuditOptions,
    private readonly amounts: Amounts,
  ) {
    this.fairness = new Fairness(options.blindBanker);
    this.suspects = new Suspects(options.dealtOrder, options.blindBanker);
  }

  add(round: AuditedRound): void {
    const isNew = this.seen.add(round);
    if (isNew) {
      this.fairness.add(round);
      this.suspects.add(round);
    } else this.repeated.add(round);

    if (isNew || !round.isCall) this.rounds++;
    else this.hasRetries = true;
    // A retried call counts once, and as wrong if any of its answers was.
    if (!isPaidWrongly(round) || (round.isCall && !this.seenWrong.add(round))) return;
    this.wrong.add(round);
    for (const { difference = 0 } of round.seats) {
      if (difference > 0) this.overpaid += difference;
      else this.underpaid -= difference;
    }
  }

  addRefused(): void {
    this.rounds++;
  }

  report(): { summary: AuditSummary; warnings: string[] } {
    const { rounds, wrong, repeated, amounts } = this;
    const { fairness, warnings: ofSeats } = this.fairness.report();
    const { players, suspects, warnings: ofPlayers } = this.suspects.report();
    const others = repeated.count > 1 ? `, like ${repeated.count - 1} more,` : '';
    const meaning = this.hasRetries
      ? 'A retried call counts once here; check that it was paid once'
      : 'It may have been paid twice';
    const warnings = [
      rounds === 0 && 'The file has no rounds, so nothing was checked.',
      repeated.count > 0 && `Round ${quote(repeated.first[0])}${others} is repeated, with the same cards. ${meaning}.`,
      amounts.firstTooFine !== undefined &&
        `${amounts.firstTooFine}, but rounds were settled in whole units of ${amounts.toText(1)}. Give "decimals", such as --decimals 2 for cents.`,
      ...ofPlayers,
      ...ofSeats,
    ];
    const summary = {
      rules: this.options.rules,
      rounds,
      wrongRounds: wrong.count,
      overpaid: amounts.toAmount(this.overpaid),
      underpaid: amounts.toAmount(this.underpaid),
      firstWrongRounds: wrong.first,
      repeatedRounds: repeated.count,
      firstRepeatedRounds: repeated.first,
      players,
      suspects,
      fairness,
    };
    return { summary, warnings: warnings.filter((warning) => warning !== false) };
  }
}
