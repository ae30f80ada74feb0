// Runs one of the TypeScript scripts, and first installs the dependencies if the lock file has changed.
// Plain JavaScript with no imports from npm, since on a fresh clone there is nothing else yet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const stamp = new URL('node_modules/.bullrun-lock', root);
const lock = createHash('sha256')
  .update(readFileSync(new URL('package-lock.json', root)))
  .digest('hex');

// `prepare` runs at the end of an install, so there is nothing left to do but to record it.
const justInstalled = ['ci', 'install'].includes(process.env.npm_command ?? '');

const installed = existsSync(stamp) && readFileSync(stamp, 'utf8') === lock;

if (!justInstalled && !installed) {
  console.error('Installing dependencies...');
  const install = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (install.status !== 0) process.exit(install.status ?? 1);
}
if (!installed) writeFileSync(stamp, lock);

const [script] = process.argv.splice(2, 1);
process.chdir(fileURLToPath(root));
(await import('tsx/esm/api')).register();
await import(new URL(`${script ?? ''}.ts`, root).href);
