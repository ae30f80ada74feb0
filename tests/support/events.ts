import { readFileSync } from 'node:fs';
import { inProject } from '../../scripts/project.ts';

export const sampleEvent = (name) => JSON.parse(readFileSync(inProject(`events/${name}.json`), 'utf8'));

function httpEvent(method, path, { role = 'caller', key = 'local', ...rest }) {
  const { requestContext, headers } = sampleEvent('straight');
  const routeKey = `${method} ${path}`;
  return {
    version: '2.0',
    routeKey,
    rawPath: path,
    rawQueryString: '',
    isBase64Encoded: false,
    headers: { ...headers, authorization: `Bearer ${key}` },
    requestContext: {
      ...requestContext,
      routeKey,
      authorizer: { lambda: { name: 'table-7', role } },
      http: { ...requestContext.http, method, path },
    },
    ...rest,
  };
}

export const post = (path, body, rest = {}) =>
  httpEvent('POST', path, { body: typeof body === 'string' ? body : JSON.stringify(body), ...rest });

export function get(path, parameters = {}, rest = {}) {
  const search = new URLSearchParams(parameters);
  return httpEvent('GET', path, {
    rawQueryString: search.toString(),
    queryStringParameters: Object.fromEntries(search),
    ...rest,
  });
}

export const sqsEvent = (bodies) => ({
  Records: bodies.map((body, index) => ({ messageId: `message-${index}`, eventSource: 'aws:sqs', body })),
});

/** The event that a REST API would send for the same call. */
export function rest({ rawPath, rawQueryString, headers, requestContext, body, isBase64Encoded, pathParameters }) {
  const search = new URLSearchParams(rawQueryString);
  const repeats = Object.fromEntries([...search.keys()].map((name) => [name, search.getAll(name)]));
  const sample = sampleEvent('straight-rest');
  return {
    ...sample,
    resource: rawPath,
    path: rawPath,
    httpMethod: requestContext.http.method,
    headers: { Authorization: headers.authorization },
    queryStringParameters: rawQueryString ? Object.fromEntries(search) : null,
    multiValueQueryStringParameters: rawQueryString ? repeats : null,
    pathParameters: pathParameters ?? null,
    requestContext: { ...sample.requestContext, authorizer: requestContext.authorizer.lambda },
    body: body || null,
    isBase64Encoded,
  };
}

/** Parses what a function returned, and the JSON in its `body` too. */
export const parseResult = (text) =>
  JSON.parse(text, (key, value) => (key === 'body' && value.startsWith('{') ? JSON.parse(value) : value));
