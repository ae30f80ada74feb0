import { spawnSync } from 'node:child_process';
import { FUNCTION_NAMES } from './build/functions.ts';
import { fromUser, runScript, SERVERLESS, UsageError } from './project.ts';

await runScript(() => {
  const [name, event, ...extra] = process.argv.slice(2);
  if (name === undefined || event === undefined || extra.length > 0) {
    throw new UsageError(
      `Usage: npm run invoke -- FUNCTION events/FILE.json\nFUNCTION is one of ${FUNCTION_NAMES.join(', ')}.`,
    );
  }
  const command = [SERVERLESS, 'invoke', 'local', `--function=${name}`, `--path=${fromUser(event)}`];
  process.exitCode = spawnSync(process.execPath, command, { stdio: ['ignore', 'inherit', 'inherit'] }).status ?? 1;
});
