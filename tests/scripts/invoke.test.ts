import { readdirSync } from 'node:fs';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { FUNCTION_NAMES } from '../../scripts/build/functions.ts';
import { WELL_KNOWN_KEYS } from '../../scripts/local/keys.ts';
import { manifest } from '../../scripts/local/manifest.ts';
import { findFreePorts } from '../../scripts/local/ports.ts';
import { inProject } from '../../scripts/project.ts';
import { useAws } from '../support/aws.ts';
import { sampleEvent } from '../support/events.ts';
import { npmRun, tempDir } from '../support/processes.ts';

const answered = (body, statusCode = 200) => ({ statusCode, headers: { 'query-log': 'stored' }, body });

/** A sample's name starts with that of its function. */
const SAMPLES = {
  authorizer: { isAuthorized: true, context: { name: 'local' } },
  'authorizer-rest': { policyDocument: { Statement: [{ Effect: 'Allow' }] }, context: { name: 'local' } },
  drain: { batchItemFailures: [] },
  history: { statusCode: 200, body: { items: expect.any(Array) } },
  expectation: answered({ rounded: 9 }),
  'expectation-base64': answered({ rounded: 9 }),
  'expectation-direct': { rounded: 9, id: expect.any(String) },
  niuniu: answered({ type: 'niu-7' }),
  'niuniu-crowd': answered({ bettors: [{ owed: 100 - 2 * 20 }] }),
  'niuniu-direct': { banker: { net: 10 }, ref: 'round-4711' },
  'niuniu-rest': answered({ advice: 'bank' }),
  'niuniu-odds': answered({ advice: 'bank' }),
  'niuniu-par': answered({ hands: 2_598_960 }),
  'niuniu-strategy': answered({ bids: expect.any(Array) }),
  'niuniu-pot': answered({ players: [{ net: 10, place: 1 }, { net: -10 }] }),
  'niuniu-showdown': answered({ banker: { net: 10 } }),
  page: { statusCode: 200, headers: { 'content-type': 'text/html; charset=utf-8' } },
  straight: answered({ straight: true, jokersAs: [2] }),
  'straight-direct': { straight: true, jokersAs: [2], id: expect.any(String) },
  'straight-rest': answered({ straight: true, jokersAs: [2] }),
  'straight-draw': answered({ probability: 0.26 }),
  'straight-get': answered({ run: [10, 11, 12, 13, 1] }),
  'straight-refused': answered({ code: 'invalid-card' }, 400),
  sweep: { queued: 0, skipped: 0, failed: 0 },
  worker: { batchItemFailures: [] },
};

const env = { PORT: String(await findFreePorts()), DATA_DIR: tempDir(afterAll) };

it('has a sample for every function, and an expected result for every sample', () => {
  const names = Object.keys(SAMPLES);
  expect(names).toEqual(expect.arrayContaining(FUNCTION_NAMES));
  expect(readdirSync(inProject('events')).sort()).toEqual(names.map((name) => `${name}.json`).sort());
});

const parseResult = (text) =>
  JSON.parse(text, (key, value) => (key === 'body' && value.startsWith('{') ? JSON.parse(value) : value));

it.each(['authorizer', 'straight'])('runs events/%s.json with no stack up', async (name) => {
  const { status, stdout, stderr } = await npmRun('invoke', [name, `events/${name}.json`], { env }).done;
  expect(status, stderr).toBe(0);
  expect(parseResult(stdout.slice(stdout.search(/^\{$/m)))).toMatchObject(SAMPLES[name]);
});

// The command takes seconds to start, and does nothing different for the other samples.
describe('the bundle of its function, with only the variables that serverless.yml gives it', () => {
  const aws = useAws();
  const variablesOf = ({ environment = {} }) => Object.keys(environment);

  it.each(Object.keys(SAMPLES))('answers events/%s.json', async (name) => {
    const [owner] = name.split('-');
    vi.stubEnv('KEYS', WELL_KNOWN_KEYS);
    for (const variable of Object.values(manifest.functions).flatMap(variablesOf)) {
      if (!variablesOf(manifest.functions[owner]).includes(variable)) vi.stubEnv(variable, undefined);
    }
    const handler = await aws.load(owner);
    expect(parseResult(JSON.stringify(await handler(sampleEvent(name))))).toMatchObject(SAMPLES[name]);
  });
});

it('names the functions when given an unknown one', async () => {
  const { status, stderr } = await npmRun('invoke', ['flush', 'events/straight.json'], { env }).done;
  expect([status, stderr]).toEqual([1, expect.stringContaining('straight')]);
});
