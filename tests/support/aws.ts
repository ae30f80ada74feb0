import { DynamoDB, paginateScan } from '@aws-sdk/client-dynamodb';
import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { SQS } from '@aws-sdk/client-sqs';
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest';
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

/**
 * Gives each test empty resources of its own, and the built bundles wired to them through a faulty proxy.
 * With MOTO_URL set, they live in that server in place of dynalite and fauxqs.
 */
export function useAws() {
  let emulators, endpoints, prefix;
  const aws = {
    /** What the functions have printed, a parsed line each. */
    printed: [],
    nameOf: (id) => `${prefix}-${id.toLowerCase()}`,
    queueUrl: (id) => queueUrl(endpoints.s3AndSqs, aws.nameOf(id)),

    async reset() {
      prefix = `t${randomUUID().slice(0, 8)}`;
      await createResources(endpoints, aws.nameOf);
      // As deployed. Only moto can keep versions.
      const versioned = { Bucket: aws.nameOf('BatchBucket'), VersioningConfiguration: { Status: 'Enabled' } };
      if (!emulators) await aws.s3.putBucketVersioning(versioned);
      aws.proxy.decide = () => undefined;
      aws.proxy.calls.length = aws.printed.length = 0;
      Object.assign(process.env, awsVariables({ dynamodb: aws.proxy.url, s3AndSqs: aws.proxy.url }), {
        QUERY_TABLE: aws.nameOf('QueryTable'),
        SPILL_QUEUE_URL: aws.queueUrl('SpillQueue'),
        JOB_TABLE: aws.nameOf('JobTable'),
        BATCH_QUEUE_URL: aws.queueUrl('BatchQueue'),
        BATCH_BUCKET: aws.nameOf('BatchBucket'),
      });
    },

    /** Far quicker than `reset`, and the functions that are loaded can go on. */
    async empty() {
      aws.proxy.decide = () => undefined;
      aws.proxy.calls.length = aws.printed.length = 0;
      for (const Key of await aws.keys()) await aws.s3.deleteObject({ Bucket: aws.nameOf('BatchBucket'), Key });
      for (const { shard, id } of await aws.items()) {
        await aws.dynamodb.deleteItem({ TableName: aws.nameOf('QueryTable'), Key: { shard, id } });
      }
      for (const { key } of await aws.items('JobTable')) {
        await aws.dynamodb.deleteItem({ TableName: aws.nameOf('JobTable'), Key: { key } });
      }
      for (const queue of ['BatchQueue', 'SpillQueue']) await aws.takeMessages(queue);
    },

    /** A new instance of a function, as after a cold start. */
    async load(name) {
      const url = pathToFileURL(inProject(`dist/functions/${name}/index.js`));
      return (await import(/* @vite-ignore */ `${url.href}?instance=${randomUUID()}`)).handler;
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

  beforeAll(async () => {
    const moto = process.env.MOTO_URL;
    if (moto && new URL(moto).hostname !== '127.0.0.1') throw new Error('MOTO_URL must be on 127.0.0.1.');
    emulators = moto ? undefined : await startEmulators();
    endpoints = emulators?.endpoints ?? { dynamodb: moto, s3AndSqs: moto };
    aws.proxy = await startFaultyProxy((service) => (service === 'dynamodb' ? endpoints.dynamodb : endpoints.s3AndSqs));
    Object.assign(aws, clientsFor(endpoints));
  });
  beforeEach(async () => {
    await aws.reset();
    for (const stream of [process.stdout, process.stderr]) {
      vi.spyOn(stream, 'write').mockImplementation((line) => {
        aws.printed.push(String(line).startsWith('{') ? JSON.parse(line) : String(line));
        return true;
      });
    }
  });
  afterEach(() => vi.restoreAllMocks());
  afterAll(async () => {
    aws.proxy.stop();
    await emulators?.stop();
  });
  return aws;
}
