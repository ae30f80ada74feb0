// .ci/python runs these, since `npm test` needs only Node.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launch } from './support/processes.ts';
import { startStack } from './support/stack.ts';

const { PYTHON } = process.env;
const python = (args, env, input) => launch(PYTHON, ['-B', ...args], { env, input }).done;

/** Passes calls on to `port`. The first ones arrive there too, but their answers are lost in these ways. */
async function unreliable(port, faults) {
  const server = createServer((call, reply) => {
    const { method, headers, url: path } = call;
    const onward = request({ host: '127.0.0.1', port, method, headers, path }, (answer) => {
      const fault = faults.shift();
      if (fault === undefined) return answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      answer.resume();
      if (fault === 'hang up') reply.destroy();
      else reply.writeHead(fault).end('{"message":"Busy"}');
    });
    call.pipe(onward);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describe.skipIf(!PYTHON)('examples/server.py', () => {
  it('settles rounds on the stack, retries with one ref, and reads refusals', async () => {
    const port = await startStack();
    const BULLRUN_URL = await unreliable(port, [429, 'hang up', 503]);
    const { status, stdout, stderr } = await python(['examples/server.py', '4'], { BULLRUN_URL });
    expect([status, stderr]).toEqual([0, '']);
    const [purses, refusal] = stdout.split('\n');
    expect(Object.values(JSON.parse(purses)).reduce((sum, amount) => sum + amount)).toBe(50_000);
    expect(refusal).toMatch(/^duplicate-card at .*'seat': 1, 'card': 3/);

    const headers = { authorization: 'Bearer local-admin' };
    const { items } = await (await fetch(`http://127.0.0.1:${port}/v1/queries`, { headers })).json();
    const settled = items.filter(({ answer }) => answer);
    const commissions = new Map(settled.map(({ ref, answer }) => [ref, answer.commission]));
    expect([settled.length, commissions.size]).toEqual([7, 4]);
    expect(JSON.parse(purses).house).toBe([...commissions.values()].reduce((sum, amount) => sum + amount));

    const stranger = await python(['examples/server.py'], { BULLRUN_URL, BULLRUN_KEY: 'wrong' });
    expect([stranger.status, stranger.stderr]).toEqual([1, expect.stringMatching(/^No round can be settled.*\n$/)]);
  });
});
