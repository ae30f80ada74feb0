// Times one odds request in a fresh process: the first call, and the median of later ones.
import { pathToFileURL } from 'node:url';
import type * as Bullrun from '../../lib/index.ts';

const [library = '', request = ''] = process.argv.slice(2);
const { odds } = (await import(pathToFileURL(library).href)) as typeof Bullrun;
const { cards, ...options } = JSON.parse(request) as Bullrun.OddsOptions & { cards: string };

const [firstMs, ...later] = Array.from({ length: 10 }, () => {
  const start = performance.now();
  odds(cards, options);
  return performance.now() - start;
});
console.log(JSON.stringify({ firstMs, warmMs: later.sort((a, b) => a - b)[4], answer: odds(cards, options) }));
