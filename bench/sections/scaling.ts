import { S3Client } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { connect, createServer, type AddressInfo, type Server } from 'node:net';
import { clientSettings, LOOPBACK, urlOf } from '../../scripts/local/environment.ts';
import { localName } from '../../scripts/local/manifest.ts';
import { inProject } from '../../scripts/project.ts';
import { fileOf, FORMS, MILLION, type FormName } from '../files.ts';
import { node, program, withPeak } from '../measure.ts';
import { figure, heading, show } from '../report.ts';
import { withEmulators } from '../stack.ts';
import { batchCommand } from './batch.ts';

const SIZES = [1, 3, 10].map((millions) => millions * MILLION);
const UPLOAD_BYTES_A_MS = 4000;

async function overSizes(name: string, measure: (rows: number) => Promise<{ ms: number; mb: number }>): Promise<void> {
  const results = [];
  for (const rows of SIZES) results.push(await measure(rows));
  figure(
    name,
    `${results.map(({ ms }) => show(ms)).join(' / ')} ms;  ${results.map(({ mb }) => show(mb)).join(' / ')} MB`,
  );
}

/** Passes bytes on to `target` slowly, and back at full speed. */
function slowUploads(target: string): Server {
  return createServer((client) => {
    const upstream = connect(Number(new URL(target).port), LOOPBACK);
    client.on('data', (bytes) => {
      upstream.write(bytes);
      client.pause();
      setTimeout(() => client.resume(), bytes.length / UPLOAD_BYTES_A_MS);
    });
    upstream.pipe(client);
    for (const socket of [client, upstream]) socket.on('error', () => undefined);
    client.on('close', () => upstream.destroy());
  }).listen(0, LOOPBACK);
}

export async function scaling(): Promise<void> {
  heading('Time and peak memory at 1 / 3 / 10 million rows');
  for (const form of Object.keys(FORMS) as FormName[])
    await overSizes(form, (rows) => withPeak(batchCommand(form, rows)));

  await withEmulators(async ({ s3AndSqs }) => {
    const throttle = slowUploads(s3AndSqs);
    await once(throttle, 'listening');
    process.env.AWS_ENDPOINT_URL_S3 = urlOf((throttle.address() as AddressInfo).port);
    const client = new S3Client(clientSettings(s3AndSqs));

    await overSizes('worker, straight lines, uploading at 4 MB/s', async (rows) => {
      const key = `inbox/straight/${rows}.txt`;
      const Body = createReadStream(fileOf('straight lines', rows));
      await new Upload({ client, params: { Bucket: localName('BatchBucket'), Key: key, Body } }).done();
      const event = JSON.stringify({ Records: [{ messageId: '1', body: JSON.stringify({ version: 1, key }) }] });
      const result = await withPeak(node(program('call-handler'), inProject('dist/functions/worker/index.js'), event));
      assert(result.stdout.includes(`"RowsAnswered":${rows}}`), result.stdout);
      return result;
    });
    client.destroy();
    throttle.close();
  });
}
