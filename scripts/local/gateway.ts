import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { inProject, SERVERLESS, UsageError } from '../project.ts';
import { LOOPBACK, urlOf } from './environment.ts';
import { tryPort } from './ports.ts';

export interface Gateway {
  /** Where serverless-offline takes Lambda's own Invoke calls. */
  readonly lambdaUrl: string;
  readonly exited: Promise<unknown>;
  stop(): Promise<void>;
}

const START_LIMIT_MS = 120_000;
const STOP_LIMIT_MS = 2000;

// Ends the gateway when its parent dies in any way, even by SIGKILL.
const EXIT_WITH_PARENT = 'data:text/javascript,process.connected && process.on("disconnect", () => process.exit())';

/** Starts serverless-offline, which serves the routes, runs the authorizer and fires the schedule. */
export async function startGateway(port: number): Promise<Gateway> {
  // Its default would be the port of our DynamoDB.
  const lambdaPort = await tryPort(0);
  const options = ['--stage=local', `--host=${LOOPBACK}`, `--httpPort=${port}`, `--lambdaPort=${lambdaPort}`];
  const child = spawn(
    process.execPath,
    ['--import', EXIT_WITH_PARENT, SERVERLESS, 'offline', 'start', ...options, '--localEnvironment', '--noSponsor'],
    {
      cwd: inProject(),
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    },
  );
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    child.kill('SIGTERM');
    const impatience = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS);
    await exited;
    clearTimeout(impatience);
  };

  const started = Date.now();
  while (!(await isUp(port))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() - started > START_LIMIT_MS) {
      await stop();
      throw new UsageError('serverless-offline did not start. Its output is above.');
    }
    await sleep(100);
  }
  return { lambdaUrl: urlOf(lambdaPort), exited, stop };
}

async function isUp(port: number): Promise<boolean> {
  try {
    await (await fetch(urlOf(port), { signal: AbortSignal.timeout(1000) })).arrayBuffer();
    return true;
  } catch {
    return false;
  }
}
