import { expect, it } from 'vitest';
import { serveSite, useChromium } from './support.ts';

const open = useChromium(serveSite());
const running = (script) => ({ before: (page) => page.addInitScript(script) });

/** Removes what came after the browsers of early 2021, here and in every worker. */
function goBackTo2021() {
  const remove = () => {
    const lists = [Array.prototype, String.prototype, Object.getPrototypeOf(Int8Array.prototype)];
    for (const name of [
      'at',
      'findLast',
      'findLastIndex',
      'toReversed',
      'toSorted',
      'toSpliced',
      'with',
      'toWellFormed',
    ]) {
      for (const list of lists) delete list[name];
    }
    for (const name of ['hasOwn', 'groupBy']) delete Object[name];
    delete AbortSignal.timeout;
    globalThis.structuredClone = undefined;
  };
  remove();
  const { Blob } = globalThis;
  globalThis.Blob = function (parts, options) {
    return new Blob([`(${remove})();`, ...parts], options);
  };
}

it('works without the methods of 2022 and later', async () => {
  const { page, link, tap, shows } = await open('rules=gnau&cards=10,4,5,Q', running(goBackTo2021));
  await shows(/If someone else banks.*Beats one opponent\s+\d/s);
  const inWorkers = await Promise.all(page.workers().map((worker) => worker.evaluate(() => typeof structuredClone)));
  expect(inWorkers).toEqual(['undefined', 'undefined']);
  await tap('Take back 4', link('Straight'), '4', '5');
  await shows(/Not a straight yet/);
  await tap(link('Table'), 'Niu 1', 'Niu 2', 'Niu 3', 'Add to the evening', link('Rules'));
  await shows(/Return to player.*Take the first row/s);
});

it.each([
  ['cannot be made', () => (globalThis.Worker = undefined)],
  [
    'fails as it starts',
    () => {
      const { Blob } = globalThis;
      globalThis.Blob = function (_, options) {
        return new Blob(['throw new Error("no workers here")'], options);
      };
    },
  ],
])('answers when a worker %s', async (_, script) => {
  const { errors, shows } = await open('cards=10,4,5,Q', running(script));
  await shows(/Bid 4.*Beats one opponent\s+\d/s);
  expect(errors.splice(0).filter((error) => !error.includes('no workers here'))).toEqual([]);
});

it.each([
  ['is too old', running(() => delete String.prototype.replaceAll)],
  ['does not run the script', { javaScriptEnabled: false }],
])('tells a browser that %s, in both languages', async (_, options) => {
  const { shows } = await open('', options);
  await shows(/^This page needs .* 2021 or later.*\s+本页面需要.*2021 年.*$/, 'body');
});
