import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { digestOf } from '../../lib/keys/keys.ts';
import { urlOf } from '../../scripts/local/environment.ts';
import { checkPortsAreFree, findFreePorts } from '../../scripts/local/ports.ts';
import { clientsFor, scan } from '../support/aws.ts';
import { ALL_FOUR_CARD_HANDS, ROUNDED_SHA256 } from '../support/literal.ts';
import { launch, npmRun, tempDir } from '../support/processes.ts';

const PATIENCE = { timeout: 90_000, interval: 200 };

async function startStack(port, dataDir, { flags = [], KEYS = '' } = {}) {
  // A profile that does not exist would break any client that looked at the user's own settings.
  const env = { PORT: String(port), DATA_DIR: dataDir, KEYS, AWS_PROFILE: 'no-such-profile' };
  const npm = npmRun('start', flags, { env });
  const stop = async () => {
    npm.child.kill('SIGTERM');
    if (npm.child.exitCode === null && npm.child.signalCode === null) await once(npm.child, 'exit');
  };
  onTestFinished(stop);
  await vi.waitFor(() => expect(npm.stdout, npm.stderr).toContain('curl '), PATIENCE);
  const request = (path, options = {}) =>
    fetch(urlOf(port) + path, { headers: { Authorization: 'Bearer local' }, ...options });
  return { npm, env, stop, request, ...clientsFor({ s3AndSqs: urlOf(port + 1), dynamodb: urlOf(port + 2) }) };
}

async function statusesOf(stack, keys) {
  const readLog = (key) => stack.request('/v1/queries', { headers: { Authorization: `Bearer ${key}` } });
  return (await Promise.all(keys.map(readLog))).map(({ status }) => status);
}

async function expectInboxToAnswer(port) {
  const bucket = `${urlOf(port + 1)}/bullrun-local`;
  const body = `28561\n${ALL_FOUR_CARD_HANDS.map((hand) => hand.join(' ')).join('\n')}\n`;
  await fetch(`${bucket}/inbox/expectation/all.txt`, {
    method: 'PUT',
    body,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  });

  await vi.waitFor(
    async () => expect((await fetch(`${bucket}/done/expectation/all.txt`, { method: 'HEAD' })).ok).toBe(true),
    PATIENCE,
  );
  const result = await (await fetch(`${bucket}/outbox/expectation/all.txt`)).text();
  expect(createHash('sha256').update(result).digest('hex')).toBe(ROUNDED_SHA256);
}

it('answers, stops whole on SIGTERM, and after a restart has its records, its new KEYS and a working inbox', async () => {
  const [port, dataDir] = [await findFreePorts(), tempDir()];
  const [oldEntry, newEntry] = ['old-key', 'new-key'].map((key) => `ops:admin:${digestOf(key)}`);
  const first = await startStack(port, dataDir, { KEYS: `${oldEntry}, ${newEntry}` });

  const [, header, value, url] = first.npm.stdout.match(/curl -H '(\w+): (.+)' '(.+)'/);
  const straight = await (await fetch(url, { headers: { [header]: value } })).json();
  const expectation = await (
    await first.request('/v1/niuniu/expectation', { method: 'POST', body: '{"cards":[10,4,5,12]}' })
  ).json();
  expect([straight.straight, expectation.rounded]).toEqual([true, 9]);
  expect((await first.request('/v1/straight?cards=1', { headers: {} })).status).toBe(401);
  expect(await statusesOf(first, ['other', 'old-key', 'new-key'])).toEqual([403, 200, 200]);

  expect(first.npm.stdout).toMatch(/^\nBullrun is running/);
  expect(first.npm.stdout + first.npm.stderr).not.toMatch(/Billed Duration|Scheduling|invocations/);

  const invoked = await npmRun('invoke', ['straight', 'events/straight.json'], { env: first.env }).done;
  const invokedId = JSON.parse(JSON.parse(invoked.stdout).body).id;

  await first.stop();
  await checkPortsAreFree({ api: port, s3AndSqs: port + 1, dynamodb: port + 2 });

  const second = await startStack(port, dataDir, { KEYS: newEntry, flags: ['--verbose'] });
  expect(await statusesOf(second, ['old-key', 'new-key', 'local-admin'])).toEqual([403, 200, 200]);
  const items = await scan(second.dynamodb, 'bullrun-local-queries');
  expect(items.map((item) => item.id.S).sort()).toEqual([straight.id, expectation.id, invokedId]);
  expect(items.map((item) => item.caller.S)).toEqual(['local', 'local', 'local']);

  await expectInboxToAnswer(port);
  expect(second.npm.stdout + second.npm.stderr).toContain('Scheduling [sweep]');
});

it('stops on a signal while it waits for a gateway that is stuck, and leaves nothing running', async () => {
  const [port, dataDir] = [await findFreePorts(), tempDir()];
  const stick = `if (process.argv.includes('offline')) {
    console.error('stuck');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 180_000);
  }`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(stick)}`;
  const npm = npmRun('start', [], { env: { PORT: String(port), DATA_DIR: dataDir, NODE_OPTIONS } });
  onTestFinished(() => void npm.child.kill('SIGTERM'));
  await vi.waitFor(() => expect(npm.stderr).toContain('stuck'), PATIENCE);

  npm.child.kill('SIGTERM');
  // The gateway shares this pipe, so `done` also waits for its end.
  const { status, stderr } = await npm.done;
  expect([status, stderr]).toEqual([130, expect.stringContaining('Stopped while waiting for the gateway')]);
  expect(readdirSync(dataDir)).toEqual(['dynamodb']);
});

it('refuses a key in place of its entry, and does not show it', async () => {
  const { status, stderr } = await npmRun('start', [], { env: { KEYS: 'bullrun_secret' } }).done;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^KEYS: Entry 1 .* is not NAME:ROLE:DIGEST/)]);
  expect(stderr).not.toContain('secret');
});

it('names a busy port', async () => {
  const port = await findFreePorts();
  const squatter = createServer().listen(port + 2, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const { status, stderr } = await launch('npm', ['start'], { env: { PORT: String(port) } }).done;
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port + 2} is already in use`)]);
});
