// Writes the report of each finished day to the bucket.
import { text } from 'node:stream/consumers';
import * as v from 'valibot';
import { findingsOfDeal } from '../audit/findings.ts';
import { InputError } from '../cards/input-error.ts';
import { withDeadline } from '../log/deadline.ts';
import { readRecords, type RecordReader } from '../log/history.ts';
import { searchFor } from '../log/search.ts';
import type { Telemetry } from '../log/telemetry.ts';
import { addDays, DAY_MS, HOUR_MS, spanOf, type Day, type TimeZone } from '../report/days.ts';
import { toPage } from '../report/html.ts';
import { Tally, type Report } from '../report/report.ts';
import { fields, isRecord, parseFields } from '../schema/fields.ts';
import type { Bucket } from './ports.ts';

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

/** `final` says that no late record was still expected. */
type StoredReport = Report & { readonly final: boolean };

type Written = Pick<Report, 'day' | 'finished' | 'calls' | 'complete'> & { readonly files: string[] };

export type ReportResult = { readonly reports: Written[] } | { readonly error: { code: string; detail: string } };

const REPORTS = 'reports/';

/** The spill queue holds a record for about a day, so each day is read once more after this. */
const LATEST_RECORD_MS = 25 * HOUR_MS;
const MOST_DAYS_BACK = 30;
/** For adding up and writing. */
const RESERVE_MS = 20_000;

const callFields = fields({ day: v.optional(v.string('a date such as 2026-12-24')) });

/** A call that names a `day` writes that one. Any other writes those that are due. */
export async function writeReports(
  event: unknown,
  services: ReportServices,
  remainingMs: () => number,
): Promise<ReportResult> {
  const run = new Run(services, remainingMs);
  try {
    const day = dayIn(event, services.zone, run.now);
    await (day ? run.write(day) : run.catchUp());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: { code: error.code, detail: error.message } };
  }
  return { reports: run.written };
}

function dayIn(event: unknown, zone: TimeZone, now: number): Day | undefined {
  if (isRecord(event) && event.source === 'aws.events') return undefined;
  const { day: name } = parseFields(callFields, event ?? {});
  const day = name === undefined ? undefined : zone.readDay(name, now);
  if (!day || day.start <= now) return day;
  throw new InputError('invalid-field', `The day ${day.date} has not begun in ${zone.name}.`);
}

class Run {
  readonly now = Date.now();
  readonly written: Written[] = [];
  /** Records from before this have expired. */
  private readonly horizon: number;

  constructor(
    private readonly services: ReportServices,
    private readonly remainingMs: () => number,
  ) {
    this.horizon = this.now - services.retentionDays * DAY_MS;
  }

  async write(day: Day): Promise<void> {
    const [{ report }, earlier] = [await this.read(day), await this.find(day)];
    if (day.end <= this.horizon && report.calls === 0 && !earlier)
      throw new InputError(
        'invalid-field',
        `The log has nothing of ${day.date}: it keeps records for ${this.services.retentionDays} days.`,
      );
    await this.store(day, report, earlier);
  }

  /** The newest day first. One that fails does not hold up the others, and fails the run at its end. */
  async catchUp(): Promise<void> {
    const { zone, bucket, telemetry } = this.services;
    const keys: string[] = [];
    for await (const page of bucket.list(REPORTS)) keys.push(...page);

    const failed: string[] = [];
    for (let back = 1; back <= MOST_DAYS_BACK; back++) {
      const day = zone.day(addDays(zone.dateAt(this.now), -back));
      if (back > 1 && (day.start < this.horizon || this.remainingMs() < 2 * RESERVE_MS)) break;
      try {
        const earlier = keys.includes(keyOf(day, 'json')) ? await this.find(day) : undefined;
        if (earlier?.final || (earlier?.finished && !this.isFinal(day))) continue;
        const { report, isCut } = await this.read(day);
        // The next run can give this day all of its time.
        if (isCut && this.written.length > 0) break;
        const isBeforeTheStack =
          back > 1 && !earlier && report.calls === 0 && !keys.some((key) => key < keyOf(day, ''));
        if (!isBeforeTheStack) await this.store(day, report, earlier);
      } catch (error) {
        telemetry.log('error', 'A report could not be written, and will be tried again', { day: day.date, error });
        failed.push(day.date);
      }
    }
    if (failed.length > 0) throw new Error(`No report was written for ${failed.join(', ')}.`);
  }

