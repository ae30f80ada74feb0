import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';

function s3Operation({ method, headers }, { pathname, searchParams }) {
  const multipart = searchParams.has('uploadId');
  if (method === 'HEAD') return 'HeadObject';
  if (method === 'GET') return /^\/[^/]+\/./.test(pathname) ? 'GetObject' : 'ListObjectsV2';
  if (method === 'POST') return multipart ? 'CompleteMultipartUpload' : 'CreateMultipartUpload';
  if (method === 'DELETE') return multipart ? 'AbortMultipartUpload' : 'DeleteObject';
  return multipart ? 'UploadPart' : headers['x-amz-copy-source'] ? 'CopyObject' : 'PutObject';
}

function describeCall(incoming, body) {
  const [target, operation] = incoming.headers['x-amz-target']?.split('.') ?? [];
  if (operation) return { service: target === 'AmazonSQS' ? 'sqs' : 'dynamodb', operation, input: JSON.parse(body) };
  const url = new URL(incoming.url, 'http://127.0.0.1');
  const [, Bucket, ...key] = url.pathname.split('/').map(decodeURIComponent);
  const input = { Bucket, Key: key.join('/'), CopySource: incoming.headers['x-amz-copy-source'] };
  return { service: 's3', operation: s3Operation(incoming, url), input };
}

function fail(outgoing, call, status, code) {
  outgoing.writeHead(status, {
    'content-type': call.service === 's3' ? 'application/xml' : 'application/x-amz-json-1.0',
  });
  outgoing.end(
    call.service === 's3' ? `<Error><Code>${code}</Code></Error>` : JSON.stringify({ __type: code, message: code }),
  );
}

/**
 * Stands between the real SDK and an emulator. `decide(call)` may wait, may rewrite `call.input`, and may return a
 * fault: `hang`, `reset`, `throttle`, `error`, `deny` (which the SDK does not retry), `malformed`, `conflict`,
 * `lose-reply` (the call takes effect and is then denied), `lose-reply-retry` (the same, but the SDK retries) or
 * `cut-body`. `keysPerPage` shortens the pages of a bucket's listing, as S3 itself may.
 */
export async function startFaultyProxy(targetOf) {
  const proxy = { calls: [], decide: () => undefined, keysPerPage: undefined };
  const hanging = [];
  const server = createServer(async (incoming, outgoing) => {
    const received = await buffer(incoming).catch(() => undefined);
    if (!received) return;
    const call = describeCall(incoming, received);
    proxy.calls.push(call);
    const fault = await proxy.decide(call);
    if (fault === 'hang') return void hanging.push(incoming.socket);
    if (fault === 'reset') return incoming.socket.destroy();
    if (fault === 'throttle') return fail(outgoing, call, 400, 'ThrottlingException');
    if (fault === 'error') return fail(outgoing, call, 500, 'InternalError');
    if (fault === 'deny') return fail(outgoing, call, 403, 'AccessDenied');
    if (fault === 'malformed')
      return fail(outgoing, call, 400, call.service === 's3' ? 'InvalidArgument' : 'ValidationException');
    if (fault === 'conflict') return fail(outgoing, call, 409, 'ConditionalRequestConflict');

    const body = call.service === 'dynamodb' ? Buffer.from(JSON.stringify(call.input)) : received;
    const target = new URL(targetOf(call.service));
    const headers = { ...incoming.headers, host: target.host, 'content-length': body.length };
    delete headers.expect;
    delete headers['transfer-encoding'];
    const isPaged = call.operation === 'ListObjectsV2' && proxy.keysPerPage;
    const path = isPaged ? `${incoming.url}&max-keys=${proxy.keysPerPage}` : incoming.url;
    const options = { host: target.hostname, port: target.port, path, method: incoming.method, headers };
    request(options, async (reply) => {
      const content = await buffer(reply);
      if (fault === 'lose-reply') return fail(outgoing, call, 403, 'AccessDenied');
      if (fault === 'lose-reply-retry') return fail(outgoing, call, 500, 'InternalError');
      outgoing.writeHead(reply.statusCode, reply.headers);
      if (fault === 'cut-body')
        outgoing.write(content.subarray(0, content.length / 2), () => incoming.socket.destroy());
      else outgoing.end(content);
    })
      .on('error', () => incoming.socket.destroy())
      .end(body);
  });
  // As in the emulators, so that no connection is reset but by a fault that a test asks for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(proxy, {
    url: `http://127.0.0.1:${server.address().port}`,
    dropHangingCalls: () => hanging.splice(0).forEach((socket) => socket.destroy()),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  });
}
