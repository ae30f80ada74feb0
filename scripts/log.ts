import { pipeline } from 'node:stream/promises';
import { makeRecordReader } from '../lib/aws/record-reader.ts';
import { Progress } from '../lib/cli/progress.ts';
import { readRecords, type Listing } from '../lib/log/history.ts';
import { timeOfId, type QueryRecord } from '../lib/log/record.ts';
import type { Search } from '../lib/log/search.ts';
import { forgetAwsAccount, pointAwsAt } from './local/environment.ts';
import { localName } from './local/manifest.ts';
import { portsFromEnv } from './local/ports.ts';
import { findRunningStack } from './local/running-stack.ts';
import { readOptions, USAGE, type Options } from './log/options.ts';
import { writeLog } from './log/output.ts';
import { runScript, UsageError } from './project.ts';

/** Points the SDK at the table, and gives its name. */
async function connect({ table, region, profile }: Options): Promise<string> {
  if (table !== undefined) {
    // The SDK is pinned to a release that supports Node 20.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
    if (region !== undefined) process.env.AWS_REGION = region;
    if (profile !== undefined) process.env.AWS_PROFILE = profile;
    return table;
  }
  forgetAwsAccount();
  const endpoints = await findRunningStack();
  if (!endpoints) {
    throw new UsageError(
      `No stack is running at PORT ${portsFromEnv().api}. Start one with "npm start", or read AWS with --table NAME.`,
    );
  }
  pointAwsAt(endpoints);
  return localName('QueryTable');
}

/** The bar shows how much of the time span has been read, so it needs --from. */
async function* withProgress(listings: AsyncIterable<Listing>, search: Search): AsyncGenerator<readonly QueryRecord[]> {
  const first = timeOfId(search.lowest);
  const last = Math.min(Date.now(), timeOfId(search.highest) || Infinity);
  const progress = process.stderr.isTTY ? new Progress(process.stderr, first > 0 ? last - first : 0) : undefined;
  let count = 0;
  try {
    for await (const { records, before } of listings) {
      if (process.stdout.isTTY && records.length > 0) progress?.clear();
      yield records;
      count += records.length;
      if (before !== undefined) progress?.update(Math.max(0, last - timeOfId(before)), count);
    }
  } finally {
    progress?.clear();
  }
}

await runScript(async () => {
  const options = readOptions(process.argv.slice(2));
  if (options === 'help') {
    console.log(USAGE);
    return;
  }
  const { search, format, countBy } = options;
  const table = await connect(options);

  const records = withProgress(readRecords(makeRecordReader(table, { retry: true }), search), search);
  try {
    await pipeline(writeLog(records, format, countBy), process.stdout, { end: false });
  } catch (error) {
    // The reader has had enough, as in `| head`.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
    throw new UsageError(`Reading the table ${table} failed, so any output is incomplete. ${String(error)}`);
  }
});
