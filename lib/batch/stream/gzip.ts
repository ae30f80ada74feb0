import { pipeline, Readable } from 'node:stream';
import { InputError } from '../../cards/input-error.ts';
import { copies, type Chunks } from './chunks.ts';

export function isGzipName(name: string): boolean {
  return /\.gz$/i.test(name);
}

export function gzipIfNamed(source: Chunks, name: string): Chunks {
  return isGzipName(name) ? gzip(source) : source;
}

async function* gzip(source: Chunks): Chunks {
  const { createGzip } = await import('node:zlib');
  // A low level, for speed: answers repeat enough to pack well anyway.
  const packed = createGzip({ level: 3, chunkSize: 64 * 1024 });
  // A failure on either side reaches the reader through the iteration below.
  pipeline(Readable.from(copies(source), { highWaterMark: 1 }), packed, () => undefined);
  yield* packed as Chunks;
}

export async function* gunzip(source: Chunks): Chunks {
  const { createGunzip } = await import('node:zlib');
  const unpacked = createGunzip({ chunkSize: 256 * 1024 });
  // A failure on either side reaches us through the iteration below.
  pipeline(Readable.from(copies(source), { highWaterMark: 1 }), unpacked, () => undefined);
  try {
    yield* unpacked as Chunks;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (!code.startsWith('Z_')) throw error;
    const fault = code === 'Z_BUF_ERROR' ? 'cut off' : 'damaged';
    throw new InputError('unreadable-file', `The gzip file is ${fault} (${message}). Copy or compress it again.`);
  }
}
