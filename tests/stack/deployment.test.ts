// One story, in order. It needs tools that `npm test` does not have, so only .ci/deployment runs it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { digestOf } from '../../lib/keys/keys.ts';
import { FUNCTION_NAMES } from '../../scripts/build/functions.ts';
import { inProject } from '../../scripts/project.ts';
import { stackInMoto } from '../support/deployed-stack.ts';
import { get, post, sampleEvent } from '../support/events.ts';
import { startFaultyProxy } from '../support/faulty-proxy.ts';
import { useTemplate } from '../support/template.ts';

const { MOTO_URL: moto, DEPLOYMENT_TOOLS: tools } = process.env;

describe.runIf(tools)('a deployment to moto', { timeout: 300_000 }, () => {
  // Not the region in the CLI's environment, which the script must not fall back on.
  const [stage, region] = ['prod', 'ap-southeast-1'];
  const packageWith = (key) =>
    useTemplate(['--stage', stage, '--region', region, '--keys', `ops:admin:${digestOf(key)}`]);
  const [first, second] = [packageWith('old-key'), packageWith('new-key')];
  const stack = tools && stackInMoto({ moto, tools, stage, region });

  const bodyOf = async (name, event) => JSON.parse((await stack.invoke(name, event)).body);
  const find = async (ref) => (await bodyOf('history', get('/v1/queries', { ref }, { role: 'admin' }))).items;
  const accepts = async (key) => (await stack.invoke('authorizer', get('/v1/queries', {}, { key }))).isAuthorized;

  /** A slow moto may make a function queue its record, as a slow DynamoDB would. */
  async function findOnceDrained(ref) {
    while (await stack.poll('drain'));
    return find(ref);
  }

  it('creates the stack, and prints its outputs', async () => {
    await stack.deploy(first.folder);
    expect(Object.keys(stack.outputs)).toEqual(
      expect.arrayContaining(['HttpApiUrl', 'QueryTable', 'BatchBucket', 'AlarmTopic']),
    );
    const version = execFileSync(join(tools, 'bin/node'), ['-p', 'parseInt(process.versions.node)']);
    expect(new Set(stack.functions.map(({ Runtime }) => Runtime))).toEqual(new Set([`nodejs${Number(version)}.x`]));
    expect([await accepts('old-key'), await accepts('new-key')]).toEqual([true, false]);
  });

  it('updates it with another key, and keeps its log', async () => {
    const { id } = await bodyOf('straight', post('/v1/straight', { cards: 'A 2 3', ref: 'before' }));
    await stack.deploy(second.folder);
    expect([await accepts('old-key'), await accepts('new-key')]).toEqual([false, true]);
    expect(await findOnceDrained('before')).toMatchObject([{ id }]);
  });

  it('succeeds when nothing has changed', async () => {
    const { outputs } = stack;
    await stack.deploy(second.folder);
    expect(stack.outputs).toEqual(outputs);
  });

  it.each([
    ['straight', '/v1/straight', 'A * 3', { straight: true }],
    ['expectation', '/v1/niuniu/expectation', '10 4 5 Q', { rounded: 9 }],
    ['niuniu', '/v1/niuniu/hand', 'A 9 Q 3 4', { type: 'niu-7' }],
  ])('answers and logs a query of %s', async (name, path, cards, answer) => {
    const body = await bodyOf(name, post(path, { cards, ref: name }));
    expect(body).toMatchObject(answer);
    expect(await findOnceDrained(name)).toMatchObject([{ id: body.id, answer }]);
  });

  it('serves the page', async () => {
    const { body } = await stack.invoke('page', { ...sampleEvent('page'), headers: {} });
    expect(body.replace(/<link rel="manifest".*?>/, '')).toBe(readFileSync(inProject('dist/page/index.html'), 'utf8'));
  });

  it('takes a record through the queue when the table is out', async () => {
    const outage = await startFaultyProxy();
    onTestFinished(() => outage.stop());
    outage.decide = () => 'deny';
    const event = post('/v1/straight', { cards: 'A 2 3', ref: 'spilled' });
    await stack.invoke('straight', event, { AWS_ENDPOINT_URL_DYNAMODB: outage.url });
    expect(await find('spilled')).toEqual([]);
    expect(await findOnceDrained('spilled')).toMatchObject([{ answer: { straight: true } }]);
  });

  it("follows an upload with a Chinese name through the template's rule, to done/ and into the log", async () => {
    const [Bucket, name] = [stack.outputs.BatchBucket, 'expectation/十二月 牛牛.txt'];
    await stack.s3.putObject({ Bucket, Key: `inbox/${name}`, Body: '10 4 5 Q\nA 2 2 2\n', Metadata: { ref: 'file' } });
    expect(await stack.poll('sweep')).toEqual({ queued: 1, skipped: 0, failed: 0 });
    expect(await stack.poll('worker')).toEqual({ batchItemFailures: [] });

    const { Contents } = await stack.s3.listObjectsV2({ Bucket });
    expect(Contents.map(({ Key }) => Key)).toEqual([`done/${name}`, `outbox/${name}`, `outbox/${name}.summary.json`]);
    const { Body } = await stack.s3.getObject({ Bucket, Key: `outbox/${name}` });
    expect(await Body.transformToString()).toBe('9\n14\n');
    expect(await find('file')).toMatchObject([{ request: { file: `inbox/${name}` }, answer: { answered: 2 } }]);
    // What the worker wrote must not start the rule again.
    expect(await stack.poll('sweep')).toBeUndefined();
  });

  it("writes the report of the day's calls to the bucket", async () => {
    const [{ day }] = (await stack.invoke('report', { day: 'today' })).reports;
    const { Body } = await stack.s3.getObject({ Bucket: stack.outputs.BatchBucket, Key: `reports/${day}.json` });
    expect(JSON.parse(await Body.transformToString())).toMatchObject({
      complete: true,
      queries: { straight: expect.any(Number) },
    });
  });

  it('has run every zip', () => {
    expect([...stack.invoked].sort()).toEqual([...FUNCTION_NAMES].sort());
  });
});
