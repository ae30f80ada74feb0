import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function inProject(...parts: string[]): string {
  return resolve(ROOT, ...parts);
}

/** npm runs scripts in the project's root, and a path on their command line is relative to where the user was. */
export function fromUser(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

export const SERVERLESS = inProject('node_modules/serverless/bin/serverless.js');

/** A problem that the person running a script can fix. It is shown without a stack trace. */
export class UsageError extends Error {}

export async function runScript(main: () => Promise<void> | void): Promise<void> {
  try {
    await main();
  } catch (error) {
    const badFlag = error instanceof TypeError && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
    console.error(error instanceof UsageError || badFlag ? error.message : error);
    process.exit(1);
  }
}
