import { DynamoDB, paginateScan } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { buildApp } from 'fauxqs';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { clientSettings, LOOPBACK, urlOf, type Endpoints } from './environment.ts';
import { lockDataDir } from './lock.ts';
import { localName } from './manifest.ts';
import { createResources } from './resources.ts';
import { storeSpilledRecords } from './spilled-records.ts';
import { announceUploads } from './upload-events.ts';

export interface Emulators {
  readonly endpoints: Endpoints;
  stop(): Promise<void>;
}

export interface EmulatorOptions {
  /** Any free ones when not given. */
  readonly ports?: { readonly dynamodb: number; readonly s3AndSqs: number };
  /** Where DynamoDB keeps its tables; in memory when not given. S3 and SQS are always in memory. */
  readonly dataDir?: string;
}

/** DynamoDB, S3 and SQS on loopback, holding the resources of serverless.yml. */
export async function startEmulators({ ports, dataDir }: EmulatorOptions = {}): Promise<Emulators> {
  const path = dataDir === undefined ? undefined : join(dataDir, 'dynamodb');
  if (path !== undefined) mkdirSync(path, { recursive: true });
  const unlock = dataDir === undefined ? undefined : lockDataDir(dataDir);

  const dynamodb = dynalite({ path, createTableMs: 0 }).listen(ports?.dynamodb ?? 0, LOOPBACK);
  await once(dynamodb, 'listening');

  // Not `startFauxqs`, which binds every interface.
  const s3AndSqs = buildApp({ logger: false });
  // S3 takes an upload of any type, but fauxqs would parse one that curl marks as a form by default.
  s3AndSqs.addHook('onRequest', ({ method, headers }, _, done) => {
    if (method === 'PUT' && headers['content-type']?.includes('form-urlencoded'))
      headers['content-type'] = 'application/octet-stream';
    done();
  });
  announceUploads(s3AndSqs);
  const endpoints = {
    dynamodb: urlOf((dynamodb.address() as AddressInfo).port),
    s3AndSqs: await s3AndSqs.listen({ host: LOOPBACK, port: ports?.s3AndSqs ?? 0 }),
  };
  await createResources(endpoints);
  await forgetJobs(endpoints.dynamodb);

  return {
    endpoints,
    async stop() {
      if (dataDir !== undefined) await storeSpilledRecords(s3AndSqs, endpoints.dynamodb);
      await s3AndSqs.close();
      const closed = new Promise((resolve) => dynamodb.close(resolve));
      dynamodb.closeAllConnections();
      await closed;
      unlock?.();
    },
  };
}

/** The files and messages of the last run went with its memory, and their jobs would block new files of those names. */
async function forgetJobs(endpoint: string): Promise<void> {
  const client = new DynamoDB(clientSettings(endpoint));
  const TableName = localName('JobTable');
  for await (const { Items = [] } of paginateScan({ client }, { TableName })) {
    for (const { key } of Items) await client.deleteItem({ TableName, Key: { key: key! } });
  }
  client.destroy();
}
