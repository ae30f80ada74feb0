import { expect, it } from 'vitest';
import { launch, npmRun } from '../support/processes.ts';

it('takes the "--" that pnpm passes on', async () => {
  const { status, stdout } = await npmRun('key', ['--', 'ops', '--admin']).done;
  expect([status, stdout]).toEqual([0, expect.stringContaining('ops:admin:')]);
});

// These are the commands as npm gets them from PowerShell. From version 12, npm itself refuses them.
it.each(['key ops --admin', 'deploy --no-dealt-order', 'log --to=2026-12-24', 'replay --retention-days=365'])(
  'refuses "npm run %s", whose flag never reaches the script',
  async (command) => {
    const { status, stdout, stderr } = await launch('npm', ['run', '--silent', ...command.split(' ')]).done;
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/npm kept --|Unknown cli flag|abbreviated flag/);
  },
);
