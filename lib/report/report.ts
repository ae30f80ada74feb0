// Builds a report from the records of a log, in any order. The CLI and the daily Lambda function both use it.
import { describeGaps, hasFindings, type AuditTotals } from '../audit/findings.ts';
import { InputError } from '../cards/input-error.ts';
import { counted, figure } from '../cards/wording.ts';
import { DealTests, statisticsReady, type DealSettings, type Suspect, type Victim } from '../fairness/index.ts';
import type { QueryRecord } from '../log/record.ts';
import { WHOLE_UNITS } from '../rounds/amounts.ts';
import { Calls, settleCall } from '../rounds/calls.ts';
import { SeenDeals } from '../rounds/repeats.ts';
import { isLoggedRound, readRecord, type Json } from '../rounds/request.ts';
import { MOST_RULE_SETS, RuleSets } from '../rounds/rule-sets.ts';
import { isRecord } from '../schema/fields.ts';
import type { Period, TimeZone } from './days.ts';
import { Money, statementLines, type PlayerTotal, type Statement, type StatementRound } from './money.ts';
import { Traffic, type TrafficTotals } from './traffic.ts';

type OfAudit = 'wrongRounds' | 'firstWrongRounds' | 'players' | 'unfairGroups' | 'conflicts' | 'firstConflicts';

/** This is a stored format. docs/report.md describes each field. */
export interface Report extends TrafficTotals, Pick<AuditTotals, OfAudit | 'tested' | 'untested'> {
  version: 1;
  day?: string;
  from?: string;
  to?: string;
  finished?: boolean;
  writtenAt?: string;
  timeZone: string;
  complete: boolean;
  missing: string[];
  damaged: number;
  rounds: number;
  retries: number;
  repeats: number;
  firstRepeats: string[];
  take: number;
  days: { day: string; calls: number; rounds: number; take: number }[];
  callers: { caller: string | null; calls: number; rounds: number; take: number }[];
  winners: PlayerTotal[];
  losers: PlayerTotal[];
  statement?: Statement;
  files: { answered: number; failed: string[]; findings: string[] };
  suspects: (Suspect & { net: number })[];
  victims: (Victim & { net: number })[];
  warnings: string[];
}

export interface ReportSettings extends DealSettings {
  readonly zone: TimeZone;
  /** Records from outside the period are not counted, but an earlier one can make a later one its retry. */
  readonly period: Period;
  /** If a player is given, the report includes a statement of their rounds. */
  readonly player?: string | undefined;
}

const MOST_DAMAGED_NAMED = 10;

export class ReportBuilder {
  /** The number of records seen, including duplicates and those from outside the period. */
  recordsRead = 0;
  /** This is true once the period has a round with a `ref`, which may be the retry of a far earlier call. */
  hasRefs = false;
  private damaged = 0;
  private pastRuleSets = 0;
  private readonly namedDamage: string[] = [];
  private readonly missing: string[] = [];
  private readonly files = { answered: 0, failed: new Set<string>(), findings: new Set<string>() };
  private readonly traffic = new Traffic();
  private readonly ruleSets = new RuleSets();
  private readonly calls = new Calls<StatementRound[]>();
  private readonly deals = new SeenDeals();
  private readonly tests: DealTests;

  constructor(private readonly settings: ReportSettings) {
    this.tests = new DealTests(settings);
  }

  add(record: QueryRecord): void {
    const { start, end } = this.settings.period;
    const time = Date.parse(record.at);
    this.recordsRead++;
    if (time >= end || !this.calls.isNewRecord(record.id)) return;
    const fields = record as unknown as Json;
    if (isLoggedRound(fields)) this.addRound(record, fields, time >= start);
    if (time < start) return;
    this.traffic.add(record, time);
    if (record.source === 'batch') this.addFile(record);
    else this.calls.addRefusal(fields);
  }

  /** Notes a record that could not be read. `fault` names it, and says what is wrong with it. */
  addDamaged(fault: string): void {
    if (this.damaged++ < MOST_DAMAGED_NAMED) this.namedDamage.push(fault);
  }

  /** Marks the report as incomplete, with the reason why some records were never read. */
  addMissing(reason: string): void {
    this.missing.push(reason);
  }

