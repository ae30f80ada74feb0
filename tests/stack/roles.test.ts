import { expect, it } from 'vitest';
import { jobServicesFromEnv } from '../../functions/wiring/job-services.ts';
import { FUNCTION_NAMES } from '../../scripts/build/functions.ts';
import { useAws } from '../support/aws.ts';
import { get, sampleEvent, sqsEvent } from '../support/events.ts';
import { before, lapseLeases, LARGE_TABLE, loseDynamoDbAfterLease, messageFor } from '../support/inbox.ts';
import { useTemplate } from '../support/template.ts';

const aws = useAws();
const template = useTemplate(['--keys', '']);

/** S3 calls whose IAM action is not their own name. */
const S3_ACTIONS = {
  ListObjectsV2: 'ListBucket',
  CopyObject: 'PutObject',
  CreateMultipartUpload: 'PutObject',
  UploadPart: 'PutObject',
  CompleteMultipartUpload: 'PutObject',
};

/** What IAM would check for a call, as [action, resource] pairs with logical ids for ARNs. */
function needs({ service, operation, input }) {
  const name = input.TableName ?? input.Bucket ?? input.QueueUrl.split('/').at(-1);
  const id = Object.keys(template.Resources).find((logicalId) => aws.nameOf(logicalId) === name);
  if (service !== 's3') return [[`${service}:${operation}`, input.IndexName ? `${id}/index/${input.IndexName}` : id]];
  // To be told that a key is missing, and not just forbidden.
  if (operation === 'HeadObject')
    return [
      ['s3:GetObject', `${id}/${input.Key}`],
      ['s3:ListBucket', id],
    ];
  const source = input.CopySource && decodeURIComponent(input.CopySource).replace(name, id);
  return [
    [`s3:${S3_ACTIONS[operation] ?? operation}`, input.Key ? `${id}/${input.Key}` : id],
    ...(source ? [['s3:GetObject', source]] : []),
  ];
}

function grantsOf(name) {
  const role =
    template.Resources[`${name[0].toUpperCase()}${name.slice(1)}LambdaFunction`].Properties.Role['Fn::GetAtt'][0];
  const statements = template.Resources[role].Properties.Policies.flatMap((policy) => policy.PolicyDocument.Statement);
  const pattern = (arn) =>
    new RegExp(`^${arn['Fn::GetAtt']?.[0] ?? arn['Fn::Sub'].replace(/\$\{(\w+)\.Arn\}/, '$1').replace('*', '.*')}$`);
  return statements.flatMap(({ Action, Resource }) =>
    [Action].flat().flatMap((action) => [Resource].flat().map((arn) => [action, pattern(arn)])),
  );
}

async function answerAndSpill(handler, name) {
  await handler(sampleEvent(name));
  aws.proxy.decide = ({ service }) => (service === 'dynamodb' ? 'deny' : undefined);
  await handler(sampleEvent(name));
}

/** Takes each function down every path on which it calls AWS. */
const EXERCISES = {
  page: (handler) => handler(sampleEvent('page')),
  authorizer: (handler) => handler(sampleEvent('authorizer')),
  straight: answerAndSpill,
  expectation: answerAndSpill,
  niuniu: answerAndSpill,
  drain: (handler) => handler(sampleEvent('drain')),

  async history(handler) {
    await handler(sampleEvent('history'));
    await handler(get('/v1/queries', { ref: 'round-7' }, { role: 'admin' }));
    await handler(
      get('/v1/queries/id', {}, { role: 'admin', pathParameters: { id: '00000000-0000-7000-8000-000000000000' } }),
    );
  },

  async report(handler) {
    await handler(sampleEvent('sweep'));
    await handler(sampleEvent('sweep'));
  },

  async sweep(handler) {
    const key = 'inbox/straight/killer';
    await aws.put(key, '1');
    const { bucket, jobs } = jobServicesFromEnv();
    const { upload } = await bucket.find(key);
    await jobs.replace(undefined, {
      key,
      upload,
      revision: 'r',
      state: 'leased',
      until: 0,
      attempts: 3,
      recordId: '00000000-0000-7000-8000-000000000000',
    });
    aws.proxy.calls.length = 0;
    // The first sweep meets an outage, and so leaves a refund for the second.
    loseDynamoDbAfterLease(aws);
    await expect(handler({})).rejects.toThrow();
    await lapseLeases(aws);
    await aws.put('inbox/straight/new', '1');
    await handler({});
  },

  async worker(handler) {
    const files = {
      'inbox/expectation/large': LARGE_TABLE,
      'inbox/expectation/empty': '',
      'inbox/expectation/aborted': LARGE_TABLE,
    };
    aws.proxy.decide = ({ operation, input }) =>
      operation === 'UploadPart' && input.Key.endsWith('aborted') ? 'deny' : undefined;
    for (const [key, content] of Object.entries(files)) {
      await aws.put(key, content);
      await handler(sqsEvent([messageFor(key)]));
    }

    const key = 'inbox/straight/refunded-then-replaced';
    await aws.put(key, '1');
    loseDynamoDbAfterLease(aws);
    await handler(sqsEvent([messageFor(key)]));
    await lapseLeases(aws);
    before(
      aws,
      ({ operation }) => operation === 'GetObject',
      () => aws.put(key, '2'),
    );
    await handler(sqsEvent([messageFor(key)]));
  },
};

/** Rights that a copy needs only for a tagged object. */
const INDIRECT = /Tagging$/;

it.each(FUNCTION_NAMES)('allows each call that %s makes, and no other', async (name) => {
  await EXERCISES[name](await aws.load(name), name);
  const needed = aws.proxy.calls.flatMap(needs);
  const grants = grantsOf(name);
  const covers = ([action, pattern], [wanted, resource]) => action === wanted && pattern.test(resource);

  const onItsBehalf = ['logs:CreateLogStream', 'logs:PutLogEvents'].map((action) => [
    action,
    `${name[0].toUpperCase()}${name.slice(1)}LogGroup`,
  ]);
  const queue = { sweep: 'UploadQueue', worker: 'BatchQueue', drain: 'SpillQueue' }[name];
  if (queue)
    onItsBehalf.push(
      ...['ReceiveMessage', 'DeleteMessage', 'GetQueueAttributes'].map((action) => [`sqs:${action}`, queue]),
    );
  needed.push(...onItsBehalf);

  expect(needed.filter((need) => !grants.some((grant) => covers(grant, need)))).toEqual([]);
  expect(grants.filter((grant) => !INDIRECT.test(grant[0]) && !needed.some((need) => covers(grant, need)))).toEqual([]);
});
