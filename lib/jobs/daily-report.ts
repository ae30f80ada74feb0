// Writes the report of each finished day to the bucket. Together the reports count each record of the log once, or else
// they say which part is missing.
import * as v from 'valibot';
import { findingsOfDeal } from '../audit/findings.ts';
import { InputError } from '../cards/input-error.ts';
import { withDeadline } from '../log/deadline.ts';
import { readRecords, type LateMark, type RecordReader } from '../log/history.ts';
import { DAY_MS, HOUR_MS } from '../log/record.ts';
import { searchFor } from '../log/search.ts';
import type { Telemetry } from '../log/telemetry.ts';
import { addDays, QUARTER_MS, spanOf, TimeZone, type Day, type Period } from '../report/days.ts';
import { ReportBuilder, type Report } from '../report/report.ts';
import { RETRY_MS } from '../rounds/repeats.ts';
import { fields, isRecord, parseFields } from '../schema/fields.ts';
import type { Bucket } from './ports.ts';
import { keysOf, StoredReports, type StoredReport } from './stored-reports.ts';

export interface ReportServices {
  readonly reader: RecordReader;
  readonly bucket: Bucket;
  readonly bucketName: string;
  readonly telemetry: Telemetry;
  readonly zone: TimeZone;
  readonly dealtOrder: boolean;
  readonly blindBanker: boolean;
  readonly retentionDays: number;
}

type Written = Pick<StoredReport, 'day' | 'finished' | 'calls' | 'complete'> & { readonly files: string[] };

export type ReportResult = { readonly reports: Written[] } | { readonly error: { code: string; detail: string } };

/** A record can wait about a day in the spill queue, so each day is read once more this long after its end. */
const LATEST_RECORD_MS = 25 * HOUR_MS;
/** A server may send a round again hours later, so the day before is read too, for the first calls of such retries. */
const LOOK_BACK_MS = DAY_MS;
/** Each run looks at this many of the latest reports, and at older ones only when a record came late. */
const REPORTS_WATCHED = 30;
/** This much time is kept for adding up and writing, which take about 3 s for a million rounds. */
const RESERVE_MS = 20_000;
const SEARCH_MS = 120_000;

const MISSING = {
  cut: 'The time ran out, so the earlier part of the day was not read. If that goes on, use "npm run log" and "bullrun report" for this day.',
  expired: 'Some records of this day may have expired before they were read.',
  late: 'A record of this day was stored so late that it expired before it could be read.',
  added:
    'Records that came after this report was written are not in it, because the day could not be read whole again.',
};

const callFields = fields({ day: v.optional(v.string('a date such as 2026-12-24')) });

