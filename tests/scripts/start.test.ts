import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findFreePorts } from '../../scripts/local/ports.ts';
import { launch, npmRun, tempDir } from '../support/processes.ts';

it('says in a sentence why it cannot write to DATA_DIR', async () => {
  const env = { PORT: String(await findFreePorts()), DATA_DIR: join(tempDir(), 'file') };
  writeFileSync(env.DATA_DIR, '');
  const { status, stderr } = await npmRun('start', [], { env }).done;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Cannot write to .*file: it is not a folder[^\n]*\n$/)]);
});

it('refuses a key in place of its entry, and does not show it', async () => {
  const { status, stderr } = await npmRun('start', [], { env: { KEYS: 'bullrun_secret' } }).done;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^KEYS: Entry 1 .* is not NAME:ROLE:DIGEST/)]);
  expect(stderr).not.toContain('secret');
});

it('names a busy port', async () => {
  const port = await findFreePorts();
  const squatter = createServer().listen(port + 2, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const { status, stderr } = await launch('npm', ['start'], { env: { PORT: String(port) } }).done;
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port + 2} is already in use`)]);
});
