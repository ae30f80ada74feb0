import { InputError, quote } from '../../lib/cards/input-error.ts';
import { filterFields, searchFor, type Search } from '../../lib/log/search.ts';
import { spanOf, TimeZone } from '../../lib/report/days.ts';
import { parseFields } from '../../lib/schema/fields.ts';
import { parseFlags, UsageError } from '../project.ts';
import { COUNTABLE, FORMATS, isCountable, type CountBy, type Format } from './output.ts';

export const USAGE = `Usage: npm run --silent log -- [OPTIONS]
Writes the records of the log to standard output, newest first.

  --from TIME, --to TIME  ISO 8601, both included. A date alone is that whole day.
  --day DAY               One day, such as 2026-12-24, today or yesterday.
  --time-zone NAME        The zone of a day, such as Asia/Shanghai. UTC by default.
  --query NAME            Only this query.
  --caller NAME           Only the key with this name.
  --ref TEXT              Only records with this ref.
  --format jsonl|csv      JSON Lines by default.
  --count-by FIELD        Totals in place of records. FIELD is one of ${COUNTABLE.join(', ')},
                          or a path into request, answer or error, such as answer.type.
  --table NAME            Read this table on AWS, and not the local stack at PORT.
  --region, --profile     With --table: the AWS region and profile.`;

export interface Options {
  readonly search: Search;
  readonly format: Format;
  readonly countBy: CountBy | undefined;
  readonly table: string | undefined;
  readonly region: string | undefined;
  readonly profile: string | undefined;
}

const TEXT = { type: 'string' } as const;
const FLAGS = {
  ...{ from: TEXT, to: TEXT, day: TEXT, 'time-zone': TEXT, query: TEXT, caller: TEXT, ref: TEXT },
  ...{ format: TEXT, 'count-by': TEXT, table: TEXT, region: TEXT, profile: TEXT },
  help: { type: 'boolean', short: 'h' },
} as const;

export function readOptions(args: string[]): Options | 'help' {
  const { values, tokens } = parseFlags({ args, options: FLAGS, tokens: true });
  const { help, format: formatName = 'jsonl', 'count-by': countBy, table, region, profile, ...filters } = values;
  if (help) return 'help';

  // parseArgs keeps the last, and `--query hand --query odds` would pass for both.
  const names = tokens.flatMap((token) => (token.kind === 'option' ? [token.name] : []));
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated !== undefined) throw new UsageError(`--${repeated} takes one value, and is given more than once.`);

  const format = FORMATS.find((known) => known === formatName);
  if (!format) throw new UsageError(`--format must be ${FORMATS.join(' or ')}, not ${quote(formatName)}.`);
  if (countBy !== undefined && !isCountable(countBy)) {
    throw new UsageError(
      `--count-by must be one of ${COUNTABLE.join(', ')}, or a path such as answer.type, not ${quote(countBy)}.`,
    );
  }
  if (table === '') throw new UsageError('--table is empty. It must name the query table.');
  if (table === undefined && (region ?? profile) !== undefined) {
    throw new UsageError('--region and --profile are for a table on AWS. Name it with --table.');
  }
  try {
    const zone = new TimeZone(filters['time-zone']);
    const search = readSearch(filters, zone, countBy === 'day');
    return {
      search,
      format,
      countBy: countBy === undefined ? countBy : { field: countBy, zone },
      table,
      region,
      profile,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(error.message.replace(/(^|than )"(\w+)"/g, '$1--$2'));
  }
}

function readSearch(
  { day, 'time-zone': zoneName, ...filters }: Partial<Record<'day' | 'time-zone' | 'from' | 'to', string>>,
  zone: TimeZone,
  countsDays: boolean,
): Search {
  const isDay = (text: string): boolean => /^(?:[\d-]+|today|yesterday)$/i.test(text);
  const ends = [day, filters.from, filters.to].filter((text) => text !== undefined);
  if (zoneName !== undefined && day === undefined && !((countsDays || ends.length > 0) && ends.every(isDay)))
    throw new UsageError('--time-zone goes with whole days. Give a time its offset, as in 2026-12-24T00:00+08:00.');
  if (day !== undefined && ends.length > 1) throw new UsageError('Give --day, or --from and --to, but not both.');
  const endOf = (name: 'from' | 'to'): string | undefined => {
    const text = day ?? filters[name];
    const isInZone = day !== undefined || zoneName !== undefined || /^(?:today|yesterday)$/i.test(text ?? '');
    return isInZone && text !== undefined ? spanOf(zone.readDay(text, Date.now()))[name] : text;
  };
  return searchFor(parseFields(filterFields, { ...filters, from: endOf('from'), to: endOf('to') }));
}
