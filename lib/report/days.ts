// Days and hours in a time zone. A day is written as 2026-12-24, and a time is in milliseconds.
import { DateTime, IANAZone } from 'luxon';
import { InputError, quote } from '../cards/input-error.ts';
import { HOUR_MS } from '../log/record.ts';

/** Every time zone's offset is a multiple of 15 minutes, so its hours and days start on a UTC quarter-hour. */
export const QUARTER_MS = HOUR_MS / 4;

/** The half-open interval [start, end). Either bound may be infinite. */
export interface Period {
  /** The date is set only if the period is one day. */
  readonly date?: string;
  readonly start: number;
  readonly end: number;
}

export interface Day extends Period {
  readonly date: string;
}

export function addDays(date: string, days: number): string {
  return DateTime.fromISO(date, { zone: 'UTC' }).plus({ days }).toISODate()!;
}

/** Converts a period to the log's filters, in which `to` is inclusive. */
export function spanOf({ start, end }: Period): { from: string; to: string } {
  return { from: new Date(start).toISOString(), to: new Date(end - 1).toISOString() };
}

/** Rejects abbreviations and offsets: Luxon reads CST as Chicago, not China, and offsets only on newer Node. */
const ZONE_NAME = /^(?:UTC$|GMT$|[a-z][\w/+-]{4})/i;

export class TimeZone {
  private readonly zone: IANAZone;
  /** Caches the date of each quarter-hour, since a report asks for the date of every round. */
  private readonly dates = new Map<number, string>();

  constructor(readonly name: string = 'UTC') {
    this.zone = IANAZone.create(name);
    if (!ZONE_NAME.test(name) || !this.zone.isValid) {
      throw new InputError(
        'invalid-field',
        `There is no time zone ${quote(name)}. Use a name such as Asia/Shanghai, Europe/London or UTC.`,
        { field: 'timeZone', text: name },
      );
    }
  }

  /** Formats a time in this zone, such as "2026-12-24 20:05". */
  localTime(time: number): string {
    // Unlike toFormat, toISO never writes the digits or the calendar of the machine's locale.
    return DateTime.fromMillis(time, { zone: this.zone }).toISO()!.slice(0, 16).replace('T', ' ');
  }

  dateAt(time: number): string {
    const quarter = Math.floor(time / QUARTER_MS);
    if (!this.dates.has(quarter)) this.dates.set(quarter, this.localTime(time).slice(0, 10));
    return this.dates.get(quarter)!;
  }

  /** Parses a date such as 2026-12-24, or the word `today` or `yesterday`. */
  readDay(text: string, now: number): Day {
    const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
    const date = daysAgo < 0 ? text : addDays(this.dateAt(now), -daysAgo);
    if (/^2\d{3}-\d\d-\d\d$/.test(date) && DateTime.fromISO(date, { zone: 'UTC' }).isValid) return this.day(date);
    throw new InputError(
      'invalid-field',
      `The day must be a date such as 2026-12-24, or today or yesterday, not ${quote(text)}.`,
      { field: 'day', text },
    );
  }

  /** Reads the flags of a command. `from` and `to` are days, and both are included. */
  readPeriod({ day, from, to }: Partial<Record<'day' | 'from' | 'to', string | undefined>>, now: number): Period {
    if (day !== undefined && (from ?? to) !== undefined)
      throw new InputError('invalid-field', 'Give --day, or else --from and --to, but not both.', { field: 'day' });
    if (day !== undefined) return this.readDay(day, now);
    const start = from === undefined ? -Infinity : this.readDay(from, now).start;
    const end = to === undefined ? Infinity : this.readDay(to, now).end;
    if (start < end) return { start, end };
    throw new InputError('invalid-field', '--from must not be later than --to.', { field: 'from' });
  }

  day(date: string): Day {
    return { date, start: this.startOf(date), end: this.startOf(addDays(date, 1)) };
  }

  /** Havana and the Azores have two midnights when their clocks go back, and the day starts at the first. */
  private startOf(date: string): number {
    const midnights = DateTime.fromISO(date, { zone: this.zone }).getPossibleOffsets();
    return Math.min(...midnights.map((midnight) => midnight.toMillis()));
  }
}
