import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/project.ts';

/** A running child: `stdout` and `stderr` grow as it prints, and `done` gives them with its exit status. */
export function launch(command, args, { env = {}, cwd = ROOT, input, inherit = true } = {}) {
  const child = spawn(command, args, { cwd, env: { ...(inherit && process.env), ...env } });
  const running = { child, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (running[name] += text));
  child.stdin.on('error', () => {}).end(input);
  running.done = once(child, 'close').then(([status]) => ({ status, stdout: running.stdout, stderr: running.stderr }));
  return running;
}

export const npmRun = (script, args, options) => launch('npm', ['run', '--silent', script, '--', ...args], options);

export function tempDir(finish = onTestFinished) {
  const dir = mkdtempSync(join(tmpdir(), 'bullrun-'));
  finish(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