  async finish(now: number): Promise<Report> {
    await statisticsReady;
    const { traffic, files } = this;
    const { zone, period, player } = this.settings;
    const dayAt = (time: number): string => period.date ?? zone.dateAt(time);
    const money = new Money();
    const totals = this.calls.total(period.start, (call, relation) =>
      money.add(call, relation === 'new-round', dayAt(call.time)),
    );
    const { gaps, suspects, victims, players, unfairGroups, tested } = this.tests.report(this.calls.countUnsuited());
    const withNet = <Listed extends Victim>(listed: Listed): Listed & { net: number } => ({
      ...listed,
      net: money.netOf(listed.player),
    });
    const missing = this.describeMissing();
    const report: Report = {
      version: 1,
      ...describePeriod(period, now),
      timeZone: zone.name,
      complete: missing.length === 0,
      missing,
      damaged: this.damaged,
      ...traffic.total(zone, period),
      rounds: totals.rounds,
      retries: totals.retries.count,
      repeats: totals.repeats.count,
      firstRepeats: totals.repeats.names,
      wrongRounds: totals.wrong.count,
      firstWrongRounds: totals.wrong.names,
      take: money.take(),
      days: traffic.callsByDay(dayAt).map(([day, calls]) => ({ day, calls, ...money.ofDay(day) })),
      callers: traffic.callers.ranked().map(([caller, calls]) => ({ caller, calls, ...money.ofCaller(caller) })),
      winners: money.largest(1),
      losers: money.largest(-1),
      ...(player !== undefined && { statement: money.statementOf(player) }),
      files: { answered: files.answered, failed: [...files.failed].sort(), findings: [...files.findings].sort() },
      players,
      suspects: suspects.map(withNet),
      victims: victims.map(withNet),
      unfairGroups,
      conflicts: totals.conflicts.count,
      firstConflicts: totals.conflicts.names,
      tested,
      untested: totals.rounds > 0 ? describeGaps(gaps, true) : [],
      warnings: [],
    };
    if (money.isTooLarge)
      report.warnings.push(`Some sums are too large to be exact: they are past ${figure(Number.MAX_SAFE_INTEGER)}.`);
    return report;
  }

  private describeMissing(): string[] {
    const unnamed = this.damaged - this.namedDamage.length;
    const missing = [...this.missing, ...this.namedDamage];
    if (unnamed > 0) missing.push(`${counted(unnamed, 'more record')} could not be read.`);
    if (this.pastRuleSets > 0) {
      const lack = `the money and the tests lack ${counted(this.pastRuleSets, 'round')}`;
      missing.push(`The calls take turns among more than ${MOST_RULE_SETS} rule sets, so ${lack}.`);
    }
    return missing;
  }

  private addRound({ id, ref }: QueryRecord, fields: Json, isInPeriod: boolean): void {
    const { blindBanker, player } = this.settings;
    try {
      const round = settleCall(ref ?? id, fields, readRecord(fields, this.ruleSets.find), WHOLE_UNITS, blindBanker);
      const lines = player === undefined ? [] : statementLines(player, id, round);
      this.calls.add(round, lines.length > 0 ? lines : undefined);
      if (isInPeriod) this.tests.add(round, this.deals.add(round));
      this.hasRefs ||= isInPeriod && ref !== undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!isInPeriod) return;
      if (error.code === 'file-too-large') this.pastRuleSets++;
      else this.addDamaged(`The round in the record ${id} could not be read. ${error.message}`);
    }
  }

  private addFile(record: QueryRecord): void {
    const { id, query, request } = record;
    const name = isRecord(request) && typeof request.file === 'string' ? request.file : id;
    if ('error' in record) this.files.failed.add(name);
    else {
      this.files.answered++;
      if (query === 'audit' && hasFindings(record.answer)) this.files.findings.add(name);
    }
  }
}

function describePeriod({ date, start, end }: Period, now: number): Partial<Report> {
  const isoOf = (time: number): string => new Date(time).toISOString();
  return {
    ...(date !== undefined && { day: date }),
    ...(start > -Infinity && { from: isoOf(start) }),
    ...(end < Infinity && { to: isoOf(end), finished: now >= end, ...(now < end && { writtenAt: isoOf(now) }) }),
  };
}
