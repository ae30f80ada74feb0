import { readdirSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { FUNCTION_NAMES } from '../../scripts/build/functions.ts';
import { WELL_KNOWN_KEYS } from '../../scripts/local/keys.ts';
import { manifest } from '../../scripts/local/manifest.ts';
import { inProject } from '../../scripts/project.ts';
import { useAws } from '../support/aws.ts';
import { parseResult, sampleEvent } from '../support/events.ts';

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
  'expectation-hands': { answers: [{ rounded: 9 }, {}, { error: { code: 'invalid-card' } }] },
  niuniu: answered({ type: 'niu-7' }),
  'niuniu-crowd': answered({ bettors: [{ owed: 100 - 2 * 20 }] }),
  'niuniu-direct': { banker: { net: 10 }, ref: 'round-4711' },
  'niuniu-rest': answered({ advice: 'bank' }),
  'niuniu-odds': answered({ advice: 'bank' }),
  'niuniu-par': answered({ hands: 2_598_960 }),
  'niuniu-room': answered({ styles: [{ style: 'timid' }, { style: 'random' }, { style: 'solved', seats: 3 }] }),
  'niuniu-strategy': answered({ bids: expect.any(Array) }),
  'niuniu-pot': answered({ players: [{ net: 10, place: 1 }, { net: -10 }] }),
  'niuniu-showdown': answered({ banker: { net: 10 } }),
  page: { statusCode: 200, headers: { 'content-type': 'text/html; charset=utf-8' } },
  report: { reports: [{ finished: false, complete: true, files: [expect.any(String), expect.any(String)] }] },
  straight: answered({ straight: true, jokersAs: [2] }),
  'straight-direct': { straight: true, jokersAs: [2], id: expect.any(String) },
  'straight-hands': answered({ answers: [{ straight: true }, { straight: true }, { reason: 'pair' }] }),
  'straight-rest': answered({ straight: true, jokersAs: [2] }),
  'straight-draw': answered({ probability: 0.26 }),
  'straight-get': answered({ run: [10, 11, 12, 13, 1] }),
  'straight-refused': answered({ code: 'invalid-card' }, 400),
  sweep: { queued: 0, skipped: 0, failed: 0 },
  worker: { batchItemFailures: [] },
};

it('has a sample for every function, and an expected result for every sample', () => {
  const names = Object.keys(SAMPLES);
  expect(names).toEqual(expect.arrayContaining(FUNCTION_NAMES));
  expect(readdirSync(inProject('events')).sort()).toEqual(names.map((name) => `${name}.json`).sort());
});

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
