import type { Failure } from '../log/record.ts';

export interface HttpResponse {
  readonly statusCode: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

export const INTERNAL_FAILURE: Failure = {
  code: 'internal-error',
  detail: 'The service failed to answer this request.',
};

/** Every other code is bad input. */
const STATUS_BY_CODE: Readonly<Record<string, readonly [number, string]>> = {
  'admin-only': [403, 'Forbidden'],
  'not-found': [404, 'Not Found'],
  'body-too-large': [413, 'Content Too Large'],
  'too-many-cards': [413, 'Content Too Large'],
  'internal-error': [500, 'Internal Server Error'],
  'log-unavailable': [503, 'Service Unavailable'],
};

export function json(body: object, headers: Record<string, string> = {}): HttpResponse {
  return { statusCode: 200, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}

/** An RFC 9457 problem. With no `type`, the RFC wants the status phrase as the title. */
export function problem({ code, detail }: Failure, id: string, headers: Record<string, string> = {}): HttpResponse {
  const [status, title] = STATUS_BY_CODE[code] ?? [400, 'Bad Request'];
  return {
    statusCode: status,
    headers: { 'content-type': 'application/problem+json', ...headers },
    body: JSON.stringify({ status, title, detail, code, id }),
  };
}
