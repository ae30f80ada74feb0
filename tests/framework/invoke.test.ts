import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { digestOf, makeKey } from '../../lib/keys/keys.ts';
import { awsVariables } from '../../scripts/local/environment.ts';
import { findFreePorts } from '../../scripts/local/ports.ts';
import { SERVERLESS } from '../../scripts/project.ts';
import { parseResult, sampleEvent } from '../support/events.ts';
import { startFaultyProxy } from '../support/faulty-proxy.ts';
import { piecesIn } from '../support/leaks.ts';
import { launch, npmRun, tempDir } from '../support/processes.ts';

const env = { PORT: String(await findFreePorts()), DATA_DIR: tempDir(afterAll) };

const framework = (args, more) => launch(process.execPath, [SERVERLESS, ...args], { env: { ...env, ...more } }).done;
const resultOf = ({ stdout }) => parseResult(stdout.slice(stdout.search(/^\{$/m)));

it('runs a sample by "npm run invoke" with no stack up, and takes the keys of KEYS', async () => {
  const event = join(tempDir(), 'event.json');
  writeFileSync(event, JSON.stringify(sampleEvent('authorizer')).replaceAll('Bearer local', 'Bearer mine'));
  const run = await npmRun('invoke', ['authorizer', event], { env: { ...env, KEYS: `me:caller:${digestOf('mine')}` } })
    .done;
  expect(run.status, run.stderr).toBe(0);
  expect(resultOf(run)).toMatchObject({ isAuthorized: true, context: { name: 'me' } });
});

it.each(['utf8', 'utf16le'])('reads an event that Windows saved as %s, with a byte-order mark', async (encoding) => {
  const event = join(tempDir(), 'event.json');
  writeFileSync(event, '\ufeff{"cards":"10 4 5 Q"}\r\n', encoding);
  const run = await framework(['invoke', 'local', '-f', 'expectation', '-p', event]);
  expect(resultOf(run)).toMatchObject({ rounded: 9 });
});

it('shows where the files of a report are, which outlast the call', async () => {
  const { stderr } = await npmRun('invoke', ['report', 'events/report.json'], { env }).done;
  expect(readFileSync(/A copy is in (.*\.html)/.exec(stderr)[1], 'utf8')).toContain('<h1>Bullrun report');
});

describe('"serverless invoke local"', () => {
  /** Stands for the user's own account. */
  async function watchedAccount() {
    const account = await startFaultyProxy();
    account.decide = () => 'deny';
    onTestFinished(() => account.stop());
    return { calls: account.calls, env: awsVariables({ dynamodb: account.url, s3AndSqs: account.url }) };
  }
  const STRAIGHT = ['invoke', 'local', '-f', 'straight', '-p', 'events/straight.json'];

  it('keeps its record with no stage or the local one, and sends nothing to the account', async () => {
    const account = await watchedAccount();
    const run = await framework(STRAIGHT, account.env);
    expect(run.status, run.stderr).toBe(0);
    expect(resultOf(run)).toMatchObject({ headers: { 'query-log': 'stored' }, body: { straight: true } });

    const history = ['invoke', 'local', '--stage', 'local', '-f', 'history', '-p', 'events/history.json'];
    expect(resultOf(await framework(history, account.env)).body.items[0].id).toBe(resultOf(run).body.id);
    expect(account.calls).toEqual([]);
  });

  it('asks the account for the resources of another stage', async () => {
    const account = await watchedAccount();
    const { status, stdout } = await framework([...STRAIGHT, '--stage', 'prod'], account.env);
    expect([status, stdout]).toEqual([1, expect.stringContaining('Could not resolve')]);
    expect(account.calls).not.toEqual([]);
  });
});

it('names the functions when given an unknown one', async () => {
  const { status, stdout } = await npmRun('invoke', ['flush', 'events/straight.json'], { env }).done;
  expect([status, stdout]).toEqual([1, expect.stringMatching(/no function "flush".*straight/)]);
});

it('does not show a key from a damaged event', async () => {
  const key = makeKey();
  const event = join(tempDir(), 'event.json');
  writeFileSync(event, `{"printed":["${key}",]}`);
  const { status, stdout, stderr } = await npmRun('invoke', ['straight', event], { env }).done;
  expect([status, piecesIn(stdout + stderr, key)]).toEqual([1, []]);
});
