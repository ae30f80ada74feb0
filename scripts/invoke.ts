import { DescribeTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { ensureBuilt } from './build/all.ts';
import { FUNCTION_NAMES } from './build/functions.ts';
import { startEmulators, type Emulators } from './local/emulators.ts';
import { clientSettings, forgetAwsAccount, pointAwsAt, urlOf } from './local/environment.ts';
import { DataDirInUse } from './local/lock.ts';
import { localName } from './local/manifest.ts';
import { dataDirFromEnv, portsFromEnv } from './local/ports.ts';
import { fromUser, runScript, SERVERLESS, UsageError } from './project.ts';

/** The stack at PORT, if what listens there has our table. */
async function runningStack(): Promise<Emulators | undefined> {
  const ports = portsFromEnv();
  const endpoints = { dynamodb: urlOf(ports.dynamodb), s3AndSqs: urlOf(ports.s3AndSqs) };
  const client = new DynamoDBClient({ ...clientSettings(endpoints.dynamodb), maxAttempts: 1 });
  try {
    const describe = new DescribeTableCommand({ TableName: localName('QueryTable') });
    const { Table } = await client.send(describe, { abortSignal: AbortSignal.timeout(3000) });
    return Table && { endpoints, stop: () => Promise.resolve() };
  } catch {
    return undefined;
  } finally {
    client.destroy();
  }
}

async function ownEmulators(): Promise<Emulators> {
  try {
    return await startEmulators({ dataDir: dataDirFromEnv() });
  } catch (error) {
    if (!(error instanceof DataDirInUse)) throw error;
    console.error('A stack on another PORT is using DATA_DIR, so the log of this call is not kept.');
    return startEmulators();
  }
}

await runScript(async () => {
  const [name = '', event, ...extra] = process.argv.slice(2);
  if (!FUNCTION_NAMES.includes(name) || event === undefined || extra.length > 0) {
    throw new UsageError(
      `Usage: npm run invoke -- FUNCTION events/FILE.json\nFUNCTION is one of ${FUNCTION_NAMES.join(', ')}.`,
    );
  }
  if (!existsSync(fromUser(event))) throw new UsageError(`There is no event file "${event}". See events/ for samples.`);
  try {
    JSON.parse(readFileSync(fromUser(event), 'utf8'));
  } catch (error) {
    throw new UsageError(`The event file "${event}" is not JSON: ${(error as Error).message}`);
  }
  await ensureBuilt();

  forgetAwsAccount();
  const emulators = (await runningStack()) ?? (await ownEmulators());
  pointAwsAt(emulators.endpoints);
  const options = ['--stage=local', `--function=${name}`, `--path=${fromUser(event)}`];
  const child = spawn(process.execPath, [SERVERLESS, 'invoke', 'local', ...options], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const [status] = (await once(child, 'exit')) as [number | null];
  await emulators.stop();
  process.exitCode = status ?? 1;
});
