import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SERVERLESS, UsageError } from '../project.ts';
import { spawnNode } from './children.ts';
import { LOOPBACK, urlOf } from './environment.ts';
import type { Keys } from './keys.ts';
import { isListening, tryPort } from './ports.ts';
import { startTurnstile } from './turnstile.ts';

export interface Gateway {
  /** Where serverless-offline takes Lambda's own Invoke calls. */
  readonly lambdaUrl: string;
  readonly exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** serverless-offline starts a thread for every call in flight, without limit, and each takes tens of megabytes. */
const REQUESTS_AT_ONCE = 4;
const POLL_MS = 100;
const STOP_LIMIT_MS = 2000;

/** Starts serverless-offline, which serves the routes, runs the authorizer and fires the schedule. */
export async function startGateway(
  port: number,
  { verbose, keys }: { verbose: boolean; keys: Keys },
): Promise<Gateway> {
  // The default of the second would be the port of our DynamoDB.
  const [httpPort, lambdaPort] = await Promise.all([tryPort(0), tryPort(0)]);
  const options = [
    '--stage=local',
    `--param=keys=${keys.entries}`,
    `--host=${LOOPBACK}`,
    `--httpPort=${httpPort}`,
    `--lambdaPort=${lambdaPort}`,
  ];
  const child = spawnNode([SERVERLESS, 'offline', 'start', ...options, '--localEnvironment', '--noSponsor'], 'pipe', {
    ...(!verbose && { SLS_LOG_LEVEL: 'warning' }),
    ...process.env,
  });
  // No log level hides the table of routes. What follows it comes from our functions.
  let heldBack: Buffer[] | undefined = verbose ? undefined : [];
  child.stdout?.on('data', (chunk: Buffer) => (heldBack ? heldBack.push(chunk) : process.stdout.write(chunk)));
  const exited = once(child, 'exit');

  // Not `fetch` with a timeout. On Node 20 that never settles when the time runs out while a gzipped body is unpacked.
  while (!((await isListening(httpPort)) && (await isListening(lambdaPort)))) {
    if (child.exitCode !== null || child.signalCode !== null) {
      process.stdout.write(Buffer.concat(heldBack ?? []));
      throw new UsageError('serverless-offline did not start. Its output is above.');
    }
    await sleep(POLL_MS);
  }
  heldBack = undefined;

  const turnstile = await startTurnstile(port, httpPort, REQUESTS_AT_ONCE);
  return {
    lambdaUrl: urlOf(lambdaPort),
    exited,
    async stop() {
      turnstile.stop();
      child.kill('SIGTERM');
      const impatience = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS);
      await exited;
      clearTimeout(impatience);
    },
  };
}
