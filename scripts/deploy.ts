import { spawnSync } from 'node:child_process';
import { ensureBuilt } from './build/all.ts';
import { serverlessArguments } from './deploy-settings.ts';
import { runScript, SERVERLESS } from './project.ts';

await runScript(async () => {
  const args = serverlessArguments(process.argv.slice(2));
  await ensureBuilt();
  process.exitCode = spawnSync(process.execPath, [SERVERLESS, ...args], { stdio: 'inherit' }).status ?? 1;
});