/** Writes the report of the `day` that the event names, or else every report that is due. */
export async function writeReports(
  event: unknown,
  services: ReportServices,
  remainingMs: () => number,
): Promise<ReportResult> {
  try {
    const { day } = isRecord(event) && event.source === 'aws.events' ? {} : parseFields(callFields, event ?? {});
    const date = day === undefined ? day : services.zone.readDay(day, Date.now()).date;
    const run = new ReportRun(services, await StoredReports.list(services.bucket), remainingMs);
    await (date === undefined ? run.catchUp() : run.writeAsked(date));
    return { reports: run.written.sort((a, b) => (a.day < b.day ? 1 : -1)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: { code: error.code, detail: error.message } };
  }
}

class ReportRun {
  readonly written: Written[] = [];
  private readonly now = Date.now();
  /** Late marks note records that were stored late. They are read first, so any added mid-run wait for the next. */
  private marks: readonly LateMark[] = [];
  private firstDate: string | undefined;

  constructor(
    private readonly services: ReportServices,
    private readonly reports: StoredReports,
    private readonly remainingMs: () => number,
  ) {}

  async writeAsked(date: string): Promise<void> {
    const { zone, reader, retentionDays } = this.services;
    const day = await this.reports.dayOf(date, zone);
    if (day.start > this.now) throw new InputError('invalid-field', `The day ${date} has not begun in ${zone.name}.`);
    this.marks = await reader.lateMarks();
    const { report } = await this.read(day);
    if (day.end <= this.now - retentionDays * DAY_MS && report.calls === 0 && !this.reports.dates.includes(date))
      throw new InputError(
        'invalid-field',
        `The log has nothing of ${date}: it keeps records for ${retentionDays} days.`,
      );
    await this.store(report);
  }

  /** Writes every report that is due. A day that fails does not stop the others, but fails the run at its end. */
  async catchUp(): Promise<void> {
    const { zone, reader, telemetry } = this.services;
    await this.noteRetention();
    this.marks = await reader.lateMarks();
    // The days that we know of are written even if the search for earlier ones fails.
    this.firstDate = await withDeadline(Math.min(SEARCH_MS, this.remainingMs() - RESERVE_MS), (signal) =>
      this.findFirstDate(signal),
    ).catch((error: unknown) => {
      telemetry.log('warn', 'The first day of the log could not be found', { error });
      return undefined;
    });

    const failed: string[] = [];
    for (const date of this.datesToCheck()) {
      if (this.written.length > 0 && this.remainingMs() < 2 * RESERVE_MS) break;
      try {
        const day = await this.reports.dayOf(date, zone);
        if (!this.isDue(day, await this.reports.get(date))) continue;
        const { report, isCut } = await this.read(day);
        // Drop a read that ran out of time after other days, since the next run can give this day more.
        if (isCut && this.written.length > 0) break;
        await this.store(report);
      } catch (error) {
        telemetry.log('error', 'A report could not be written, and will be tried again', { day: date, error });
        failed.push(date);
      }
    }
    if (failed.length > 0) throw new Error(`No report was written for ${failed.join(', ')}.`);
  }

  /** Saves a lowered retention, since records stored under it expire early even if it is raised again. */
  private async noteRetention(): Promise<void> {
    const { retentionDays } = this.services;
    const latest = await this.reports.get(this.reports.dates.at(-1));
    if (latest?.run && latest.run.retentionDays > retentionDays)
      await this.reports.put({ ...latest, run: { ...latest.run, retentionDays } });
  }

  /** Finds the first date that needs a report. `coversLog` in a report means that none is missing back to the log's start. */
  private async findFirstDate(signal: AbortSignal): Promise<string> {
    const { reports, marks } = this;
    const { zone } = this.services;
    const first = await reports.get(reports.dates[0]);
    let date = first?.day ?? zone.dateAt(this.now);
    let start = first ? Date.parse(first.from) : zone.day(date).start;
    const latest = await Promise.all(reports.dates.slice(-2).map((each) => reports.get(each)));
    const isCovered = latest.some((report) => report?.run?.coversLog) && marks.every(({ time }) => time >= start);
    for (
      let time;
      !isCovered && (time = await this.lastRecordBefore(start, signal)) !== undefined;
      start = zone.day(date).start
    )
      date = [zone.dateAt(time), addDays(date, -1)].sort()[0]!;
    return date;
  }

  private async lastRecordBefore(end: number, signal: AbortSignal): Promise<number | undefined> {
    const reader = lenient(this.services.reader, () => undefined);
    for await (const { records } of readRecords(reader, searchFor(spanOf({ start: 0, end })), 1, signal))
      if (records[0]) return Date.parse(records[0].at);
    return undefined;
  }

  /** Days with no report come first, oldest first since their records expire soonest. Stored ones follow. */
  private datesToCheck(): string[] {
    const { dates } = this.reports;
    const today = this.services.zone.dateAt(this.now);
    const firstDate = [this.firstDate ?? today, dates[0] ?? today, addDays(today, -1)].sort()[0]!;
    const stored = new Set(dates);
    const missing: string[] = [];
    for (let date = firstDate; date <= today; date = addDays(date, 1)) if (!stored.has(date)) missing.push(date);
    // Whatever its time zone, a report covers no time that is three days or more from its date.
    const isMarked = (date: string): boolean =>
      this.marks.some(({ time }) => Math.abs(time - Date.parse(date)) < 3 * DAY_MS);
    return [
      ...missing,
      ...dates.filter((date, at) => at >= dates.length - REPORTS_WATCHED || isMarked(date)).reverse(),
    ];
  }

  private isDue(day: Day, stored: StoredReport | undefined): boolean {
    if (!stored?.finished) return this.now >= day.end;
    if ((!stored.final && this.isFinal(day)) || this.newMarksOf(day, stored).length > 0) return true;
    if (!stored.run) return !stored.complete;
    // Back off exponentially (about 0, 1, 3, 7 hours and so on), since a day that is too large fails every time.
    const { readAt, failedReads } = stored.run;
    return failedReads > 0 && this.now >= Date.parse(readAt) + (2 ** (failedReads - 1) - 1.5) * HOUR_MS;
  }

  /** Gives a day's late marks, and those of the day before, where a late call may make one of the day's a retry. */
  private marksOf({ start, end }: Day): LateMark[] {
    return this.marks.filter(({ time }) => time + QUARTER_MS > start - LOOK_BACK_MS && time < end);
  }

  private newMarksOf(day: Day, stored: StoredReport | undefined): LateMark[] {
    return this.marksOf(day).filter(({ token }) => !stored?.run?.lateMarks.includes(token));
  }

  private isFinal({ end }: Day): boolean {
    return this.now >= end + LATEST_RECORD_MS;
  }

  /** Reads a day and gives the report to store. An earlier report is kept if a partial read saw no more calls. */
  private async read(day: Day): Promise<{ report: StoredReport; isCut: boolean }> {
    const { services, reports, now } = this;
    const earlier = await reports.get(day.date);
    const zone = earlier ? new TimeZone(earlier.timeZone) : services.zone;
    const builder = new ReportBuilder({ ...services, zone, period: day });
    const start = day.start - RETRY_MS;
    const isCut = !(await this.readInto(builder, { start, end: day.end }, (fault) => builder.addDamaged(fault)));
    if (isCut) builder.addMissing(MISSING.cut);
    // This read goes back as far as the time allows. A damaged record is a matter for the report of its own day.
    else if (builder.hasRefs)
      await this.readInto(builder, { start: day.start - LOOK_BACK_MS, end: start }, () => undefined);
    const fresh = (await builder.finish(now)) as StoredReport;

    const keptDays = Math.min(services.retentionDays, ...(await reports.retentionsAround(day.date)));
    // The oldest record expires first, so comparing with an earlier complete report shows whether any was lost.
    const canCompare = earlier?.complete && earlier.finished && earlier.calls > 0;
    const isPastRetention = day.start < now - keptDays * DAY_MS && !canCompare;
    const hasExpired = isPastRetention || (!isCut && earlier !== undefined && hasLostRecords(fresh, earlier));
    const isKept = earlier !== undefined && (isCut || hasExpired) && fresh.calls <= earlier.calls;
    const late = this.newMarksOf(day, earlier).filter(({ time }) => time >= day.start);
    const mayLack = isKept && (!earlier.finished || late.length > 0);
    const hasLostLate = late.some(({ keptUntil }) => keptUntil <= now) || earlier?.missing.includes(MISSING.late);
    const chosen = isKept ? earlier : fresh;
    const lacks = mayLack ? [MISSING.added] : hasExpired && !isKept ? [MISSING.expired] : [];
    const missing = [...new Set([...chosen.missing, ...lacks, ...(hasLostLate ? [MISSING.late] : [])])];

    const isPrompt = !earlier && now - day.end < DAY_MS;
    const firstStored = [day.date, ...reports.dates].sort()[0]!;
    const run = {
      readAt: new Date(now).toISOString(),
      failedReads: fresh.complete ? 0 : 1 + (earlier?.run?.failedReads ?? 0),
      retentionDays: isPrompt
        ? services.retentionDays
        : Math.min(services.retentionDays, earlier?.run?.retentionDays ?? keptDays),
      coversLog: this.firstDate !== undefined && firstStored <= this.firstDate,
      lateMarks: this.marksOf(day).map(({ token }) => token),
    };
    const state = { finished: now >= day.end, complete: missing.length === 0, missing, final: this.isFinal(day), run };
    return { report: { ...chosen, ...state }, isCut };
  }

  /** Feeds a period's records to `builder`, newest first, and gives false if the time ran out first. */
  private async readInto(builder: ReportBuilder, period: Period, onDamaged: (fault: string) => void): Promise<boolean> {
    const reader = lenient(this.services.reader, onDamaged);
    const search = searchFor(spanOf(period));
    let signal: AbortSignal | undefined;
    return withDeadline(this.remainingMs() - RESERVE_MS, async (given) => {
      for await (const { records, before } of readRecords(reader, search, Infinity, (signal = given))) {
        if (given.aborted) return false;
        for (const record of records) builder.add(record);
        if (before !== undefined && this.remainingMs() < RESERVE_MS) return false;
      }
      return true;
    }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
      return false;
    });
  }

  /** Raises alarms before storing, so that none is lost. Only what the stored report lacks raises one. */
  private async store(report: StoredReport): Promise<void> {
    const { bucketName, telemetry } = this.services;
    const { day, finished, calls, complete, missing } = report;
    const { page, json } = keysOf(day);
    const earlier = await this.reports.get(day);
    const known = new Set(earlier && namesOfFindings(earlier));
    if (namesOfFindings(report).some((name) => !known.has(name))) {
      telemetry.log('warn', 'A report has findings', { file: page, findings: findingsOfDeal(report) });
      telemetry.count('AuditFindings');
    }
    if (missing.some((reason) => !earlier?.missing.includes(reason))) {
      telemetry.log('warn', 'A report is not complete', { file: page, missing });
      telemetry.count('ReportsIncomplete');
    }
    await this.reports.put(report);
    this.written.push({
      day,
      finished,
      calls,
      complete,
      files: [page, json].map((key) => `s3://${bucketName}/${key}`),
    });
  }
}

/** Gives a reader that goes on past a damaged record. */
function lenient(reader: RecordReader, onDamaged: (fault: string) => void): RecordReader {
  return {
    ...reader,
    page: (partition, search, size, signal) => reader.page(partition, search, size, signal, onDamaged),
  };
}

function hasLostRecords(fresh: Report, earlier: Report): boolean {
  const hasFewer = earlier.hours.some(({ calls }, hour) => calls > (fresh.hours[hour]?.calls ?? 0));
  return hasFewer || (earlier.first !== undefined && fresh.first! > earlier.first);
}

function namesOfFindings({ suspects, victims, unfairGroups, conflicts }: Report): string[] {
  return [
    ...suspects.map(({ player, test }) => `${test} ${player}`),
    ...victims.map(({ player }) => `victim ${player}`),
    ...unfairGroups.map((group) => `group ${group}`),
    ...(conflicts > 0 ? [`conflicts ${conflicts}`] : []),
  ];
}
