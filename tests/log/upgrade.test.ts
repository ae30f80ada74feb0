import { unzipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startEmulators } from '../../scripts/local/emulators.ts';
import { awsVariables } from '../../scripts/local/environment.ts';
import { createResources } from '../../scripts/local/resources.ts';
import { inProject } from '../../scripts/project.ts';
import released from '../fixtures/log-released.json' with { type: 'json' };
import { scan, useAws } from '../support/aws.ts';
import { get } from '../support/events.ts';
import { range } from '../support/literal.ts';
import { tempDir } from '../support/processes.ts';

const aws = useAws();

it('opens the DATA_DIR of the first release whole, follows its cursor, and finds new records by ref', async () => {
  // The released records expire a month after they were written.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-12-26T00:00Z'), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const dataDir = tempDir();
  mkdirSync(join(dataDir, 'dynamodb'));
  const files = unzipSync(readFileSync(inProject('tests/fixtures/log-released-data.zip')));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(dataDir, name), bytes);

  const added = [];
  for (const ref of ['after the upgrade', 'after a restart']) {
    const emulators = await startEmulators({ dataDir });
    try {
      Object.assign(process.env, awsVariables(emulators.endpoints), { QUERY_TABLE: 'bullrun-local-queries' });
      const history = await aws.load('history');
      const list = async (parameters) =>
        JSON.parse((await history(get('/v1/queries', parameters, { role: 'admin' }))).body).items;

      const { id } = await (await aws.load('expectation'))({ cards: [10, 4, 5, 12], ref });
      await vi.waitFor(async () => expect(await list({ ref })).toMatchObject([{ id, ref }]));
      added.unshift(expect.objectContaining({ id }));
      expect(await list({})).toEqual([...added, ...released.records]);
      expect(await list({ cursor: released.cursor })).toEqual(
        released.records.filter(({ query }) => query === 'straight').slice(1),
      );
    } finally {
      await emulators.stop();
    }
  }
});

it.each(['CreateTable', 'BatchWriteItem', 'DeleteTable'].flatMap((operation) => [1, 2].map((nth) => [operation, nth])))(
  'loses nothing when the upgrade is stopped at %s number %i',
  async (stopAt, nth) => {
    const nameOf = (id) => (id === 'QueryTable' ? aws.nameOf(`Old${stopAt}${nth}`) : aws.nameOf(id));
    const TableName = nameOf('QueryTable');
    await aws.dynamodb.createTable({
      TableName,
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: ['shard', 'id'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
      KeySchema: [
        { AttributeName: 'shard', KeyType: 'HASH' },
        { AttributeName: 'id', KeyType: 'RANGE' },
      ],
    });
    const items = range(10, 69).map((at) => ({ shard: { S: '0' }, id: { S: `id-${at}` }, ref: { S: 'r' } }));
    for (const Item of items) await vi.waitFor(() => aws.dynamodb.putItem({ TableName, Item }));
    const upgrade = () => createResources({ dynamodb: aws.proxy.url, s3AndSqs: aws.proxy.url }, nameOf);

    // Each copy takes three batches, and is stopped at its second.
    let left = stopAt === 'BatchWriteItem' ? 3 * nth - 1 : nth;
    aws.proxy.decide = ({ operation }) => (operation === stopAt && --left === 0 ? 'deny' : undefined);
    await expect(upgrade()).rejects.toThrow('AccessDenied');
    await upgrade();

    const byRef = {
      IndexName: 'by-ref',
      KeyConditionExpression: '#ref = :ref',
      ExpressionAttributeNames: { '#ref': 'ref' },
    };
    expect(await scan(aws.dynamodb, TableName)).toEqual(items);
    expect(
      (await aws.dynamodb.query({ TableName, ...byRef, ExpressionAttributeValues: { ':ref': { S: 'r' } } })).Items,
    ).toEqual(items);
    await expect(aws.dynamodb.describeTable({ TableName: `${TableName}.upgrade` })).rejects.toThrow('not found');
  },
);
