import { failureOf, InputError } from '../cards/input-error.ts';
import { hideKeysIn } from '../keys/keys.ts';
import { withDeadline } from '../log/deadline.ts';
import { listRecords, type RecordReader } from '../log/history.ts';
import { newRecordId, type Failure } from '../log/record.ts';
import { isRef } from '../log/ref.ts';
import type { Telemetry } from '../log/telemetry.ts';
import { readHttpEvent, type HttpEvent } from './event.ts';
import { readId, readListRequest } from './history-request.ts';
import { json, problemResponse, type HttpResponse } from './response.ts';

/** A search starts no new reads after SEARCH_MS, and the whole request times out after DEADLINE_MS. */
const SEARCH_MS = 2000;
const DEADLINE_MS = 4000;

const ADMIN_ONLY: Failure = { code: 'admin-only', detail: 'Only an admin key may read the log.' };
const NOT_FOUND: Failure = {
  code: 'not-found',
  detail: 'There is no such record. It may have expired, or still be in the spill queue.',
};
const UNAVAILABLE: Failure = { code: 'log-unavailable', detail: 'The log cannot be read just now. Try again shortly.' };

/** Redacts API keys, which an error could quote. Errors never quote `caller` or a valid `ref`, so those stay exact. */
function withoutKeys({ parameters, key }: HttpEvent): Record<string, string> {
  const { caller, ref } = parameters;
  return { ...hideKeysIn(parameters, key), ...(caller && { caller }), ...(isRef(ref) && { ref }) };
}

export function serveHistory(reader: RecordReader, telemetry: Telemetry): (event: unknown) => Promise<HttpResponse> {
  /** Reading the log leaves no record, so the id in an error response refers to a line of the function's output. */
  function refuse(failure: Failure, error?: unknown): HttpResponse {
    const id = newRecordId();
    telemetry.log(error ? 'error' : 'info', 'A read of the log was refused', { id, code: failure.code, error });
    return problemResponse(failure, { id });
  }

  async function read(event: HttpEvent, signal: AbortSignal): Promise<HttpResponse> {
    const id = event.pathParameters.id;
    if (id !== undefined) {
      const record = await reader.get(readId(id), signal);
      return record ? json(record) : refuse(NOT_FOUND);
    }
    const { search, limit, cursorFor } = readListRequest(withoutKeys(event));
    const stopAt = Date.now() + SEARCH_MS;
    const { records, before } = await listRecords(reader, search, limit, signal, () => Date.now() > stopAt);
    return json({ items: records, cursor: before && cursorFor(before) });
  }

  return async (given) => {
    const event = readHttpEvent(given);
    // The gateway caches the authorizer's verdict across routes, so the role is checked here.
    if (event.caller.role !== 'admin') return refuse(ADMIN_ONLY);
    try {
      return await withDeadline(DEADLINE_MS, (signal) => read(event, signal));
    } catch (error) {
      return error instanceof InputError ? refuse(failureOf(error)) : refuse(UNAVAILABLE, error);
    }
  };
}
