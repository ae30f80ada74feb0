import { InputError } from '../cards/input-error.ts';
import { parseJson, type Fields } from '../queries/fields.ts';
import { fromText } from '../queries/from-text.ts';
import { bodyOf, methodOf, parametersOf, type HttpEvent } from './event.ts';

const MAX_BODY_BYTES = 32 * 1024;

/** The request that an event carries, not yet checked against its schema. */
export function readRequest(event: HttpEvent, schema: Fields): unknown {
  const parameters = parametersOf(event);
  if (methodOf(event) === 'GET') return fromText(schema, parameters);

  const body = bodyOf(event);
  if (body.length > MAX_BODY_BYTES) {
    throw new InputError('body-too-large', `The body has ${body.length} bytes, and the limit is 32 KB.`);
  }
  // Ignoring `?ace=either` here would answer a question that the caller did not ask.
  if (Object.keys(parameters).length > 0) {
    throw new InputError('invalid-request', 'A POST takes its fields in the JSON body, not in the URL.');
  }
  if (body.length === 0) throw new InputError('invalid-json', 'The body is empty. Send the request as a JSON object.');
  return parseJson(new TextDecoder().decode(body), 'The body');
}

/** What the caller sent, for the record of a refusal. */
export function requestText(event: HttpEvent): string {
  const search = Object.entries(parametersOf(event)).map(([name, value = '']) => `${name}=${value}`);
  return [search.join('&'), bodyOf(event).toString()].filter(Boolean).join('\n');
}
