import { parseArgs } from 'node:util';
import { parseKeyRing, type KeyRing } from '../lib/keys/keys.ts';
import { manifest } from './local/manifest.ts';
import { fromUser, UsageError } from './project.ts';

const USAGE = `Usage: npm run deploy -- --keys ENTRY,ENTRY,... [options]

A deployment replaces every setting, so --keys is always needed. Make entries with "npm run key".
The other options are in docs/deploy.md.`;

const WHOLE = /^[1-9]\d*$/;

/** Each flag's parameter in serverless.yml, and what it must look like. */
const SETTINGS: Readonly<Record<string, readonly [string, RegExp, string]>> = {
  'retention-days': ['retentionDays', WHOLE, 'a whole number of days'],
  schedule: ['schedule', /^(rate|cron)\(.+\)$/, 'like "rate(5 minutes)" or "cron(0 2 * * ? *)"'],
  workers: ['workers', /^([2-9]|[1-9]\d\d?|1000)$/, 'from 2 to 1000'],
  'rate-limit': ['rateLimit', WHOLE, 'a whole number of requests a second'],
  'burst-limit': ['burstLimit', WHOLE, 'a whole number of requests'],
};

/** Lambda allows 4 KB for all of a function's environment. */
const LONGEST_KEYS = 3900;

/** Checks the flags of `npm run deploy`, and turns them into the framework's. */
export function serverlessArguments(args: string[]): string[] {
  const flags = ['keys', 'stage', 'region', 'package-only', ...Object.keys(SETTINGS)];
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: 'string' } as const]));
  const { keys, stage = 'dev', region, 'package-only': folder, ...settings } = parseArgs({ args, options }).values;
  if (keys === undefined) throw new UsageError(USAGE);
  if (stage === 'local') throw new UsageError('The stage "local" has well-known keys, and is only for "npm start".');
  checkKeys(keys);

  const parameters = Object.entries(settings).map(([flag, value = '']) => {
    const [parameter, pattern, wanted] = SETTINGS[flag]!;
    if (!pattern.test(value)) throw new UsageError(`--${flag} must be ${wanted}, not "${value}".`);
    return `--param=${parameter}=${value}`;
  });
  return [
    ...(folder === undefined ? ['deploy', '--verbose'] : ['package', `--package=${fromUser(folder)}`]),
    `--stage=${stage}`,
    ...(region === undefined ? [] : [`--region=${region}`]),
    ...(keys.trim() === '' ? [] : [`--param=keys=${keys.trim().replace(/[\s,]+/g, ',')}`]),
    ...parameters,
  ];
}

function checkKeys(keys: string): void {
  let ring: KeyRing;
  try {
    ring = parseKeyRing(keys);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  if ([...parseKeyRing(String(manifest.params.local.keys)).keys()].some((digest) => ring.has(digest))) {
    throw new UsageError('The keys of the local stack cannot be deployed. Make new ones with "npm run key".');
  }
  if (keys.length > LONGEST_KEYS)
    throw new UsageError(`The keys must fit in ${LONGEST_KEYS} characters, which is about 45 keys.`);
}
