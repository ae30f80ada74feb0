import { sqsEvent } from './events.ts';

/** The sweep and worker bundles, and the ways that tests drive them. */
export async function loadJobs(aws) {
  const [sweep, worker] = [await aws.warm('sweep'), await aws.warm('worker')];
  /** Whether the worker took the message. */
  const deliver = async (body, context) => (await worker(sqsEvent([body]), context)).batchItemFailures.length === 0;

  /** Does what the schedule and the queue would, until the inbox is empty. `check` runs after every invocation. */
  async function settle(check = async () => {}) {
    let undelivered = [];
    for (let round = 0; round < 5; round++) {
      await sweep({}).catch(() => {});
      const messages = [...undelivered, ...(await aws.takeMessages('BatchQueue'))];
      undelivered = [];
      for (const body of messages) {
        if (!(await deliver(body))) undelivered.push(body);
        await check();
      }
      const waiting = (await aws.keys()).filter((key) => key.startsWith('inbox/') && !key.endsWith('/'));
      if (undelivered.length + waiting.length === 0) return;
    }
    throw new Error(`The inbox did not empty: ${JSON.stringify(aws.printed.slice(-2))}`);
  }

  return { sweep, deliver, settle };
}

export const messageFor = (key) => JSON.stringify({ version: 1, key });

export async function bucketText(aws) {
  return Object.fromEntries(
    await Promise.all((await aws.keys()).map(async (key) => [key, (await aws.bytes(key)).toString()])),
  );
}

/** Runs `action` once, just before the first call that `matches`, which then meets `fault` if one is given. */
export function before(aws, matches, action, fault) {
  aws.proxy.decide = async (call) => {
    if (!matches(call)) return undefined;
    aws.proxy.decide = () => undefined;
    await action();
    return fault;
  };
}

/** A table whose input takes two reads and whose result takes two parts. */
export const LARGE_TABLE = `note,cards\n${`${'n'.repeat(6000)},10 4 5 Q\n`.repeat(1000)}`;

/** Takes DynamoDB away once a worker has asked for its lease. `leaseFault` is what befalls that call itself. */
export function loseDynamoDbAfterLease(aws, leaseFault) {
  let leased = false;
  aws.proxy.decide = ({ service, operation }) => {
    if (service !== 'dynamodb') return undefined;
    if (leased) return 'deny';
    leased = operation === 'PutItem';
    return leased ? leaseFault : undefined;
  };
}

/** Ends any outage, and lets time pass for every lease. */
export async function lapseLeases(aws) {
  aws.proxy.decide = () => undefined;
  for (const item of await aws.items('JobTable')) {
    const job = { S: JSON.stringify({ ...JSON.parse(item.job.S), until: 1 }) };
    await aws.dynamodb.putItem({ TableName: aws.nameOf('JobTable'), Item: { ...item, job } });
  }
}
