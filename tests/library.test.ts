import { build } from 'esbuild';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { ROOT } from '../scripts/project.ts';

async function bundle(contents, platform = 'browser') {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    platform,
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
    'room',
    'showdown',
    'strategy',
  ]);
});

it.each(['browser', 'node', 'neutral'])(
  'puts no table in a %s bundle that imports only isStraight',
  async (platform) => {
    const { sources } = await bundle('import { isStraight } from "bullrun"; report(isStraight([1]));', platform);
    expect(sources).toContain('straight/mask.js');
    expect(sources).not.toContain('niuniu');
  },
);

it('runs with nothing but the language itself', async () => {
  const { code } = await bundle(
    'import * as b from "bullrun"; report(b.isStraight("A 2 *"), b.expectedPoints("10 4 5 Q"), b.odds("10 4 5 Q").advice);',
  );
  let reported;
  runInNewContext(code, { report: (...values) => (reported = values) });
  expect(reported).toEqual([true, 111 / 13, 'bank']);
});
