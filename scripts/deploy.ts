import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBuilt } from './build/all.ts';
import { writePackage } from './deploy-package.ts';
import { parseDeployment, USAGE } from './deploy-settings.ts';
import { runScript, SERVERLESS } from './project.ts';

/** Whether the framework succeeded. Its exit status becomes ours. */
function runFramework(...args: string[]): boolean {
  process.exitCode = spawnSync(process.execPath, [SERVERLESS, ...args], { stdio: 'inherit' }).status ?? 1;
  return process.exitCode === 0;
}

await runScript(async () => {
  const deployment = parseDeployment(process.argv.slice(2));
  if (deployment === 'help') {
    console.log(USAGE);
    return;
  }
  const { folder, frameworkFlags, warning } = deployment;
  if (warning) console.error(`Warning: ${warning}`);
  await ensureBuilt();
  if (folder === undefined) return void runFramework('deploy', '--verbose', ...frameworkFlags);

  // The framework empties the folder that it is given, so it is never given the user's.
  const scratch = mkdtempSync(join(tmpdir(), 'bullrun-package-'));
  try {
    if (!runFramework('package', `--package=${scratch}`, ...frameworkFlags)) return;
    console.error(`To deploy it with the AWS CLI: sh ${writePackage(scratch, folder, deployment)}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
