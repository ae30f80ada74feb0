// Days and hours in a time zone. A day is written as 2026-12-24, and a time is in milliseconds.
import { InputError, quote } from '../cards/input-error.ts';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** Every zone's hours start on one of these. */
export const QUARTER_MS = HOUR_MS / 4;

export interface Day {
  readonly date: string;
  readonly start: number;
  /** The start of the next. */
  readonly end: number;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** As the filters of the log take it. */
export function spanOf({ start, end }: Day): { from: string; to: string } {
  return { from: new Date(start).toISOString(), to: new Date(end - 1).toISOString() };
}

export class TimeZone {
  private readonly clock: Intl.DateTimeFormat;

  constructor(readonly name: string = 'UTC') {
    this.clock = clockIn(name);
  }

  /** Such as 2026-12-24 20:05. */
  localTime(time: number): string {
    const { year, month, day, hour, minute } = Object.fromEntries(
      this.clock.formatToParts(time).map(({ type, value }) => [type, value]),
    );
    return `${year!}-${month!}-${day!} ${hour!}:${minute!}`;
  }

  dateAt(time: number): string {
    return this.localTime(time).slice(0, 10);
  }

  /** Takes `today` and `yesterday` too. */
  readDay(text: string, now: number): Day {
    const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
    const date = daysAgo < 0 ? text : addDays(this.dateAt(now), -daysAgo);
    // Date.parse rolls 30 February over into March.
    if (/^2\d{3}-\d\d-\d\d$/.test(date) && !Number.isNaN(Date.parse(date)) && addDays(date, 0) === date)
      return this.day(date);
    throw new InputError(
      'invalid-field',
      `The day must be a date such as 2026-12-24, or today or yesterday, not ${quote(text)}.`,
      { field: 'day', text },
    );
  }

  day(date: string): Day {
    return { date, start: this.startOf(date), end: this.startOf(addDays(date, 1)) };
  }

  /** It is looked for, since a change of the clocks may skip midnight. No zone is more than 14 hours from UTC. */
  private startOf(date: string): number {
    let time = Date.parse(date) - 15 * HOUR_MS;
    while (this.dateAt(time) < date) time += QUARTER_MS;
    return time;
  }
}

function clockIn(timeZone: string): Intl.DateTimeFormat {
  const digits = '2-digit';
  try {
    // Only newer versions of Node take an offset. Letters such as CST are taken, and mean Chicago and not China.
    if (/^(?:UTC$|GMT$|[a-z][\w/+-]{4})/i.test(timeZone))
      return new Intl.DateTimeFormat('en-US', {
        timeZone,
        hourCycle: 'h23',
        year: 'numeric',
        month: digits,
        day: digits,
        hour: digits,
        minute: digits,
      });
  } catch {
    // Its message has no example.
  }
  throw new InputError(
    'invalid-field',
    `There is no time zone ${quote(timeZone)}. Use a name such as Asia/Shanghai, Europe/London or UTC.`,
    { field: 'timeZone', text: timeZone },
  );
}
