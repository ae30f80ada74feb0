import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { digestOf } from '../../lib/keys/keys.ts';
import { urlOf } from '../../scripts/local/environment.ts';
import { checkPortsAreFree, findFreePorts } from '../../scripts/local/ports.ts';
import { scan } from '../support/aws.ts';
import { startFaultyProxy } from '../support/faulty-proxy.ts';
import { ALL_FOUR_CARD_HANDS, ROUNDED_SHA256 } from '../support/literal.ts';
import { npmRun, tempDir } from '../support/processes.ts';
import { startStack } from '../support/stack.ts';

const PATIENCE = { timeout: 90_000, interval: 200 };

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
  const first = await startStack({ port, dataDir, env: { KEYS: `${oldEntry}, ${newEntry}` } });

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

  const second = await startStack({ port, dataDir, env: { KEYS: newEntry }, flags: ['--verbose'] });
  expect(await statusesOf(second, ['old-key', 'new-key', 'local-admin'])).toEqual([403, 200, 200]);
  const items = await scan(second.dynamodb, 'bullrun-local-queries');
  expect(items.map((item) => item.id.S).sort()).toEqual([straight.id, expectation.id, invokedId]);
  expect(items.map((item) => item.caller.S)).toEqual(['local', 'local', 'local']);

  await expectInboxToAnswer(port);
  expect(second.npm.stdout + second.npm.stderr).toContain('Scheduling [sweep]');
});

it('answers no other site on any of its ports, and does answer a page on localhost or in CORS', async () => {
  const { port, npm } = await startStack({ env: { CORS: 'https://App.example/' }, flags: ['--verbose'] });
  const hidden = [...npm.stderr.matchAll(/(?:listening on|Server ready:) http:\/\/127.0.0.1:(\d+)/g)].map(
    ([, at]) => at,
  );
  expect(hidden).toHaveLength(2);
  const isRefused = async (port, headers) => {
    const [reply] = await once(request(urlOf(port), { headers, agent: false }).end(), 'response');
    return reply.resume().statusCode === 403;
  };
  const origins = ['https://other.example', 'null', 'http://localhost.other.example', 'http://app.example'];
  const refused = [
    ...origins.map((origin) => ({ origin })),
    { origin: origins[0], expect: '100-continue' },
    ...['other.example', '127.0.0.1.other.example', 'notlocalhost:3000'].map((host) => ({ host })),
  ];
  const allowed = [
    ...['http://localhost:5173', 'https://[::1]:8443', 'https://app.example'].map((origin) => ({ origin })),
    { host: 'localhost' },
  ];
  for (const at of [port, port + 1, port + 2, ...hidden]) {
    for (const headers of [...refused, ...allowed])
      expect(await isRefused(at, headers), `${at} ${JSON.stringify(headers)}`).toBe(refused.includes(headers));
  }
  const preflight = { origin: 'http://localhost:5173', 'access-control-request-method': 'POST' };
  const { headers } = await fetch(`${urlOf(port)}/v1/straight`, { method: 'OPTIONS', headers: preflight });
  expect(headers.get('access-control-allow-origin')).toBe(preflight.origin);
});

it('answers a file that was in the inbox at a kill -9, and sends nothing to a proxy', async () => {
  const dataDir = tempDir();
  const first = await startStack({ dataDir });
  const owner = Number(readFileSync(join(dataDir, 'owner.pid'), 'utf8'));
  await first.s3.putObject({ Bucket: 'bullrun-local', Key: 'inbox/expectation/a.txt', Body: '10 4 5 Q\n' });
  process.kill(owner, 'SIGKILL');
  await first.npm.done;

  // Only Node 24 and late releases of 22 read these by themselves. .ci/deployment runs this test on 24.
  const proxy = await startFaultyProxy();
  onTestFinished(() => proxy.stop());
  proxy.decide = () => 'deny';
  const env = { HTTP_PROXY: proxy.url, NO_PROXY: '', no_proxy: '', NODE_USE_ENV_PROXY: '1' };
  const second = await startStack({ port: first.port, dataDir, env });
  const result = () => second.s3.getObject({ Bucket: 'bullrun-local', Key: 'outbox/expectation/a.txt' });
  expect(await (await vi.waitFor(result, PATIENCE)).Body.transformToString()).toBe('9\n');
  expect(proxy.calls).toEqual([]);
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
  expect(readdirSync(dataDir)).toEqual(['bucket', 'dynamodb']);
});
