import { answerFile } from '../batch/run.ts';
import type { Summary } from '../batch/summary.ts';
import { peek, type Chunks } from '../batch/bytes/chunks.ts';
import { gzipIfNamed, isGzipName, tooLarge } from '../batch/bytes/unpack.ts';
import { InputError } from '../cards/input-error.ts';
import { readRef } from '../log/ref.ts';
import { finishAnswered, finishFailed } from './finish.ts';
import { withLease } from './lease.ts';
import { decodeMetadata, optionsOf } from './metadata.ts';
import { checkName, MAX_FILE_BYTES, pathsOf } from './paths.ts';
import type { Bucket, JobServices, StoredFile } from './ports.ts';
import { findTask } from './tasks.ts';

/** Answering may take this share of the time left. The rest is kept for finishing the upload and moving the file. */
const SHARE_FOR_ANSWERING = 0.9;

const CONTENT_TYPES = {
  counted: 'text/plain',
  lines: 'text/plain',
  csv: 'text/csv',
  jsonl: 'application/x-ndjson',
  json: 'application/x-ndjson',
};

/** Takes one file of the inbox to done/ or failed/. When it throws, the file is still in the inbox. */
export async function processFile(
  key: string,
  services: JobServices,
  remainingMs: number,
  maxBytes: number = MAX_FILE_BYTES,
): Promise<void> {
  await withLease(key, services, remainingMs, async (run) => {
    const { file, startedAt } = run;
    try {
      const ref = readRef(decodeMetadata(file.metadata).ref);
      const summary = await writeResult(file, services.bucket, startedAt + remainingMs * SHARE_FOR_ANSWERING, maxBytes);
      await finishAnswered(run, { ...summary, ...(ref && { ref }) }, services);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await finishFailed(run, error, services);
    }
  });
}

async function writeResult(file: StoredFile, bucket: Bucket, deadline: number, maxBytes: number): Promise<Summary> {
  checkName(file.key);
  const paths = pathsOf(file.key);
  const task = findTask(paths.query);
  if (file.size > maxBytes) throw tooLarge(maxBytes);
  const { output, summary } = answerFile(bucket.read(file), task, optionsOf(file.metadata, task), { maxBytes });

  // Reading first proves that the file is still there, so a redelivered message cannot remove a finished summary.
  const { chunks } = await peek(until(deadline, output), 0);
  await bucket.remove(paths.summary);
  const type = isGzipName(file.key) ? 'application/gzip' : `${CONTENT_TYPES[summary.format ?? 'lines']}; charset=utf-8`;
  await bucket.write(paths.result, whileCurrent(gzipIfNamed(chunks, file.key), file, bucket), type);
  return summary;
}

/** Fails at the end of the stream if the upload was replaced. Writes are atomic, so no stale result appears. */
async function* whileCurrent(result: Chunks, file: StoredFile, bucket: Bucket): Chunks {
  yield* result;
  await bucket.checkUnchanged(file);
}

async function* until(deadline: number, source: Chunks): Chunks {
  for await (const chunk of source) {
    if (Date.now() > deadline) {
      throw new InputError(
        'file-too-large',
        'The file takes longer to answer than one worker has. Split it into smaller files.',
      );
    }
    yield chunk;
  }
}