  private async read(day: Day): Promise<{ report: StoredReport; isCut: boolean }> {
    const { reader, retentionDays } = this.services;
    const tally = new Tally({ ...this.services, day });
    const search = searchFor(spanOf(day));
    const lenient: RecordReader = {
      ...reader,
      page: (partition, part, size, signal) =>
        reader.page(partition, part, size, signal, (fault) => tally.addDamaged(fault)),
    };

    let isCut = true;
    let signal: AbortSignal | undefined;
    await withDeadline(this.remainingMs() - RESERVE_MS, async (given) => {
      for await (const { records, before } of readRecords(lenient, search, Infinity, (signal = given))) {
        if (given.aborted) return;
        for (const record of records) tally.add(record);
        if (before !== undefined && this.remainingMs() < RESERVE_MS) return;
      }
      isCut = false;
    }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    });

    if (isCut as boolean)
      tally.addMissing(
        'The time ran out, so the earlier part of the day was not read. Use "npm run log" and "bullrun report" for this day.',
      );
    // A record from before the horizon shows that this day was kept for longer.
    if (day.start < this.horizon && tally.earliest > this.horizon)
      tally.addMissing(`Records are kept for ${retentionDays} days, so those of this day may have expired.`);
    return { report: { ...(await tally.finish(this.now)), final: this.isFinal(day) }, isCut };
  }

  /** Undefined too for one that cannot be read, which is then written again. */
  private async find(day: Day): Promise<StoredReport | undefined> {
    const { bucket } = this.services;
    const file = await bucket.find(keyOf(day, 'json'));
    const stored = v.safeParse(storedSchema, file && (await text(bucket.read(file))));
    return stored.success ? (stored.output as unknown as StoredReport) : undefined;
  }

  private async store(day: Day, fresh: StoredReport, earlier: StoredReport | undefined): Promise<void> {
    const { bucket, bucketName, telemetry } = this.services;
    // A report never gives way to one that saw less, as when records have expired since.
    const isKept = earlier?.finished === true && !fresh.complete && earlier.calls > fresh.calls;
    const report = isKept ? { ...earlier, final: fresh.final } : fresh;
    const [page, json] = [keyOf(day, 'html'), keyOf(day, 'json')];

    // The alarms come first, and the JSON last, since that marks the day as done.
    const known = new Set(earlier && namesOfFindings(earlier));
    if (namesOfFindings(report).some((name) => !known.has(name))) {
      telemetry.log('warn', 'A report has findings', { file: page, findings: findingsOfDeal(report) });
      telemetry.count('AuditFindings');
    }
    if (!report.complete) {
      telemetry.log('warn', 'A report is not complete', { file: page, missing: report.missing });
      telemetry.count('ReportsIncomplete');
    }
    await bucket.write(page, toPage(report), 'text/html; charset=utf-8');
    await bucket.write(json, `${JSON.stringify(report, null, 2)}\n`, 'application/json');
    const { finished = false, calls, complete } = report;
    this.written.push({
      day: day.date,
      finished,
      calls,
      complete,
      files: [page, json].map((key) => `s3://${bucketName}/${key}`),
    });
  }

  private isFinal({ end }: Day): boolean {
    return this.now >= end + LATEST_RECORD_MS;
  }
}

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ version: v.literal(1), calls: v.number(), suspects: v.array(v.unknown()) }),
);

function keyOf({ date }: Day, ending: string): string {
  return `${REPORTS}${date}.${ending}`;
}

/** The alarm is raised once for each, however often the day is read. */
function namesOfFindings({ suspects, victims, unfairGroups, conflicts }: Report): string[] {
  return [
    ...suspects.map(({ player, test }) => `${test} ${player}`),
    ...victims.map(({ player }) => `victim ${player}`),
    ...unfairGroups.map((group) => `group ${group}`),
    ...(conflicts > 0 ? [`conflicts ${conflicts}`] : []),
  ];
}
