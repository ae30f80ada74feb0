import { DynamoDB, paginateScan } from '@aws-sdk/client-dynamodb';
import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { SQS } from '@aws-sdk/client-sqs';
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import pMap from 'p-map';
import { afterEach, beforeAll, beforeEach, vi } from 'vitest';
import { keepHeapSmall } from '../../lib/jobs/heap.ts';
import { startEmulators } from '../../scripts/local/emulators.ts';
import { awsVariables, clientSettings, queueUrl } from '../../scripts/local/environment.ts';
import { createResources } from '../../scripts/local/resources.ts';
import { inProject } from '../../scripts/project.ts';
import { startFaultyProxy } from './faulty-proxy.ts';

export function clientsFor({ dynamodb, s3AndSqs }) {
  return {
    dynamodb: new DynamoDB(clientSettings(dynamodb)),
    s3: new S3({ ...clientSettings(s3AndSqs), requestChecksumCalculation: 'WHEN_REQUIRED' }),
    sqs: new SQS(clientSettings(s3AndSqs)),
  };
}

export async function scan(client, TableName) {
  const items = [];
  for await (const page of paginateScan({ client }, { TableName })) items.push(...page.Items);
  return items;
}

/** With MOTO_URL set, the resources live in that server in place of dynalite and fauxqs. */
async function startServers() {
  const moto = process.env.MOTO_URL;
  if (moto && new URL(moto).hostname !== '127.0.0.1') throw new Error('MOTO_URL must be on 127.0.0.1.');
  const endpoints = moto ? { dynamodb: moto, s3AndSqs: moto } : (await startEmulators()).endpoints;
  const proxy = await startFaultyProxy((service) => (service === 'dynamodb' ? endpoints.dynamodb : endpoints.s3AndSqs));
  const clients = clientsFor(endpoints);
  await createResources(endpoints, nameOf);
  // As deployed. Only moto can keep versions.
  const versioned = { Bucket: nameOf('BatchBucket'), VersioningConfiguration: { Status: 'Enabled' } };
  if (moto) await clients.s3.putBucketVersioning(versioned);
  return { ...clients, proxy, queueUrl: (id) => queueUrl(endpoints.s3AndSqs, nameOf(id)) };
}

// The test files of one process share these, and they end with it.
const PREFIX = `t${randomUUID().slice(0, 8)}`;
const nameOf = (id) => `${PREFIX}-${id.toLowerCase()}`;
const warmFunctions = new Map();
let servers;

/** Gives each test empty resources, and the built bundles wired to them through a faulty proxy. */
export function useAws() {
  const aws = {
    /** What the functions have printed, a parsed line each. */
    printed: [],
    nameOf,

    async empty() {
      Object.assign(aws.proxy, { decide: () => undefined, keysPerPage: undefined });
      aws.proxy.calls.length = aws.printed.length = 0;
      await Promise.all([
        aws
          .keys()
          .then((keys) =>
            pMap(keys, (Key) => aws.s3.deleteObject({ Bucket: nameOf('BatchBucket'), Key }), { concurrency: 8 }),
          ),
        emptyTable('QueryTable', ({ shard, id }) => ({ shard, id })),
        emptyTable('JobTable', ({ key }) => ({ key })),
        ...['BatchQueue', 'SpillQueue'].map(aws.takeMessages),
      ]);
    },

    /** A new instance of a function, as after a cold start. */
    async load(name) {
      const url = pathToFileURL(inProject(`dist/functions/${name}/index.js`));
      const { handler } = await import(/* @vite-ignore */ `${url.href}?instance=${randomUUID()}`);
      // Some functions limit the heap of their whole process, which would slow later tests. Zero lifts the limit.
      keepHeapSmall(0);
      return handler;
    },

    /** An instance that earlier calls may have used, which is far quicker. */
    warm(name) {
      if (!warmFunctions.has(name)) warmFunctions.set(name, aws.load(name));
      return warmFunctions.get(name);
    },

    items: (table = 'QueryTable') => scan(aws.dynamodb, aws.nameOf(table)),

    /** Empties a queue, and gives the bodies of its messages. */
    async takeMessages(queue) {
      const QueueUrl = aws.queueUrl(queue);
      const bodies = [];
      for (;;) {
        const { Messages = [] } = await aws.sqs.receiveMessage({ QueueUrl, MaxNumberOfMessages: 10 });
        if (Messages.length === 0) return bodies;
        bodies.push(...Messages.map((message) => message.Body));
        const Entries = Messages.map(({ ReceiptHandle }, index) => ({ Id: String(index), ReceiptHandle }));
        await aws.sqs.deleteMessageBatch({ QueueUrl, Entries });
      }
    },

    put: (Key, Body, Metadata) =>
      aws.s3.putObject({ Bucket: aws.nameOf('BatchBucket'), Key, Body: Buffer.from(Body), Metadata }),

    async bytes(Key) {
      const { Body } = await aws.s3.getObject({ Bucket: aws.nameOf('BatchBucket'), Key });
      return Buffer.from(await Body.transformToByteArray());
    },

    async keys() {
      const keys = [];
      for await (const page of paginateListObjectsV2({ client: aws.s3 }, { Bucket: aws.nameOf('BatchBucket') })) {
        keys.push(...(page.Contents ?? []).map((object) => object.Key));
      }
      return keys.sort();
    },
  };

  async function emptyTable(table, keyOf) {
    const deletes = (await aws.items(table)).map((item) => ({ DeleteRequest: { Key: keyOf(item) } }));
    while (deletes.length > 0)
      await aws.dynamodb.batchWriteItem({ RequestItems: { [nameOf(table)]: deletes.splice(0, 25) } });
  }

  let environment;
  beforeAll(async () => void Object.assign(aws, await (servers ??= startServers())));
  beforeEach(async () => {
    await aws.empty();
    environment = { ...process.env };
    Object.assign(process.env, awsVariables({ dynamodb: aws.proxy.url, s3AndSqs: aws.proxy.url }), {
      QUERY_TABLE: nameOf('QueryTable'),
      SPILL_QUEUE_URL: aws.queueUrl('SpillQueue'),
      JOB_TABLE: nameOf('JobTable'),
      BATCH_QUEUE_URL: aws.queueUrl('BatchQueue'),
      BATCH_BUCKET: nameOf('BatchBucket'),
    });
    for (const stream of [process.stdout, process.stderr]) {
      vi.spyOn(stream, 'write').mockImplementation((line) => {
        aws.printed.push(String(line).startsWith('{') ? JSON.parse(line) : String(line));
        return true;
      });
    }
  });
  afterEach(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
    Object.assign(process.env, environment);
    aws.proxy.dropHangingCalls();
  });
  return aws;
}
