import { InputError, type Warned } from '../cards/input-error.ts';
import type { QueryLog } from '../log/query-log.ts';
import { cutText, makeRecord, newRecordId, type Failure, type Outcome, type Question } from '../log/record.ts';
import { readRef } from '../log/ref.ts';
import type { Telemetry } from '../log/telemetry.ts';
import type { HandQuery, Query } from '../queries/query.ts';
import { isRecord, without } from '../schema/fields.ts';
import { callOf, type Call, type Routes } from './call.ts';
import { answerHands, recordOfHands } from './many-hands.ts';
import { INTERNAL_FAILURE, Refusal } from './response.ts';
import { ROUTES } from './routes.ts';

export interface QueryServices {
  readonly log: QueryLog;
  readonly telemetry: Telemetry;
}

interface Handled extends Pick<Question, 'request' | 'ref'> {
  readonly outcome: Outcome;
  /** The outcome to log, when it differs from the one that the caller gets. */
  readonly logged?: Outcome;
}

/** Makes the Lambda handler for some queries. For any event, it logs exactly one record and never throws. */
export function serveQueries(routes: Routes, { log, telemetry }: QueryServices): (event: unknown) => Promise<object> {
  return async (event) => {
    const id = newRecordId();
    const started = performance.now();
    const call = callOf(event);
    // A call that names none of this function's queries is logged under the first query.
    let query = routes.queries[0]!;
    let handled: Handled;
    try {
      query = call.choose(routes);
      handled = answer(call, query);
      telemetry.count('Answered');
    } catch (error) {
      const { text, ref } = call.salvage();
      handled = { request: cutText(text), ref, outcome: { error: failureFor(error, id, telemetry) } };
    }

    const { request, ref, outcome, logged = outcome } = handled;
    const question = { id, query: query.name, source: call.source, caller: call.caller, ref, request };
    // Lambda freezes the process once the handler returns, so the write must be awaited.
    const destination = await log(makeRecord(question, logged, performance.now() - started));
    const receipt = { ...(ref !== undefined && { ref }), id };
    return 'answer' in outcome
      ? call.answer({ ...outcome.answer, ...receipt }, destination)
      : call.refuse(outcome.error, receipt, destination);
  };
}

function answer(call: Call, query: Query): Handled {
  const { request, warnings } = call.read(query);
  const ref = isRecord(request) ? readRef(request.ref) : undefined;
  const warned = <Answer extends Warned>(result: Answer): Answer =>
    warnings.length > 0 ? { ...result, warnings: [...(result.warnings ?? []), ...warnings] } : result;
  const { takesManyHands } = ROUTES[query.name];

  if (takesManyHands && Array.isArray(request)) {
    const advice = 'Send one hand as {"cards": [...]}, or many as {"hands": [...]}.';
    throw new InputError('invalid-request', `The request must be an object, not a list. ${advice}`);
  }
  const notOfQuery = ['ref', ...call.routingFields];
  if (takesManyHands && isRecord(request) && (request.hands ?? null) !== null) {
    const answers = warned(answerHands(query as HandQuery, without(request, notOfQuery)));
    const kept = recordOfHands(request, answers);
    return { request: kept.request, ref, outcome: { answer: answers }, logged: { answer: kept.answer } };
  }
  if (takesManyHands) notOfQuery.push('hands');
  return {
    request,
    ref,
    outcome: { answer: warned(query.answer(isRecord(request) ? without(request, notOfQuery) : request)) },
  };
}

function failureFor(error: unknown, id: string, telemetry: Telemetry): Failure {
  if (error instanceof InputError || error instanceof Refusal) {
    telemetry.count('Refused');
    return { code: error.code, detail: cutText(error.message), where: 'where' in error ? error.where : undefined };
  }
  telemetry.log('error', 'A query failed', { id, error });
  return INTERNAL_FAILURE;
}
