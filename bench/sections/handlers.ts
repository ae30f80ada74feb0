import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { FUNCTION_NAMES } from '../../scripts/build/functions.ts';
import { inProject } from '../../scripts/project.ts';
import { inTurns, node, program, resultOf } from '../measure.ts';
import { figure, heading, show, target } from '../report.ts';
import { loggedIds, withEmulators } from '../stack.ts';

const COLD_STARTS = 21;
const WARM_CALLS = 2000;

const bundleOf = (name: string): string => inProject(`dist/functions/${name}/index.js`);
const eventOf = (name: string): string => readFileSync(inProject(`events/${name}.json`), 'utf8');

export async function handlers(): Promise<void> {
  const [caller, onePut] = [program('call-handler'), program('one-put')];
  const call = (file: string, name: string, more = 0): Promise<{ firstMs: number; warmMs: number }> =>
    resultOf(node(caller, file, eventOf(name), String(more)));

  await withEmulators(async ({ dynamodb }) => {
    heading('A fresh process, from import to the first logged answer');
    const starts = [onePut, bundleOf('expectation')].map(
      (file) => async () => (await call(file, 'expectation')).firstMs,
    );
    const [plain, ours] = (await inTurns(COLD_STARTS, starts)) as [number, number];
    assert.equal((await loggedIds(dynamodb)).length, 2 * COLD_STARTS);
    figure('one PutItem, with the SDK unbundled', `${show(plain)} ms`);
    target('expectation', `${show(ours)} ms, ${show(ours / plain)}x of that`, '0.7x', ours <= 0.7 * plain);

    heading('A warm handler, with its write to dynalite');
    const files = [onePut, bundleOf('straight'), bundleOf('expectation')];
    const names = ['straight', 'straight', 'expectation'];
    const [put, ...warm] = (await inTurns(
      3,
      files.map((file, at) => async () => (await call(file, names[at]!, WARM_CALLS)).warmMs),
    )) as [number, ...number[]];
    figure('one PutItem', `${show(put)} ms`);
    warm.forEach((ms, at) => figure(names[at + 1]!, `${show(ms)} ms, ${show(ms / put)}x of that`));
  });

  heading("A warm handler's own time, with no write");
  for (const name of ['straight', 'expectation'])
    figure(name, `${show((await call(program('no-write'), name, 50_000)).warmMs * 1000)} µs`);

  heading('Bundles');
  for (const name of FUNCTION_NAMES) {
    const folder = inProject('dist/functions', name);
    const bytes = readdirSync(folder).reduce((sum, file) => sum + statSync(`${folder}/${file}`).size, 0);
    figure(name, `${show(bytes / 1000)} kB, zipped ${show(statSync(`${folder}.zip`).size / 1000)} kB`);
  }
}
