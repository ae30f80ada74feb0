import { UsageError } from '../project.ts';

const DEFAULT_LIMIT_SECONDS = 300;
const NOTICE_SECONDS = 10;

/** The user did not want to wait any longer. */
export class Interrupted extends Error {}

/** `what` completes "waiting for". */
export type Waiter = <Result>(what: string, work: Promise<Result>) => Promise<Result>;

export function waitLimitFromEnv(): number {
  const text = process.env.WAIT_SECONDS || String(DEFAULT_LIMIT_SECONDS);
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new UsageError(`WAIT_SECONDS must be from 1 to 99999, not "${text}".`);
  return Number(text);
}

/**
 * Waits that say when they are slow, and end at the limit or on `interruption`. They need no help from the work, which
 * may never settle. It is left running, so the caller must exit.
 */
export function makeWaiter(limitSeconds: number, interruption: Promise<void>): Waiter {
  return async (what, work) => {
    const started = Date.now();
    const notices = setInterval(() => {
      console.error(`Still waiting for ${what} (${Math.round((Date.now() - started) / 1000)} s)...`);
    }, NOTICE_SECONDS * 1000);
    let limit: NodeJS.Timeout | undefined;
    const abandoned = new Promise<never>((_, reject) => {
      const message = `Gave up waiting for ${what} after ${limitSeconds} s. On a slow machine, raise WAIT_SECONDS.`;
      limit = setTimeout(() => reject(new UsageError(message)), limitSeconds * 1000);
      void interruption.then(() => reject(new Interrupted(`Stopped while waiting for ${what}.`)));
    });
    try {
      return await Promise.race([work, abandoned]);
    } finally {
      clearInterval(notices);
      clearTimeout(limit);
    }
  };
}
