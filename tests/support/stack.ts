import { expect, onTestFinished, vi } from 'vitest';
import { findFreePorts } from '../../scripts/local/ports.ts';
import { launch, tempDir } from './processes.ts';

/** Runs `npm start` until the test ends, and gives its first port. */
export async function startStack() {
  const port = await findFreePorts();
  const stack = launch('npm', ['start'], { env: { PORT: String(port), DATA_DIR: tempDir() } });
  onTestFinished(() => (stack.child.kill('SIGTERM'), stack.done));
  await vi.waitFor(() => expect(stack.stdout, stack.stderr).toContain('curl '), { timeout: 90_000 });
  return port;
}
