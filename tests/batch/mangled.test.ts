import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { InputError } from '../../lib/cards/input-error.ts';
import { inProject } from '../../scripts/project.ts';
import { batch } from '../support/batch.ts';

const sample = (path) => readFileSync(inProject(path));
const requestOf = (query) => ({ query, ...JSON.parse(JSON.parse(sample(`events/niuniu-${query}.json`)).body) });
const jsonLines = (change) =>
  ['showdown', 'pot', 'crowd'].map((query) => JSON.stringify(change(requestOf(query)))).join('\n');
const logged = ({ query, ...request }) => ({ id: 'a', query, request, answer: { players: [{ net: -1 }] } });

const SYNTAX = [...'",;\t\n\r\0{}[]:-.e9 \\', 'null', '\ufeff', '1e999', '🃏', '"__proto__"'].map((text) => [
  ...Buffer.from(text),
]);
const damage = fc.record({
  at: fc.nat(),
  dropped: fc.oneof(fc.nat(3), fc.nat(60)),
  added: fc.oneof(fc.constant([]), fc.constantFrom(...SYNTAX), fc.array(fc.nat(255), { maxLength: 4 })),
});

it.each([
  ['straight', 'a table', sample('examples/hands.csv')],
  ['straight', 'gzip', gzipSync(sample('examples/hands.csv'))],
  ['expectation', 'a counted file', '2\n10 4 5 12\n1 1 1 1\n'],
  ['expectation', 'a counted line', '2 10 4 5 12 1 1 1 1\n'],
  ['straight', 'lines', 'Hands\n3 4 joker 6 7 # good\nAs,Kd,Qh\n[2, 2, 9]\n'],
  ['straight', 'a table by position', 'a;3;4\nb;"3";9\nc;K;A\n', { columns: '2,3' }],
  ['hand', 'joined tables with rules', 'id,cards,rules\na,A 9 J Q K,common\nrules,cards,id\n,A 9 J Q K,b\n'],
  ['straight', 'suits and ranks', 'S1,C1,S2,C2,class\n1,3,2,4,0\n1,3,2,9,0\n'],
  ['straight', 'Windows-1252', Buffer.from('Name;Hand\nM\xfcller;3 4 5\n', 'latin1')],
  ['straight', 'JSON Lines', '{"id":1,"cards":[3,4,5]}\n{"cards":"K A","ace":"high"}\n'],
  ['straight', 'UTF-16', Buffer.from('\ufeff3 4 joker 6 7\nA K Q J 10\n', 'utf16le')],
  ['showdown', 'a JSON array', JSON.stringify([{ ...requestOf('showdown'), query: undefined }], null, 1)],
  ['audit', 'a table', sample('examples/rounds.csv'), { rules: 'common', dealtOrder: true }],
  ['audit', 'an interleaved table', sample('examples/rounds.csv'), { rules: 'common', interleaved: true, decimals: 2 }],
  ['audit', 'JSON Lines', jsonLines((request) => ({ ...request, round: 1 })), { rules: 'common', dealtOrder: true }],
  ['audit', 'the log', jsonLines(logged)],
])('gives %s of %s an answer or an InputError, however it is mangled', async (task, _, file, options) => {
  expect((await batch(task, file, options)).summary).toMatchObject({ refused: 0 });
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 4 }), async (damages) => {
    const bytes = [...Buffer.from(file)];
    for (const { at, dropped, added } of damages) bytes.splice(at % (bytes.length + 1), dropped, ...added);
    const outcome = await batch(task, Buffer.from(bytes), options).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
    else expect(outcome.summary.answered + outcome.summary.refused).toBe(outcome.summary.rows);
  });
  await fc.assert(property, { numRuns: 80 });
});
