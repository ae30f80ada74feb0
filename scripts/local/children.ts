import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { ROOT } from '../project.ts';

// For a parent that dies by SIGKILL, and so cannot end its child.
const EXIT_WITH_PARENT =
  'data:text/javascript,process.connected && process.on("disconnect", () => process.exit()).channel.unref()';

/** A Node process in the project's folder, which does not outlive this one. */
export function spawnNode(
  args: readonly string[],
  stdout: 'pipe' | 'inherit',
  env?: SpawnOptions['env'],
): ChildProcess {
  const child = spawn(process.execPath, ['--import', EXIT_WITH_PARENT, ...args], {
    cwd: ROOT,
    env,
    stdio: ['ignore', stdout, 'inherit', 'ipc'],
  });
  process.once('exit', () => child.kill('SIGKILL'));
  return child;
}
