import { quote } from '../cards/input-error.ts';
import type { RuleSet } from '../niuniu/rules.ts';
import type { Amounts } from './amounts.ts';
import { Fairness, type GroupFairness } from './checks/fairness.ts';
import { SeenRounds } from './checks/seen-rounds.ts';
import { Suspects, type Suspect } from './checks/suspects.ts';
import type { AuditOptions } from './options.ts';
import { isPaidWrongly, keptName, type AuditedRound, type RoundId } from './round.ts';

/** What an audit adds to the summary of its file. */
export interface AuditSummary {
  rules: RuleSet;
  /** For JSON: records of the log that are not rounds. They are not among `rows`. */
  skipped?: number;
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
  /** These three are for calls from the log. */
  private readonly seenCalls = new SeenRounds();
  private readonly seenPlayers = new SeenRounds();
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
    if (isNew) this.fairness.add(round);
    if (round.call === undefined) this.addPlayed(round, isNew);
    else this.addCall(round, round.call, isNew);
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

  /** Each record of a played round stands for a payment, even one that repeats another. */
  private addPlayed(round: AuditedRound, isNew: boolean): void {
    this.rounds++;
    if (isNew) this.suspects.add(round);
    else this.repeated.add(round);
    if (!isPaidWrongly(round)) return;
    this.wrong.add(round);
    this.addDifferences(round);
  }

  /** One round may take several calls, each for some of its bettors, and any of them may be retried. */
  private addCall(round: AuditedRound, call: string, isNew: boolean): void {
    const isRetry = !this.seenCalls.add(round, call);
    const again = new Set(
      round.seats.filter(({ player }) => player !== undefined && !this.seenPlayers.add(round, player) && !isNew),
    );
    if (isNew) this.rounds++;
    if (isRetry) this.hasRetries = true;
    else this.suspects.add({ ...round, seats: round.seats.filter((seat) => !again.has(seat)) });
    if (isRetry || [...again].some(({ hand }) => !hand?.isBanker)) this.repeated.add(round);

    if (!isPaidWrongly(round)) return;
    if (this.seenWrong.add(round)) this.wrong.add(round);
    // A retried call counts once, and as wrong if any of its answers was.
    if (this.seenWrong.add(round, call)) this.addDifferences(round);
  }

  private addDifferences({ seats }: AuditedRound): void {
    for (const { difference = 0 } of seats) {
      if (difference > 0) this.overpaid += difference;
      else this.underpaid -= difference;
    }
  }
}
