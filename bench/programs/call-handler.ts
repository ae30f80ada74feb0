// Imports a handler and calls it, and prints the time to its first result and the median of the later calls.
import { pathToFileURL } from 'node:url';

const [file = '', eventJson = '', laterCalls = '0'] = process.argv.slice(2);
const event: unknown = JSON.parse(eventJson);

const start = performance.now();
const { handler } = (await import(pathToFileURL(file).href)) as { handler: (event: unknown) => Promise<unknown> };
const result = await handler(event);
const firstMs = performance.now() - start;

const times: number[] = [];
while (times.length < Number(laterCalls)) {
  const callStart = performance.now();
  await handler(event);
  times.push(performance.now() - callStart);
}
console.log(JSON.stringify({ result, firstMs, warmMs: times.sort((a, b) => a - b)[times.length >> 1] }));
