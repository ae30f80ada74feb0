import { DynamoDB, paginateScan } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { lockDataDir } from './data-dir.ts';
import { clientSettings, LOOPBACK, urlOf, type Endpoints } from './environment.ts';
import { localName } from './manifest.ts';
import { refuseOtherSites } from './origins.ts';
import { createResources } from './resources.ts';
import { buildS3AndSqs } from './s3-and-sqs.ts';
import { storeSpilledRecords } from './spilled-records.ts';
import { announceUploads, announceWaitingFiles } from './uploads.ts';

export interface Emulators {
  readonly endpoints: Endpoints;
  stop(): Promise<void>;
}

export interface EmulatorOptions {
  /** Any free ones when not given. */
  readonly ports?: { readonly dynamodb: number; readonly s3AndSqs: number };
  /** The folder that keeps the tables and the bucket. Without it they are in memory, as the queues always are. */
  readonly dataDir?: string;
}

/** DynamoDB, S3 and SQS on loopback, holding the resources of serverless.yml. */
export async function startEmulators({ ports, dataDir }: EmulatorOptions = {}): Promise<Emulators> {
  const unlock = dataDir === undefined ? undefined : lockDataDir(dataDir);
  const s3AndSqs = buildS3AndSqs(dataDir);
  const dynamodb = dynalite({ path: dataDir && join(dataDir, 'dynamodb'), createTableMs: 0 });
  for (const server of [dynamodb, s3AndSqs.server]) {
    refuseOtherSites(server);
    // Idle connections stay open. If many closed just as a client used them again, some of its calls would fail.
    server.keepAliveTimeout = 0;
  }

  await once(dynamodb.listen(ports?.dynamodb ?? 0, LOOPBACK), 'listening');
  announceUploads(s3AndSqs);
  const endpoints = {
    dynamodb: urlOf((dynamodb.address() as AddressInfo).port),
    s3AndSqs: await s3AndSqs.listen({ host: LOOPBACK, port: ports?.s3AndSqs ?? 0 }),
  };
  await createResources(endpoints);
  await forgetJobs(endpoints.dynamodb);
  await announceWaitingFiles(endpoints.s3AndSqs);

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

/** The last run's messages and workers are gone. Its jobs would hold their files back until the leases lapsed. */
async function forgetJobs(endpoint: string): Promise<void> {
  const client = new DynamoDB(clientSettings(endpoint));
  const TableName = localName('JobTable');
  for await (const { Items = [] } of paginateScan({ client }, { TableName })) {
    for (const { key } of Items) await client.deleteItem({ TableName, Key: { key: key! } });
  }
  client.destroy();
}
