// The local stack has well-known keys, and its emulators ask for none. So binding to loopback is not enough: a page of
// any site can make the developer's browser call a loopback port, or point its own name at one (DNS rebinding).
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { UsageError } from '../project.ts';

/** Browsers resolve every name under `localhost` themselves, and the SDK uses such names for queues and buckets. */
const LOOPBACK_HOST = /^(127(\.\d{1,3}){3}|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/i;

const REQUEST_EVENTS: readonly unknown[] = ['request', 'checkContinue'];

/** The origins that the variable CORS allows beside those on loopback. */
export function originsFromEnv(): string[] {
  return (process.env.CORS?.match(/[^\s,]+/g) ?? []).map((entry) => {
    const origin = entry.toLowerCase().replace(/\/$/, '');
    if (/^[a-z][\w+.-]*:\/\/[^/*]+$/.test(origin)) return origin;
    throw new UsageError(`CORS must list origins such as https://app.example.com, and "${entry}" is not one.`);
  });
}

/** Makes a server refuse other sites before any of its listeners runs. `Server.prototype` stands for every server. */
export function refuseOtherSites(server: Server, allowed: readonly string[] = originsFromEnv()): void {
  const emit = Reflect.get(server, 'emit') as (this: Server, ...args: unknown[]) => boolean;
  server.emit = function (this: Server, ...args: unknown[]): boolean {
    const [event, request, response] = args as [unknown, IncomingMessage, ServerResponse];
    const message = REQUEST_EVENTS.includes(event) ? refusalOf(request, allowed) : undefined;
    if (message === undefined) return emit.apply(this, args);
    response.writeHead(403, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify({ message }));
    return true;
  };
}

function refusalOf(
  { headers: { host = '', origin } }: IncomingMessage,
  allowed: readonly string[],
): string | undefined {
  if (!LOOPBACK_HOST.test(host)) return `The local stack answers as 127.0.0.1 or localhost, and not as "${host}".`;
  if (origin === undefined || allowed.includes(origin) || LOOPBACK_HOST.test(origin.split('://')[1] ?? '')) return;
  // Any site can send the origin "null", from a sandboxed frame, so CORS cannot allow it.
  const advice =
    origin === 'null' ? 'Serve the page from localhost.' : 'To allow a site, start it with that origin in CORS.';
  return `The local stack does not answer pages from ${origin}. ${advice}`;
}
