import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { inProject, ROOT } from '../../scripts/project.ts';
import { launch, tempDir } from '../support/processes.ts';
import { startStack } from '../support/stack.ts';

const PATIENCE = { timeout: 90_000, interval: 200 };

/** A built copy of this checkout. `edit` changes one of its files, starting from the original each time. */
function copyOfCheckout() {
  const cwd = tempDir();
  const files = readdirSync(ROOT).filter((name) => /\.(json|yml)$/.test(name));
  for (const name of [...files, 'lib', 'functions', 'web', 'scripts', 'stack', 'dist'])
    cpSync(inProject(name), join(cwd, name), { recursive: true, filter: (path) => path !== inProject('dist/local') });
  symlinkSync(inProject('node_modules'), join(cwd, 'node_modules'), 'junction');
  const edit = (file, change) => writeFileSync(join(cwd, file), change(readFileSync(inProject(file), 'utf8')));
  return { cwd, edit };
}

it('serves an edit with no restart, and keeps the last good build after a broken one', async () => {
  const { cwd, edit } = copyOfCheckout();
  const { npm, request } = await startStack({ cwd });
  const refusal = async () => (await request('/v1/straight?cards=X')).text();
  const said = (text) => vi.waitFor(() => expect(npm.stderr).toContain(text), PATIENCE);
  expect(await refusal()).toContain('is not a card');

  edit('web/index.html', (html) => html.replace('<title>', '<title>Edited '));
  edit('lib/cards/parse.ts', (code) => code.replaceAll('is not a card', 'is no card at all'));
  await vi.waitFor(async () => expect(await refusal()).toContain('is no card at all'), PATIENCE);
  expect(await (await request('/')).text()).toContain('<title>Edited ');

  edit('functions/straight.ts', (code) => `${code}const = 1;`);
  await said('does not build');
  expect(npm.stderr).toMatch(/functions\/straight\.ts:\d+/);
  expect(await refusal()).toContain('is no card at all');

  edit('functions/straight.ts', (code) => `${code}throw new Error('Fails at once');`);
  await vi.waitFor(async () => {
    expect(await refusal()).toContain('is no card at all');
    expect(npm.stderr).toContain('Fails at once');
  }, PATIENCE);
});

it('never lets the command answer from an old build', async () => {
  const { cwd, edit } = copyOfCheckout();
  const bullrun = () =>
    launch(process.execPath, ['dist/cli/bullrun.js', 'batch', 'straight'], { cwd, input: '1 X\n' }).done;

  edit('lib/cli/main.ts', (code) => `${code}const = 1;`);
  expect(await bullrun()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('main.ts') });

  edit('lib/cli/main.ts', (code) => code);
  edit('lib/cards/parse.ts', (code) => code.replaceAll('is not a card', 'is no card at all'));
  expect((await bullrun()).stdout).toContain('is no card at all');
});
