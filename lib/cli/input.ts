import { createReadStream, fstatSync, openSync, type Stats } from 'node:fs';
import type { Readable } from 'node:stream';
import { InputError } from '../cards/input-error.ts';

export interface Input {
  readonly stream: Readable;
  readonly stats: Stats;
}

const CHUNK_BYTES = 1024 * 1024;

/** A file, or standard input for `-`. */
export function openInput(path: string): Input {
  if (path === '-') {
    if (process.stdin.isTTY) process.stderr.write('Reading hands from the terminal. End them with Ctrl-D.\n');
    return { stream: process.stdin, stats: fstatSync(0) };
  }
  const fd = openSync(path, 'r');
  const stats = fstatSync(fd);
  if (stats.isDirectory()) throw new InputError('unreadable-file', `"${path}" is a folder, not a file.`);
  return { stream: createReadStream(path, { fd, highWaterMark: CHUNK_BYTES }), stats };
}
