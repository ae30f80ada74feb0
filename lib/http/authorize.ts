import { digestOf, type KeyHolder, type KeyRing } from '../keys/keys.ts';
import { bearerOf, type HttpEvent } from './event.ts';

export type Verdict = { isAuthorized: true; context: KeyHolder } | { isAuthorized: false };

/**
 * The gateway caches a verdict across routes, so this only says who is calling and each route checks the role.
 * Comparing digests, not keys, leaves nothing for a timing attack to learn.
 */
export function authorize(keys: KeyRing): (event: Pick<HttpEvent, 'headers'>) => Promise<Verdict> {
  return (event) => {
    const key = bearerOf(event);
    const holder = key === undefined ? undefined : keys.get(digestOf(key));
    return Promise.resolve(holder ? { isAuthorized: true, context: holder } : { isAuthorized: false });
  };
}
