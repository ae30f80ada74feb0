import * as v from 'valibot';
import { INBOX } from './paths.ts';

const messageSchema = v.object({ version: v.literal(1), key: v.pipe(v.string(), v.startsWith(INBOX)) });

/** A message names only the key: the worker looks up what is there when it starts. */
export type FileMessage = v.InferOutput<typeof messageSchema>;

export function makeMessage(key: string): FileMessage {
  return { version: 1, key };
}

export function parseMessage(body: string): FileMessage {
  return v.parse(messageSchema, JSON.parse(body));
}
