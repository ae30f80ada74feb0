import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { parseJson } from '../lib/queries/fields.ts';
import { ensureBuilt } from './build/all.ts';
import { FUNCTION_NAMES } from './build/functions.ts';
import type { Emulators } from './local/emulators.ts';
import { forgetAwsAccount, pointAwsAt } from './local/environment.ts';
import { localKeysFromEnv } from './local/keys.ts';
import { DataDirInUse } from './local/lock.ts';
import { dataDirFromEnv } from './local/ports.ts';
import { findRunningStack } from './local/running-stack.ts';
import { fromUser, runScript, SERVERLESS, UsageError } from './project.ts';

async function ownEmulators(): Promise<Emulators> {
  // They are slow to load, and a running stack makes them needless.
  const { startEmulators } = await import('./local/emulators.ts');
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
    parseJson(new TextDecoder().decode(readFileSync(fromUser(event))), `The event file "${event}"`);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  const keys = localKeysFromEnv();
  await ensureBuilt();

  forgetAwsAccount();
  const endpoints = await findRunningStack();
  const emulators = endpoints ? { endpoints, stop: () => Promise.resolve() } : await ownEmulators();
  pointAwsAt(emulators.endpoints);
  const options = ['--stage=local', keys.flag, `--function=${name}`, `--path=${fromUser(event)}`];
  const child = spawn(process.execPath, [SERVERLESS, 'invoke', 'local', ...options], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const [status] = (await once(child, 'exit')) as [number | null];
  await emulators.stop();
  process.exitCode = status ?? 1;
});
