import { build } from 'esbuild';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { ROOT } from '../scripts/project.ts';

async function bundleForBrowser(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    platform: 'browser',
    write: false,
    metafile: true,
  });
  return { code: outputFiles[0].text, sources: Object.keys(Object.values(metafile.outputs)[0].inputs).join() };
}

it('exports what we promise to keep, and nothing else', async () => {
  expect(Object.keys(await import('../dist/lib/index.js')).sort()).toEqual([
    'InputError',
    'checkStraight',
    'compareHands',
    'crowd',
    'draw',
    'evaluateHand',
    'expectedPoints',
    'isStraight',
    'odds',
    'par',
    'pot',
    'resolveRules',
    'showdown',
    'strategy',
  ]);
});

it('puts no table in a bundle that imports only isStraight', async () => {
  const { sources } = await bundleForBrowser('import { isStraight } from "bullrun"; report(isStraight([1]));');
  expect(sources).toContain('straight');
  expect(sources).not.toContain('niuniu');
});

it('runs with nothing but the language itself', async () => {
  const { code } = await bundleForBrowser(
    'import * as b from "bullrun"; report(b.isStraight("A 2 *"), b.expectedPoints("10 4 5 Q"), b.odds("10 4 5 Q").advice);',
  );
  let reported;
  runInNewContext(code, { report: (...values) => (reported = values) });
  expect(reported).toEqual([true, 111 / 13, 'bank']);
});
