import { spawnSync } from 'node:child_process';
import { ensureBuilt } from './build/all.ts';
import { inProject, runScript } from './project.ts';

await runScript(async () => {
  await ensureBuilt();
  const vitest = [inProject('node_modules/vitest/vitest.mjs'), 'run', ...process.argv.slice(2)];
  process.exitCode = spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status ?? 1;
});
