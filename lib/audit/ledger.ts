// Adds up the rounds of one file, into the audit's summary.
import { addWarnings, type Summary } from '../batch/summary.ts';
import { ambiguousFile, InputError } from '../cards/input-error.ts';
import { DealTests, type DealSettings, type RoundSource } from '../fairness/index.ts';
import type { Game } from '../niuniu/game.ts';
import type { Amounts } from '../rounds/amounts.ts';
import { Calls } from '../rounds/calls.ts';
import { HashTable } from '../rounds/collections.ts';
import { SeenDeals } from '../rounds/repeats.ts';
import { isPaidWrongly, keptName, MOST_NAMED, type CheckedRound, type RoundId } from '../rounds/round.ts';
import type { RuleSets } from '../rounds/rule-sets.ts';
import { adviceOn, describeGaps, type AuditTotals } from './findings.ts';
import { Patterns } from './patterns.ts';

/** The order of the cards is checked after this many rounds, so that a long file is not read to its end in vain. */
const ROUNDS_TO_SHOW_ORDER = 100;

class RoundList {
  count = 0;
  readonly ids: RoundId[] = [];
  private readonly ofTables: string[] = [];

  add({ id, table = '' }: CheckedRound): void {
    if (this.count++ >= MOST_NAMED) return;
    this.ids.push(typeof id === 'string' ? keptName(id) : id);
    this.ofTables.push(keptName(table));
  }

  get tables(): string[] | undefined {
    return this.ofTables.some(Boolean) ? this.ofTables : undefined;
  }
}

export class Ledger {
  /** Log records are counted by `calls`, which detects retries. All other rounds go into the fields below. */
  readonly calls = new Calls();
  private rounds = 0;
  private overpaid = 0;
  private underpaid = 0;
  private unsuitedRounds = 0;
  private readonly wrong = new RoundList();
  private readonly repeated = new RoundList();
  /** The deals of wrongly paid crowds. A crowd may span several lines, and counts as wrong only once. */
  private readonly wrongCrowds = new HashTable();

  private firstError: string | undefined;
  private settled = 0;
  private hasPayments = false;
  private hasCalls = false;
  private readonly deals = new SeenDeals();
  private readonly tests: DealTests;
  private readonly patterns = new Patterns();
  /** The names of the first MOST_NAMED rule sets that were used. */
  private readonly rulesUsed = new Map<Game, string>();

  constructor(
    settings: DealSettings,
    private readonly amounts: Amounts,
    private readonly ruleSets: RuleSets,
  ) {
    this.tests = new DealTests(settings);
  }

  /** Counts a round, and says whether it repeats an earlier one. */
  add(round: CheckedRound): boolean {
    const { call, game, query, seats } = round;
    const sighting = this.deals.add(round);
    const { relation } = sighting;
    this.tests.add(round, sighting);
    if (++this.settled === ROUNDS_TO_SHOW_ORDER && this.tests.hasArrangedCards()) throw notInDealtOrder();
    if (this.rulesUsed.size < MOST_NAMED && !this.rulesUsed.has(game)) this.rulesUsed.set(game, this.nameOf(game));
    if (relation === 'new-round') this.patterns.add(round, this.rulesUsed.get(game) ?? 'other');
    this.hasPayments ||= seats.some(({ difference }) => difference !== undefined);
    if (call) {
      this.hasCalls = true;
      return this.calls.add(round) || (call.ref !== undefined && relation === 'repeat');
    }

    // Unlike a retried call, a repeated round in a game's own records stands for a real payment, so it counts.
    const isCounted = relation !== 'more-bettors';
    if (isCounted) this.rounds++;
    if (relation === 'repeat') this.repeated.add(round);
    if (isPaidWrongly(round) && ((query === 'crowd' && this.wrongCrowds.set(sighting.deal)) || isCounted))
      this.wrong.add(round);
    this.overpaid += round.overpaid;
    this.underpaid += round.underpaid;
    return relation === 'repeat';
  }

  addRefused(error: InputError, line: number): void {
    const cure = error.code === 'unknown-field' ? ' To pass over fields of a round, name them in --keep.' : '';
    this.firstError ??= `Line ${line} says: ${error.message}${cure}`;
    this.rounds++;
    if (error.code === 'missing-suit') this.unsuitedRounds++;
  }

  /** Adds the totals to the file's summary. */
  finish(summary: Summary): void {
    const { wrong, repeated, amounts } = this;
    const ofCalls = this.calls.total();
    const unsuited = new Map<RoundSource, number>([...this.calls.countUnsuited(), [undefined, this.unsuitedRounds]]);
    const { gaps, ...ofDeal } = this.tests.report(unsuited);
    if (gaps.some(({ code }) => code === 'arranged-cards')) throw notInDealtOrder();

    const first = (...lists: RoundId[][]): RoundId[] => lists.flat().slice(0, MOST_NAMED);
    const totals: Omit<AuditTotals, 'toDo'> = {
      rulesUsed: [...new Set(this.rulesUsed.values())],
      decimals: amounts.decimals,
      rounds: this.rounds + ofCalls.rounds,
      paymentsChecked: this.hasPayments,
      wrongRounds: wrong.count + ofCalls.wrong.count,
      overpaid: amounts.toAmount(this.overpaid + ofCalls.overpaid * amounts.unitsInOne),
      underpaid: amounts.toAmount(this.underpaid + ofCalls.underpaid * amounts.unitsInOne),
      firstWrongRounds: first(wrong.ids, ofCalls.wrong.names),
      ...(wrong.tables && { firstWrongTables: wrong.tables }),
      patterns: this.patterns.find(),
      repeatedRounds: repeated.count + ofCalls.repeats.count + ofCalls.retries.count,
      firstRepeatedRounds: first(repeated.ids, ofCalls.repeats.names, ofCalls.retries.names),
      ...(repeated.tables && { firstRepeatedTables: repeated.tables }),
      retries: ofCalls.retries.count,
      conflicts: ofCalls.conflicts.count,
      firstConflicts: ofCalls.conflicts.names,
      ...ofDeal,
      untested: describeGaps(gaps, this.hasCalls),
    };
    Object.assign(summary, { toDo: adviceOn({ ...summary, ...totals }, this.firstError) }, totals);
    if (totals.rounds === 0) addWarnings(summary, { warnings: ['The file has no rounds, so nothing was checked.'] });
  }

  private nameOf(game: Game): string {
    const rules = this.ruleSets.nameOf(game);
    return typeof rules === 'string' ? rules : JSON.stringify(rules);
  }
}

function notInDealtOrder(): InputError {
  const cause = 'The hands were sorted or rearranged, so their cards are not in the order of the deal.';
  return ambiguousFile(`${cause} Leave out --dealt-order, or export the cards as they were dealt.`, {
    field: 'dealtOrder',
  });
}
