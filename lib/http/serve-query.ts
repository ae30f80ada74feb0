import { InputError } from '../cards/input-error.ts';
import { hideKeys } from '../keys/keys.ts';
import type { QueryLog } from '../log/query-log.ts';
import { cutText, makeRecord, newRecordId, type Failure, type Outcome } from '../log/record.ts';
import type { Telemetry } from '../log/telemetry.ts';
import type { Query } from '../queries/query.ts';
import { bearerOf, callerOf, type HttpEvent } from './event.ts';
import { readRequest, requestText } from './request.ts';
import { INTERNAL_FAILURE, json, problem, type HttpResponse } from './response.ts';

export type HttpHandler = (event: HttpEvent) => Promise<HttpResponse>;

export interface QueryServices {
  readonly log: QueryLog;
  readonly telemetry: Telemetry;
}

export function serveQuery(query: Query, { log, telemetry }: QueryServices): HttpHandler {
  return async (event) => {
    const id = newRecordId();
    const started = performance.now();
    let request: unknown;
    let outcome: Outcome;
    try {
      request = readRequest(event, query.request);
      outcome = { answer: query.answer(request) };
      telemetry.count('Answered');
    } catch (error) {
      const key = bearerOf(event);
      const { code, detail } = failureFor(error, id, telemetry);
      request = cutText(hideKeys(requestText(event), key));
      outcome = { error: { code, detail: hideKeys(detail, key) } };
    }

    const asked = { id, query: query.name, source: 'api', caller: callerOf(event).name ?? null, request } as const;
    // Lambda freezes on return, so the write is awaited.
    const headers = { 'query-log': await log(makeRecord(asked, outcome, performance.now() - started)) };
    return 'answer' in outcome ? json({ ...outcome.answer, id }, headers) : problem(outcome.error, id, headers);
  };
}

function failureFor(error: unknown, id: string, telemetry: Telemetry): Failure {
  if (error instanceof InputError) {
    telemetry.count('Refused');
    return { code: error.code, detail: error.message };
  }
  telemetry.log('error', 'A query failed', { id, error });
  return INTERNAL_FAILURE;
}
