import { unzipSync } from 'fflate';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { launch, tempDir } from './processes.ts';

/** Lambda turns these off, so a bundle must not depend on them. */
const NODE_FLAGS = ['--no-experimental-require-module', '--no-experimental-detect-module'];

export function unzipInto(folder, zip) {
  for (const [file, bytes] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), bytes);
  }
  return folder;
}

/**
 * One cold call of a function in AWS's runtime client, for which this plays Lambda's side of the Runtime API.
 * `configuration` is what Lambda says of the function. Of our own variables, the function sees only `variables`.
 */
export async function invokeInRuntime({ tools, configuration, zip, variables }, event) {
  const { FunctionName, FunctionArn, Handler, MemorySize, Timeout, Environment } = configuration;
  let delivered = false;
  const api = createServer(async (request, response) => {
    if (request.method === 'POST') {
      api.emit('outcome', request.url, await json(request));
      response.writeHead(202).end();
    } else if (!delivered) {
      delivered = true;
      response.writeHead(200, {
        'Content-Type': 'application/json',
        'Lambda-Runtime-Aws-Request-Id': randomUUID(),
        'Lambda-Runtime-Deadline-Ms': Date.now() + Timeout * 1000,
        'Lambda-Runtime-Invoked-Function-Arn': FunctionArn,
      });
      response.end(JSON.stringify(event));
    }
  });
  await once(api.listen(0, '127.0.0.1'), 'listening');

  const cwd = unzipInto(tempDir(), zip);
  const env = {
    ...Environment.Variables,
    ...variables,
    _HANDLER: Handler,
    LAMBDA_TASK_ROOT: cwd,
    AWS_LAMBDA_RUNTIME_API: `127.0.0.1:${api.address().port}`,
    AWS_LAMBDA_FUNCTION_NAME: FunctionName,
    AWS_LAMBDA_FUNCTION_VERSION: '$LATEST',
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE: MemorySize,
    AWS_LAMBDA_LOG_GROUP_NAME: `/aws/lambda/${FunctionName}`,
    AWS_LAMBDA_LOG_STREAM_NAME: 'stream',
  };
  const client = join(tools, 'runtime/node_modules/aws-lambda-ric/index.mjs');
  const runtime = launch(join(tools, 'bin/node'), [...NODE_FLAGS, client], { cwd, env, inherit: false });
  const [path, result] = await Promise.race([once(api, 'outcome'), runtime.done.then(() => ['an exit'])]);
  runtime.child.kill('SIGKILL');
  const { stdout, stderr } = await runtime.done;
  api.close().closeAllConnections();
  if (!path.endsWith('/response'))
    throw new Error(`${FunctionName} ended with ${path}: ${JSON.stringify(result)}\n${stdout}${stderr}`);
  return result;
}
