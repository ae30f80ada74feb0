import { setFlagsFromString } from 'node:v8';

let limit: number | undefined;

/**
 * V8 lets the heap grow to four times what is in use. That wastes most on JSON, whose short texts, such as ids, all stay
 * until a full collection. This is for the whole process, so only an entry point calls it.
 */
export function keepHeapSmall(format: string = 'json'): void {
  const percent = format.startsWith('json') ? 20 : 100;
  if (percent !== limit) setFlagsFromString(`--heap-growing-percent=${(limit = percent)}`);
}
