import { setFlagsFromString } from 'node:v8';

/**
 * Short texts, such as ids, stay until a full collection, and V8 lets ever more pile up between those. This is for the
 * whole process, so only an entry point calls it.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
