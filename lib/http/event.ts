import type { APIGatewayProxyEventV2WithLambdaAuthorizer } from 'aws-lambda';
import type { KeyHolder } from '../keys/keys.ts';

type FullEvent = APIGatewayProxyEventV2WithLambdaAuthorizer<Partial<KeyHolder>>;

/** The gateway sends every part, but a hand-written event for a direct call may not. */
export type HttpEvent = Partial<Omit<FullEvent, 'requestContext'>> & {
  readonly requestContext?: Partial<FullEvent['requestContext']>;
};

export function methodOf(event: HttpEvent): string {
  return event.requestContext?.http?.method ?? (event.body ? 'POST' : 'GET');
}

export function callerOf(event: HttpEvent): Partial<KeyHolder> {
  return event.requestContext?.authorizer?.lambda ?? {};
}

/** AWS lowers the case of header names, and the local gateway does not. */
export function bearerOf({ headers }: Pick<HttpEvent, 'headers'>): string | undefined {
  const header = Object.entries(headers ?? {}).find(([name]) => name.toLowerCase() === 'authorization');
  return /^Bearer +(\S+) *$/i.exec(header?.[1] ?? '')?.[1];
}

/** The gateway base64-encodes a body whose content type is not text, and that includes plain `curl -d`. */
export function bodyOf(event: HttpEvent): Buffer {
  return Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
}

/** Read from the raw string where there is one, so that `+` is a space. Repeats are joined by commas, as AWS does. */
export function parametersOf(event: HttpEvent): Record<string, string | undefined> {
  if (!event.rawQueryString) return event.queryStringParameters ?? {};
  const search = new URLSearchParams(event.rawQueryString);
  return Object.fromEntries([...new Set(search.keys())].map((name) => [name, search.getAll(name).join(',')]));
}
