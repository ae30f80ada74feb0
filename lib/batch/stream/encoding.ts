import { isAscii } from 'node:buffer';
import { InputError } from '../../cards/input-error.ts';
import { peek, resume, type Chunks } from './chunks.ts';

const BYTE_ORDER_MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
  ['\x84\x31\x95\x33', 'gb18030'],
] as const;
const START_BYTES = 1024;
const SAMPLE_BYTES = 64 * 1024;

/** Gives the file as UTF-8 with no byte-order mark. `onGuess` hears of a legacy encoding that had to be inferred. */
export async function* toUtf8(source: Chunks, given: string | undefined, onGuess: (encoding: string) => void): Chunks {
  const { head, chunks } = await peek(source, START_BYTES);
  const start = head.toString('latin1');
  const [mark = '', marked] = BYTE_ORDER_MARKS.find(([bytes]) => start.startsWith(bytes)) ?? [];
  const known = marked ?? given ?? unmarkedUtf16(head);
  const rest = chunks[Symbol.asyncIterator]();
  let next = await rest.next();
  if (next.done) return;
  if (known !== undefined) {
    yield* decode(resume(next.value.subarray(mark.length), rest), known);
    return;
  }

  // ASCII is the same in every encoding that is left, so the choice can wait for the first byte that tells them apart.
  try {
    for (; !next.done && isAscii(next.value); next = await rest.next()) yield next.value;
    if (next.done) return;
    const firstHigh = next.value.findIndex((byte) => byte > 0x7f);
    yield next.value.subarray(0, firstHigh);
    const sample = await peek(resume(next.value.subarray(firstHigh), rest), SAMPLE_BYTES);
    const guessed = guessEncoding(sample.head);
    if (guessed !== 'utf-8') onGuess(guessed);
    yield* decode(sample.chunks, guessed);
  } finally {
    await rest.return?.();
  }
}

async function* decode(source: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  if (decoder.encoding === 'utf-8') {
    yield* source;
    return;
  }
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** Mostly-ASCII text in UTF-16 has a zero in every other byte. Zeros in no such pattern mean a binary file. */
function unmarkedUtf16(head: Buffer): string | undefined {
  const [even, odd] = [0, 1].map((side) => head.filter((byte, at) => byte === 0 && at % 2 === side).length) as [
    number,
    number,
  ];
  if (odd > head.length / 8 && even < odd / 4) return 'utf-16le';
  if (even > head.length / 8 && odd < even / 4) return 'utf-16be';
  const controls = head.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  if (controls < 3 || controls < head.length / 50 || (even + odd === 0 && startsAsUtf8(head))) return undefined;
  throw new InputError('unreadable-file', 'The file is binary, not text. Save the hands as CSV or plain text.');
}

/** The sample may end inside a character. */
function startsAsUtf8(sample: Buffer): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(sample, { stream: true });
    return true;
  } catch {
    return false;
  }
}

function guessEncoding(sample: Buffer): string {
  const read = (encoding: string): string => new TextDecoder(encoding).decode(sample, { stream: true });
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

  // A damaged byte here and there does not stop a file from being UTF-8. A U+FFFD that the file itself has is no damage.
  const [utf8, bytes] = [read('utf-8'), sample.toString('latin1')];
  const damaged = count(utf8, /\ufffd/g) - count(bytes, /\xef\xbf\xbd/g);
  if (count(utf8, /[^\0-\x7f]/g) >= 2 * damaged) return 'utf-8';

  // "Köln" is valid GB18030 too, but Western accents come singly or inside a word, and Chinese comes in runs.
  const accents = count(bytes, /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])|[a-z][\x80-\xff]{2}(?=[a-z])/gi);
  const isChinese = /[黑红紅]桃|[红紅]心|梅花|方[块塊片]|[大小]王|[、♠♤♥♡♣♧♦♢🃏]/u.test(read('gb18030'));
  return isChinese || accents < count(bytes, /[\x80-\xff]+/g) / 2 ? 'gb18030' : 'windows-1252';
}
